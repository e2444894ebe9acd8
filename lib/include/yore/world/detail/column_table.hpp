#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/compiler.hpp>

#include <vector>

namespace yore::detail {

/// A world's columns, by `Variable::column_key`. It is a hash table, so its size follows the world's own variables
/// and not the process's. The order of its places must never show.
class ColumnTable {
public:
    YORE_API ColumnTable();

    /// The column that lies where one with this key would first be put, or null. Few lie anywhere else.
    [[nodiscard, YORE_ALWAYS_INLINE]] const Column* likely(std::uint32_t key) const {
        return places_[key & mask_].get();
    }
    /// Where the column with that key lies, or would be put.
    [[nodiscard]] std::uint32_t place_of(std::uint32_t key) const {
        for (auto place = key;; place += static_cast<std::uint32_t>(mix(key)) | 1U) {
            const Column* found = likely(place);
            if (found == nullptr || found->variable->column_key == key) return place & mask_;
        }
    }
    [[nodiscard]] const Column* find(std::uint32_t key) const { return likely(place_of(key)); }

    /// Whether any column is of `Body`s, even an empty one. Searches look for bodies only then.
    [[nodiscard]] bool has_bodies() const { return has_bodies_; }

    /// For replacing or owning the column in a place that has one. It then counts as active.
    Ref<Column>& activate(std::uint32_t place) {
        words_[place / page_size].active |= bit_for(place);
        return places_[place];
    }
    /// The variable's column, activated, if nobody else holds it and nothing is bound to it.
    [[nodiscard, YORE_ALWAYS_INLINE]] Column* exclusive(const Variable& variable) {
        auto place = variable.column_key & mask_;
        if (places_[place] && places_[place]->variable != &variable) [[unlikely]]
            place = place_of(variable.column_key);
        Column* found = places_[place].sole();
        if (found == nullptr || found->variable != &variable || found->is_bound()) return nullptr;
        activate(place);
        return found;
    }
    /// Leaves a column out of `each_active` until it is next activated.
    void rest(std::uint32_t place) { words_[place / page_size].active &= ~bit_for(place); }

    /// Adds a column with a new key, and returns its place. Others may move.
    YORE_API std::uint32_t insert(Ref<Column> column);

    template <std::invocable<const Column&> Visit>
    void each(Visit visit) const {
        each_of(&Word::filled, [&](const Column& column, std::uint32_t) { visit(column); });
    }
    /// Calls `visit(column, place)` for the active ones, so that a turn costs nothing for those with no history.
    template <std::invocable<const Column&, std::uint32_t> Visit>
    [[YORE_ALWAYS_INLINE]] void each_active(Visit visit) const {
        each_of(&Word::active, visit);
    }

private:
    /// A bit for each of 64 places.
    struct Word {
        std::uint64_t filled = 0;
        std::uint64_t active = 0;
    };

    template <class Visit>
    [[YORE_ALWAYS_INLINE]] void each_of(std::uint64_t Word::* which, Visit visit) const {
        for (std::uint32_t first = 0; first <= mask_; first += page_size) {
            for (auto left = words_[first / page_size].*which; left != 0; left &= left - 1)
                visit(*places_[first + lowest(left)], first + lowest(left));
        }
    }

    explicit YORE_API ColumnTable(std::uint32_t size);
    YORE_API std::uint32_t put(Ref<Column> column) noexcept;
    YORE_API void grow();

    std::vector<Ref<Column>, BlockAllocator<Ref<Column>>> places_;
    std::uint32_t mask_;
    std::uint32_t count_ = 0;
    bool has_bodies_ = false;
    std::vector<Word, BlockAllocator<Word>> words_;
};

}  // namespace yore::detail

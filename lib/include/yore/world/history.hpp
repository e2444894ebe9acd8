#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/state.hpp>

#include <iterator>

namespace yore {

/// One write to one variable of one entity. It unpacks as `[turn, cause, value]`.
template <class T>
struct Change {
    Turn turn = 0;
    std::string cause;
    std::optional<T> value;  ///< Nothing for an erasure.
    /// The change itself was pruned and only its value is left: it was made in `turn` or earlier, for no known cause.
    bool pruned = false;
    Id by;  ///< The entity that is responsible, as told to `because`; `Id{}` if none.

    template <std::size_t Index>
    [[nodiscard]] const auto& get() const {
        return std::get<Index>(std::tie(turn, cause, value));
    }
};

namespace detail {

/// A write on an `Ent` that no world holds, and the older ones behind it.
struct Pending : Counted, BlockCached {
    Ref<Pending> older;
    Value value;
    Turn turn = 0;
};

/// Frees a chain of any length without recursing.
YORE_API void dispose(Pending* pending) noexcept;

/// Walks back through the changes of one variable of one entity: the pending ones, then those in its column.
class HistoryCursor {
public:
    HistoryCursor() = default;
    /// Either may be null, and both must outlive it.
    YORE_API HistoryCursor(const Pending* pending, const Column* column, Id id);

    [[nodiscard]] bool done() const { return pending_ == nullptr && column_ == nullptr; }
    /// Null for an erasure. Good until the cursor moves or goes.
    [[nodiscard]] const void* cell() const { return value().cell(); }
    [[nodiscard]] const Value& value() const { return pending_ != nullptr ? pending_->value : value_; }
    [[nodiscard]] bool pending() const { return pending_ != nullptr; }
    [[nodiscard]] bool pruned() const { return pending_ == nullptr && link() == 0; }
    /// When and why. For a pruned change, the latest turn that it can have been made in.
    [[nodiscard]] YORE_API Mark mark() const;
    [[nodiscard]] Turn turn() const { return mark().turn; }
    [[nodiscard]] const std::string* cause() const { return mark().cause; }
    YORE_API void next();

    friend bool operator==(const HistoryCursor& a, const HistoryCursor& b) {
        return a.pending_ == b.pending_ && a.column_ == b.column_ && a.newer_ == b.newer_;
    }

private:
    /// One past the index of this change's record; 0 if that is pruned.
    [[nodiscard]] YORE_API std::uint32_t link() const;
    YORE_API void end_if_spent();

    const Pending* pending_ = nullptr;
    const Column* column_ = nullptr;
    std::uint32_t entity_ = 0;
    std::uint32_t newer_ = 0;  ///< The link of the change that came next.
    Value value_;
    mutable std::optional<std::uint32_t> link_;
    mutable Ref<HistoryIndex> index_;
};

}  // namespace detail

/// The past of one variable of one entity, newest first. It keeps what it reads alive.
/// `Item` is `T` for its values, or `Change<T>` for its changes with the erasures too.
template <class T, class Item = T>
class History {
public:
    class Iterator {
    public:
        using value_type = Item;
        using reference = Item;
        using pointer = void;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;

        Iterator() = default;
        explicit Iterator(detail::HistoryCursor at) : at_{std::move(at)} { skip_erasures(); }

        Item operator*() const {
            if constexpr (std::is_same_v<T, Item>) {
                return detail::read_cell<T>(at_.cell());
            } else {
                const detail::Mark mark = at_.mark();
                return {mark.turn, std::string{detail::text_of(mark.cause)}, detail::read_optional<T>(at_.cell()),
                        at_.pruned(), mark.by};
            }
        }
        Iterator& operator++() {
            at_.next();
            skip_erasures();
            return *this;
        }
        Iterator operator++(int) {
            auto before = *this;
            ++*this;
            return before;
        }
        friend bool operator==(const Iterator&, const Iterator&) = default;

    private:
        void skip_erasures() {
            while (std::is_same_v<T, Item> && !at_.done() && at_.cell() == nullptr) at_.next();
        }

        detail::HistoryCursor at_;
    };

    /// @cond
    History(detail::Ref<detail::Pending> pending, detail::Ref<detail::Column> column, Id id)
        : pending_{std::move(pending)}, column_{std::move(column)}, id_{id} {}
    /// @endcond

    [[nodiscard]] Iterator begin() const { return Iterator{{pending_.get(), column_.get(), id_}}; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return begin() == end(); }

private:
    detail::Ref<detail::Pending> pending_;
    detail::Ref<detail::Column> column_;
    Id id_;
};

}  // namespace yore

/// @cond
template <class T>
struct std::tuple_size<yore::Change<T>> : std::integral_constant<std::size_t, 3> {};

template <std::size_t Index, class T>
struct std::tuple_element<Index, yore::Change<T>>
    : std::tuple_element<Index, const std::tuple<yore::Turn, std::string, std::optional<T>>> {};
/// @endcond

#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

/// The columns that a draft has opened for writing: nobody else can see them, and their logs are stamped with its
/// cause. It is a cache, in which a column may push out another.
class OpenColumns {
public:
    [[nodiscard, YORE_ALWAYS_INLINE]] bool has(const Variable& variable, std::uint32_t column_key) const {
        return tags_[column_key % size] == tag_of(variable);
    }
    /// For a variable that it has.
    [[nodiscard, YORE_ALWAYS_INLINE]] Column& operator[](std::uint32_t column_key) const {
        return *columns_[column_key % size];
    }

    [[YORE_ALWAYS_INLINE]] void add(Column& column) {
        const auto place = column.variable->column_key % size;
        tags_[place] = tag_of(*column.variable);
        columns_[place] = &column;
    }
    /// Amortised O(1).
    void clear() {
        if (++generation_ < hidden) return;
        generation_ = 0;
        tags_ = {};
    }

    /// While one of these lives, the cache seems empty.
    class Hidden {
    public:
        explicit Hidden(OpenColumns& open) : open_{open}, generation_{std::exchange(open.generation_, hidden)} {}
        Hidden(const Hidden&) = delete;
        Hidden& operator=(const Hidden&) = delete;
        ~Hidden() {
            if (open_.generation_ == hidden) open_.generation_ = generation_;
        }

    private:
        OpenColumns& open_;
        std::uintptr_t generation_;
    };

private:
    static constexpr std::uint32_t size = 32;
    static constexpr std::uintptr_t hidden = sizeof(Variable) - 1;

    /// An address inside the variable, so one comparison tests both the variable and the generation.
    [[nodiscard, YORE_ALWAYS_INLINE]] std::uintptr_t tag_of(const Variable& variable) const {
        return reinterpret_cast<std::uintptr_t>(&variable) + generation_;
    }

    std::uintptr_t generation_ = 0;
    std::array<std::uintptr_t, size> tags_{};
    std::array<Column*, size> columns_;
};

}  // namespace yore::detail

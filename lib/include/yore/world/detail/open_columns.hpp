#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

/// The columns that a draft has opened for writing: nobody else can see them, and their logs are stamped with its
/// cause. It is a cache, in which a column may push out another.
class OpenColumns {
public:
    [[nodiscard, YORE_ALWAYS_INLINE]] bool has(const Variable& variable, std::uint32_t column_key) const {
        return variables_[column_key % size] == &variable;
    }
    /// For a variable that it has.
    [[nodiscard, YORE_ALWAYS_INLINE]] Column& operator[](std::uint32_t column_key) const {
        return *columns_[column_key % size];
    }

    [[YORE_ALWAYS_INLINE]] void add(Column& column, const Variable& variable) {
        const auto place = variable.column_key % size;
        variables_[place] = &variable;
        columns_[place] = &column;
        filled_ |= 1U << place;
    }
    /// Amortised O(1).
    [[YORE_ALWAYS_INLINE]] void clear() {
        for (; filled_ != 0; filled_ &= filled_ - 1) variables_[lowest(filled_)] = nullptr;
    }

    /// While one of these lives, the cache seems empty. Nothing may be added or written meanwhile.
    class Hidden {
    public:
        explicit Hidden(OpenColumns& open) : open_{open} {
            for (auto left = open_.filled_; left != 0; left &= left - 1) open_.variables_[lowest(left)] = nullptr;
        }
        Hidden(const Hidden&) = delete;
        Hidden& operator=(const Hidden&) = delete;
        ~Hidden() {
            for (auto left = open_.filled_; left != 0; left &= left - 1)
                open_.variables_[lowest(left)] = open_.columns_[lowest(left)]->variable;
        }

    private:
        OpenColumns& open_;
    };

private:
    static constexpr std::uint32_t size = 32;

    std::uint32_t filled_ = 0;  ///< A bit for each place.
    std::array<const Variable*, size> variables_{};
    std::array<Column*, size> columns_;
};

}  // namespace yore::detail

#pragma once

#include "conflict/steps/field.hpp"

#include <unordered_map>

namespace yore::detail {

/// The rows that did not give way in one step's shoves, for those who queue behind. It knows only rows in which each
/// unit has the next one, and no other, in its way.
class FirmRows {
public:
    struct Known {
        std::int64_t hold_ahead;  ///< The summed hold of all but its first unit; unless it is stuck, perhaps less.
        bool is_stuck;            ///< No strength can move it.
    };

    explicit FirmRows(Field& field) : field_{field} {}

    /// Notes the first units of a row, or all, that `shover` failed to move. With `has_mover`, one has moved already.
    void add(std::span<const Ordinal> row, Int3 direction, bool has_mover, Ordinal shover);
    /// Of the row that starts with `first`, unless the shover is in it. O(1).
    [[nodiscard]] std::optional<Known> find(Ordinal first, Int3 direction, Ordinal shover);
    /// Puts a unit that failed to shove a row that `find` knows at the start of that row, if it stands there.
    void extend(Ordinal first, Ordinal shover);

    /// When it moves.
    void forget_row_of(Ordinal unit);
    void clear();

private:
    struct Row {
        Ordinal first;  ///< Nobody once it is forgotten.
        Ordinal last;
        Int3 direction;
        std::int64_t hold_ahead = 0;
        bool has_mover = false;
    };

    /// Whether nobody but `ahead` can come to be in the unit's way. For nobody, whether none is in its way now.
    [[nodiscard]] bool faces_only(Ordinal unit, Int3 direction, Ordinal ahead);
    void prepend(std::size_t number, Ordinal unit);

    Field& field_;
    std::vector<Row> rows_;
    std::unordered_map<Ordinal, std::size_t> row_numbers_;
};

}  // namespace yore::detail

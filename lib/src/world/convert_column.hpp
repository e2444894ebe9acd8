#pragma once

#include "storage/prune.hpp"

namespace yore::detail {

struct ConvertedColumn {
    Ref<Column> column;
    /// What was left out, as sentences for the log. If there are any, the world is an `Origin::trimmed_save`.
    std::vector<std::string> losses;
};

/// The column as that variable, by the rules for loading. History is cut after the last value that does not fit.
/// If a present value does not, it throws `UnreadableSave`, which names the entity and the variable. O(column).
[[nodiscard]] ConvertedColumn convert_column(const Ref<Column>& column, const Variable& variable);

/// The same by a rule of the caller's, which throws a `wrong_shape` for a value that does not fit.
[[nodiscard]] ConvertedColumn recast_or_cut(Ref<Column> column, const Variable& variable, Recast convert);

}  // namespace yore::detail

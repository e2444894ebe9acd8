#pragma once

#include <yore/storage/detail/column.hpp>

#include <span>

namespace yore::detail {

/// Gives a cell of a new column from a cell of each source, which is null where that has no value.
using Combine = Callback<Value(std::span<const void* const>)>;

/// A column that holds, at the end of each turn that all the sources know, what `combine` makes of them.
/// A source may be null.
[[nodiscard]] Ref<Column> combine_columns(std::vector<Ref<Column>> sources, const Variable& variable, Combine combine);

}  // namespace yore::detail

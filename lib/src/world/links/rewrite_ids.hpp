#pragma once

#include <yore/types/value.hpp>

namespace yore::detail {

/// The value with `rewrite(id)` in place of each id, at any depth. Of keys that become equal, the first stays.
/// A value that cannot be saved, or in which nothing would change, is shared as it is.
[[nodiscard]] Value rewrite_ids(const Value& value, Callback<Id(Id)> rewrite);

}  // namespace yore::detail

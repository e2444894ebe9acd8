#pragma once

#include <yore/types/value.hpp>

namespace yore::detail {

/// Visits each `Id` in a value, at any depth, as far as its type is described.
void each_id(const Type& type, const void* value, Callback<void(Id)> visit);

}  // namespace yore::detail

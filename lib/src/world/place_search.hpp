#pragma once

#include <yore/world/view.hpp>

namespace yore::detail {

/// Visits, in no order, those who cover the place in the cell `wanted`. False, with none visited, unless `places` is a
/// column of places whose entities have bodies.
bool each_covering(const State& state, const Column& places, const void* wanted, Callback<void(Id)> visit);

}  // namespace yore::detail

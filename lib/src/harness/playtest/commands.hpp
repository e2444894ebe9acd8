#pragma once

#include <yore/types/value.hpp>

#include <vector>

namespace yore::detail {

[[nodiscard]] bool is_listed(const std::vector<Value>& listed, const Value& command);

/// Those that differ from `command` in nothing but ids, which shift as a run is shortened or its seed changes.
[[nodiscard]] std::vector<Value> commands_like(std::vector<Value> listed, const Value& command);

}  // namespace yore::detail

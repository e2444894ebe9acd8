#pragma once

#include <string>
#include <string_view>

namespace yore::detail {

/// The name of a variable that lasts for one turn: each step begins by erasing it, and no schema need declare it.
[[nodiscard]] std::string event_name(std::string_view name);

}  // namespace yore::detail

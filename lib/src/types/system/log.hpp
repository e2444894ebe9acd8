#pragma once

#include <string_view>

namespace yore::detail {

/// Goes to the handler of `on_warning`. Safe on any thread, in a destructor, and as the program starts or ends.
void warn(std::string_view message) noexcept;

[[nodiscard]] bool stderr_is_terminal() noexcept;

}  // namespace yore::detail

#pragma once

#include <string_view>

namespace yore::detail {

/// Goes to the spdlog logger named "yore" if the application has registered one, else to standard error.
void warn(std::string_view message);

}  // namespace yore::detail

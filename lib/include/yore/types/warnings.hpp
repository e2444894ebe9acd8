#pragma once

#include <yore/types/detail/compiler.hpp>

#include <functional>
#include <string_view>

namespace yore {

/// Takes one warning, as a line of text with no line ending.
using WarningHandler = std::function<void(std::string_view message)>;

/// Sends every later warning to `handler`, and returns the handler before it. An empty one stands for the default: the
/// spdlog logger named "yore" if there is one, else standard error.
///
/// It is called on the thread that met the cause, by one thread at a time, and is never destroyed at exit. If it
/// throws, that warning goes to the default, and the call that warned carries on.
YORE_API WarningHandler on_warning(WarningHandler handler);

}  // namespace yore

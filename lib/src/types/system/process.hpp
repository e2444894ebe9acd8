#pragma once

#include <cstdint>
#include <functional>

namespace yore::detail {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
/// Do not call `std::async` then: libc++ waits for ever for the thread that it could not start.
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// It differs in a forked child.
[[nodiscard]] std::uint64_t process_id();

/// Runs `work`, which must not throw, on a detached thread that takes no signals. A `fork` waits for it to end, so
/// that the child finds nothing half done or locked. Throws `std::system_error` if there is no thread to be had.
void start_thread(std::function<void()> work);

}  // namespace yore::detail

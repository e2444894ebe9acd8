#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/ref.hpp>

namespace yore::detail {

/// A lock of one byte that is seldom contended, and costs nothing while the process has one thread.
class SpinLock {
public:
    void lock() noexcept {
        if (!one_thread() && locked_.exchange(true, std::memory_order_acquire)) wait();
    }
    void unlock() noexcept { locked_.store(false, std::memory_order_release); }

private:
    YORE_API void wait() noexcept;

    std::atomic<bool> locked_{false};
};

}  // namespace yore::detail

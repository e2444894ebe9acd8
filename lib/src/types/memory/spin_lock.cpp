#include <yore/types/detail/spin_lock.hpp>

#include <thread>

namespace yore::detail {

void SpinLock::wait() noexcept {
    while (locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
}

}  // namespace yore::detail

#include "types/reflection/pin_module.hpp"

#include <dlfcn.h>

#include <atomic>

namespace yore::detail {

void pin_module(const void* address) noexcept {
    static std::atomic<const void*> last_pinned{nullptr};
    Dl_info module{};
    if (dladdr(address, &module) == 0 || last_pinned.exchange(module.dli_fbase) == module.dli_fbase) return;
    // This fails for the program itself, which needs no pin. The game's next dlerror() should not report that.
    if (dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) {
        static_cast<void>(dlerror());  // NOLINT(concurrency-mt-unsafe): each thread has its own
    }
}

}  // namespace yore::detail

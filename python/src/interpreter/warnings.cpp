// Hands the library's warnings to Python's logger. They come in the middle of its work, under a lock and from any
// thread, so they wait until the interpreter is between two instructions.

#include "interpreter/calls.hpp"
#include "interpreter/fast_calls.hpp"

#include <yore/types/warnings.hpp>

#include <mutex>
#include <vector>

namespace yore::python {
namespace {

struct WaitingWarnings {
    std::mutex mutex;
    std::vector<std::string> messages;
    bool announced = false;
};

WaitingWarnings& waiting_warnings() {
    static auto& waiting = *new WaitingWarnings;  // Never destroyed: a daemon thread may still warn.
    return waiting;
}

void log_warnings() {
    static constinit Imported warn{"yore._errors", "warn"};
    std::vector<std::string> messages;
    {
        const std::scoped_lock lock{waiting_warnings().mutex};
        messages.swap(waiting_warnings().messages);
        waiting_warnings().announced = false;
    }
    for (const auto& message : messages) call(*warn, to_python(message));
}

int log_pending_warnings(void* /*unused*/) try {
    log_warnings();
    return 0;
} catch (...) {
    raise_current_exception();
    return -1;
}

void queue_warning(std::string_view message) {
    WaitingWarnings& waiting = waiting_warnings();
    const std::scoped_lock lock{waiting.mutex};
    waiting.messages.emplace_back(message);
    if (!waiting.announced) waiting.announced = Py_AddPendingCall(log_pending_warnings, nullptr) == 0;
}

}  // namespace

void bind_warnings() {
    on_warning(queue_warning);
    nb::module_::import_("atexit").attr("register")(nb::cpp_function([] {
        on_warning({});
        log_warnings();
    }));
}

}  // namespace yore::python

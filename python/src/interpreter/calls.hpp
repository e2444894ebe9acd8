#pragma once

// Calls between the library and Python, in both directions, and the GIL around them.

#include "module.hpp"

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>

namespace yore::python {

/// Never returns. At exit, Python ends a daemon thread by unwinding it, which no C++ frame survives.
[[noreturn]] void park_thread();

/// Runs a call of Python's C API that may wait for the GIL.
template <class Action>
auto or_park(Action action) try {
    return action();
} catch (...) {
    park_thread();
}

/// Takes over a new reference from the C API, and throws its error if there is none.
[[nodiscard]] inline nb::object checked(PyObject* made) {
    if (made == nullptr) nb::raise_python_error();
    return nb::steal(made);
}

/// Calls Python, with the GIL held.
template <class... Args>
nb::object call(nb::handle function, const Args&... args) {
    const std::array<PyObject*, sizeof...(Args)> items{nb::handle{args}.ptr()...};
    return checked(or_park([&] { return PyObject_Vectorcall(function.ptr(), items.data(), items.size(), nullptr); }));
}

/// A name in a Python module, looked up at its first use. Make one `constinit`.
class Imported {
public:
    constexpr Imported(const char* module, const char* name) : module_{module}, name_{name} {}

    nb::handle operator*() { return found_ != nullptr ? found_ : find(); }

private:
    PyObject* find();

    const char* module_;
    const char* name_;
    PyObject* found_ = nullptr;
};

/// For a class or a function that C++ may hold until exit. Python then still closes the files in its module's globals.
void keep_module_of(nb::handle object);

/// A Python object that any thread may copy and drop, with or without the GIL.
class Held {
public:
    explicit Held(nb::handle object);

    /// Use it only with the GIL.
    nb::handle operator*() const { return object_.get(); }

private:
    std::shared_ptr<PyObject> object_;
};

/// Throws `TypeError` unless it can be called.
[[nodiscard]] Held held_function(nb::handle function);

/// What Python raised under `call_back`, on its way through the library. It reaches the caller as itself, or else as
/// the `__cause__` of the error that the library made of it.
class CallbackFailed : public std::runtime_error {
public:
    CallbackFailed(const std::string& message, Held raised)
        : std::runtime_error{message}, exception{std::move(raised)} {}

    Held exception;
};

[[noreturn]] void fail_callback(nb::python_error& error);
/// Throws a `KeyboardInterrupt` or the like that a callback raised on this thread, in case the library caught it.
void rethrow_interrupt();
/// What a callback last raised on this thread, which is then forgotten.
[[nodiscard]] std::optional<CallbackFailed> take_callback_failure();

/// Runs Python code for the library, from any thread. `action` must give no Python object.
template <class Action>
auto call_back(Action action) {
    struct Gil {
        PyGILState_STATE state = or_park(PyGILState_Ensure);
        ~Gil() { PyGILState_Release(state); }
    } const gil;
    rethrow_interrupt();
    try {
        return action();
    } catch (nb::python_error& error) {
        fail_callback(error);
    }
}

/// Lets other threads run during `action`, which must touch nothing that Python can reach: give it copies.
template <class Action>
auto without_gil(Action&& action) {
    struct Released {
        PyThreadState* thread = PyEval_SaveThread();
        ~Released() {
            or_park([&] { PyEval_RestoreThread(thread); });
        }
    } const released;
    return action();
}

}  // namespace yore::python

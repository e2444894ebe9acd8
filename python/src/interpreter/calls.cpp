#include "interpreter/calls.hpp"

#include "values/text.hpp"

#include <chrono>
#include <thread>

namespace yore::python {
namespace {

/// A pointer, so that the end of a thread has nothing to destroy, which would need the GIL.
thread_local constinit CallbackFailed* last_failure = nullptr;

void drop_with_gil(PyObject* object) {
    if (Py_IsInitialized() == 0) return;
    or_park([&] {
        const PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF(object);
        PyGILState_Release(state);
    });
}

}  // namespace

void park_thread() {
    while (true) std::this_thread::sleep_for(std::chrono::hours{1});
}

PyObject* Imported::find() {
    const nb::object module = checked(or_park([&] { return PyImport_ImportModule(module_); }));
    return found_ = nb::getattr(module, name_).release().ptr();
}

void keep_module_of(nb::handle object) {
    // At exit Python empties the modules that are still held. Globals that only a function holds are never emptied.
    static constinit Imported kept{"yore._types", "keep_module_of"};
    call(*kept, object);
}

Held::Held(nb::handle object) : object_{object.inc_ref().ptr(), drop_with_gil} {}

Held held_function(nb::handle function) {
    if (PyCallable_Check(function.ptr()) == 0) refuse_argument("a function", function);
    keep_module_of(function);
    return Held{function};
}

void fail_callback(nb::python_error& error) {
    static constinit Imported describe{"yore._errors", "describe"};
    error.restore();
    PyObject* type = nullptr;
    PyObject* value = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    const std::array fetched{nb::steal(type), nb::steal(value), nb::steal(traceback)};
    if (traceback != nullptr) PyException_SetTraceback(value, traceback);
    CallbackFailed failure{text_from(call(*describe, value)), Held{value}};
    delete std::exchange(last_failure, new CallbackFailed{failure});
    throw CallbackFailed{std::move(failure)};
}

void rethrow_interrupt() {
    if (last_failure != nullptr && PyErr_GivenExceptionMatches((*last_failure->exception).ptr(), PyExc_Exception) == 0)
        throw CallbackFailed{*last_failure};
}

std::optional<CallbackFailed> take_callback_failure() {
    const std::unique_ptr<CallbackFailed> taken{std::exchange(last_failure, nullptr)};
    return taken ? std::optional{*taken} : std::nullopt;
}

}  // namespace yore::python

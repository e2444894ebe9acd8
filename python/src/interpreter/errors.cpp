// Turns what C++ throws into Python's exceptions.

#include "interpreter/calls.hpp"
#include "interpreter/fast_calls.hpp"
#include "values/text.hpp"

#include <yore/types/error.hpp>

namespace yore::python {
namespace {

void raise_object(nb::handle exception) { PyErr_SetObject(exception.type().ptr(), exception.ptr()); }

nb::object exception_for(const Error& error) {
    static constinit Imported make{"yore._errors", "make"};
    static constinit Imported make_unreadable{"yore._errors", "make_unreadable"};
    const nb::object message = to_python(error.what());
    if (error.code() != Error::Code::unreadable_save)
        return call(*make, nb::int_{static_cast<int>(error.code())}, message);
    const auto& unreadable = static_cast<const UnreadableSave&>(error);
    return call(*make_unreadable, message, nb::int_{static_cast<int>(unreadable.reason())},
                nb::int_{unreadable.saved_version()}, nb::int_{unreadable.schema_version()});
}

void raise_error(const Error& error, const std::optional<CallbackFailed>& failure) try {
    if (failure && PyErr_GivenExceptionMatches((*failure->exception).ptr(), PyExc_Exception) == 0)
        return raise_object(*failure->exception);
    const nb::object exception = exception_for(error);
    if (failure && std::string_view{error.what()}.find(failure->what()) != std::string_view::npos)
        PyException_SetCause(exception.ptr(), (*failure->exception).inc_ref().ptr());
    raise_object(exception);
} catch (nb::python_error& other) {
    other.restore();
}

/// Rethrows what is not yore's.
void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    if (!thrown) park_thread();
    const auto failure = take_callback_failure();
    try {
        std::rethrow_exception(thrown);
    } catch (const CallbackFailed& failed) {
        raise_object(*failed.exception);
    } catch (const Error& error) {
        raise_error(error, failure);
    }
}

}  // namespace

PyObject* raise_current_exception() noexcept {
    try {
        translate(std::current_exception(), nullptr);
    } catch (nb::python_error& error) {
        error.restore();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return nullptr;
}

void raise(PyObject* type, std::string_view message) {
    PyErr_SetObject(type, to_python(message).ptr());
    nb::raise_python_error();
}

void Arguments::refuse_count(const char* name, std::size_t least, std::size_t most) const {
    const auto range = std::to_string(least) + (least == most ? "" : " or " + std::to_string(most));
    raise(PyExc_TypeError, std::string{name} + "() takes " + range + (most == 1 ? " argument" : " arguments") +
                               ", and was given " + std::to_string(count));
}

void bind_errors() { nb::register_exception_translator(translate); }

}  // namespace yore::python

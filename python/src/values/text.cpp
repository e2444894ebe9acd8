#include "values/text.hpp"

#include "interpreter/calls.hpp"

#include <yore/tools/io.hpp>
#include <yore/types/error.hpp>

#include <algorithm>

namespace yore::python {

nb::object to_python(std::string_view text) {
    return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

std::string text_from(nb::handle text) {
    if (!PyUnicode_Check(text.ptr())) refuse_argument("a str", text);
    Py_ssize_t size = 0;
    if (const char* utf8 = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) return {utf8, static_cast<std::size_t>(size)};
    PyErr_Clear();
    const auto bytes =
        nb::borrow<nb::bytes>(checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
    return {bytes.c_str(), bytes.size()};
}

std::string described(nb::handle object) {
    static constinit Imported short_repr{"reprlib", "repr"};
    if (object.is_none()) return "None";
    return shortened(text_from(call(*short_repr, object))) + " (" + text_from(object.type().attr("__name__")) + ")";
}

void refuse_argument(std::string_view expected, nb::handle found) {
    raise(PyExc_TypeError, "expected " + std::string{expected} + ", found " + described(found));
}

std::size_t choice_of(std::string_view what, std::string_view typed, std::span<const std::string> names) {
    const auto found = std::ranges::find(names, typed);
    if (found == names.end()) throw Error{unknown_name(what, typed, names)};
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace yore::python

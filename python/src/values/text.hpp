#pragma once

// Text to and from Python, and the errors that quote an argument.

#include "module.hpp"

#include <span>
#include <string>
#include <string_view>

namespace yore::python {

/// A save's text need not be UTF-8. Other bytes become surrogates, as in Python's file names, and so come back whole.
[[nodiscard]] nb::object to_python(std::string_view text);
[[nodiscard]] inline nb::object to_python(const char* text) { return to_python(std::string_view{text}); }
/// Throws `TypeError` for what is no `str`.
[[nodiscard]] std::string text_from(nb::handle text);

/// For messages: `'ten' (str)`, cut short and safe for a terminal.
[[nodiscard]] std::string described(nb::handle object);

[[noreturn]] void raise(PyObject* type, std::string_view message);
/// Throws `TypeError`.
[[noreturn]] void refuse_argument(std::string_view expected, nb::handle found);

/// The place of `typed` among `names`. Throws `Error` with the nearest of them.
[[nodiscard]] std::size_t choice_of(std::string_view what, std::string_view typed, std::span<const std::string> names);

}  // namespace yore::python

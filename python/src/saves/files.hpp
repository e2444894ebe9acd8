#pragma once

// A path or a file object, as Python's own calls take them. Both calls release the GIL for the work.

#include "interpreter/calls.hpp"
#include "values/text.hpp"

#include <nanobind/stl/filesystem.h>

#include <sstream>

namespace yore::python {

/// A `str`, `bytes` or `os.PathLike`. Throws `TypeError` for anything else.
[[nodiscard]] std::filesystem::path path_from(nb::handle path);

/// Calls `write(path)`, or `write(stream)` and then the binary file's `write`.
template <class Write>
void write_to(nb::handle target, Write write) {
    if (!nb::hasattr(target, "write")) return without_gil([&, path = path_from(target)] { write(path); });
    static constinit Imported write_all{"yore._files", "write_all"};
    std::ostringstream out;
    without_gil([&] { write(out); });
    call(*write_all, target, nb::bytes{out.view().data(), out.view().size()});
}

/// Gives `read(path)`, or `read(stream)` for all that is left of a binary file.
template <class Read>
auto read_from(nb::handle source, Read read) {
    if (!nb::hasattr(source, "read")) return without_gil([&, path = path_from(source)] { return read(path); });
    const nb::object contents = call(source.attr("read"));
    if (!nb::isinstance<nb::bytes>(contents)) refuse_argument("a file that was opened in binary mode", source);
    std::istringstream in{std::string{nb::borrow<nb::bytes>(contents).c_str(), nb::len(contents)}};
    return without_gil([&] { return read(in); });
}

}  // namespace yore::python

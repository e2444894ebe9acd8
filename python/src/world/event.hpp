#pragma once

#include "values/converter.hpp"

#include <yore/tools/any_event.hpp>

namespace yore::python {

/// `yore.Event`.
struct EventObject {
    EventObject(std::string_view called, const Converter& values)
        : name{called}, converter{&values}, any{called, values.type()} {}

    std::string name;
    const Converter* converter;
    AnyEvent any;
};

}  // namespace yore::python

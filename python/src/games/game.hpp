#pragma once

#include "values/fields.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/tools/any_game.hpp>

#include <nanobind/stl/vector.h>

namespace yore::python {

/// `yore.Input`.
struct InputObject {
    std::variant<DynamicInput, Input<World>, Input<Prefabs>> typed;
    const Converter* converter;  ///< Null unless it is a `DynamicInput`.

    [[nodiscard]] AnyInput any() const {
        return std::visit([](const AnyInput& input) { return input; }, typed);
    }
};

/// `yore.Game`. It never changes, so threads may share it.
struct GameObject {
    AnyGame any;
    const Converter* converter;  ///< Of its commands.

    [[nodiscard]] Value command_from(nb::handle given) const { return converter->from_python(given, "a command"); }
    [[nodiscard]] nb::object commands_of(const Replay& replay) const {
        return list_of(any.commands(replay), [&](const Value& command) { return converter->to_python(command); });
    }
};

}  // namespace yore::python

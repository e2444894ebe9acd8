#pragma once

#include "module.hpp"

#include <yore/world/draft.hpp>

namespace yore::python {

/// A `yore.Rng` for a stream of a step that Python has no draft of. That step must hold the GIL whenever it runs.
[[nodiscard]] nb::object rng_to_python(const Rng& rng, std::string_view name);

}  // namespace yore::python

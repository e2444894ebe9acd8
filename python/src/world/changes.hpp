#pragma once

#include "world/var.hpp"

#include <yore/tools/changes.hpp>

namespace yore::python {

/// A list of `yore.Change`. Without `var`, each has the `Var` that `VarAccess::of` gives.
[[nodiscard]] nb::list changes_to_python(const std::vector<AnyChange>& changes, const VarAccess* var = nullptr);

}  // namespace yore::python

#pragma once

#include "world/var.hpp"

#include <yore/tools/changes.hpp>
#include <yore/world/diff.hpp>

namespace yore::python {

/// A list of `yore.Change`. Without `var`, each has the `Var` that `VarAccess::of` gives.
[[nodiscard]] nb::list changes_to_python(const std::vector<AnyChange>& changes, const VarAccess* var = nullptr);

[[nodiscard]] nb::object difference_to_python(const Difference& difference);

}  // namespace yore::python

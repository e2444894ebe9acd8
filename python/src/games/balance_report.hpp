#pragma once

#include "module.hpp"

#include <yore/harness/balance_report.hpp>

namespace yore::python {

/// A `yore.BalanceReport`, which holds only plain values, so that shards can be pickled between processes.
[[nodiscard]] nb::object balance_to_python(const BalanceReport& report);

}  // namespace yore::python

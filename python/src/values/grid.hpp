#pragma once

#include "values/converter.hpp"

namespace yore::python {

/// `yore.Grid`.
struct GridObject {
    Value value;
    const Converter* converter;  ///< Of the grid's type, whose one part is that of a cell.

    /// As a value of another grid type. O(1) if the two are equal, and otherwise each cell goes through Python.
    [[nodiscard]] Value converted(const Converter& to) const;
};

}  // namespace yore::python

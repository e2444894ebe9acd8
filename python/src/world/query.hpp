#pragma once

#include "world/var.hpp"

#include <yore/tools/any_query.hpp>

namespace yore::python {

/// `yore.Query`.
struct QueryObject {
    struct Column {
        const VarAccess* var;
        bool is_optional;
    };

    Owner<ViewObject> source;
    AnyQuery terms;
    std::vector<Column> columns;  ///< What a row has after its id.

    [[nodiscard]] std::vector<Id> ids() const { return terms.ids(source->view()); }
};

}  // namespace yore::python

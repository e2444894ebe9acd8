#include <yore/world/schema.hpp>
#include <yore/world/view.hpp>

namespace yore {

const Schema& View::schema() const {
    static const Schema none;
    return state().schema ? *state().schema : none;
}

void View::refuse_missing(Id id, const detail::Variable& variable) const { (*this)[id].refuse_missing(variable); }

void View::refuse_other_numbers(Id id, const detail::Variable& variable) const {
    for (const auto* other = variable.next_number.load(); other != &variable; other = other->next_number.load()) {
        const detail::Column* column = state().columns.find(other->column_key);
        if (column != nullptr && column->cells.find(id.number()) != nullptr) refuse_missing(id, variable);
    }
}

const void* View::default_cell(Id id, const detail::Variable& variable) const {
    const detail::Declaration* declared = schema().find(variable);
    if (declared == nullptr || !declared->default_value) refuse_missing(id, variable);
    return declared->default_value.cell();
}

}  // namespace yore

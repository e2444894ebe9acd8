#include "world/access.hpp"

#include <yore/conflict/movement.hpp>

namespace yore::detail {

void require_declared(const View& world, const Variable& variable) {
    const Schema* schema = Access::state(world).schema.get();
    if (schema == nullptr || schema->mode() != Schema::Mode::strict || schema->find(variable) != nullptr) return;
    throw SchemaViolation{"movement may set " + variable.label() +
                          ", which the schema does not declare; add declare(movement.prone)"};
}

}  // namespace yore::detail

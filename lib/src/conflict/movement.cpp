#include <yore/conflict/movement.hpp>
#include <yore/world/schema.hpp>

namespace yore::detail {

void require_declared(const View& world, const Variable& variable) {
    if (world.schema().mode() != Schema::Mode::strict || world.schema().find(variable) != nullptr) return;
    throw SchemaViolation{"movement may set " + variable.label() +
                          ", which the schema does not declare; add declare(movement.prone)"};
}

}  // namespace yore::detail

#include "world/access.hpp"

#include <yore/conflict/movement.hpp>

namespace yore::detail {

void require_declared(const View& world, const Variable& variable) {
    const Schema* schema = Access::state(world).schema.get();
    if (schema == nullptr || schema->mode() != Schema::Mode::strict || schema->find(variable) != nullptr) return;
    throw SchemaViolation{"movement may set " + variable.label() +
                          ", which the schema does not declare; add declare(movement.prone)"};
}

LevelGrids::LevelGrids(const View& world, const Variable& tiles)
    : state_{Ref<State>::share(&Access::settled(world))}, tiles_{&tiles} {}

const void* LevelGrids::of(Id level) const {
    if (const void* cell = state_->cell(level, *tiles_)) return cell;
    throw MissingVar{
        "level " + show(Value::of(level)) +
        (state_->alive(level) ? " has no grid in " + tiles_->label() : " is not alive, so it has no grid")};
}

}  // namespace yore::detail

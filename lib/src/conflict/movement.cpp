#include "world/access.hpp"

#include <yore/conflict/movement.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {

void require_declared(const View& world, const Variable& variable) {
    const Schema* schema = Access::state(world).schema.get();
    if (schema == nullptr || schema->mode() != Schema::Mode::strict || schema->find(variable) != nullptr) return;
    throw SchemaViolation{"movement may set " + variable.label() +
                          ", which the schema does not declare; add declare(movement.prone)"};
}

Body body_in(const View& world, Id id, const Variable& position) {
    static const Var<Body> usual{"body"};
    const Var<Body> own = body_of(position);
    if (const auto body = world.get(id, own)) return *body;
    if (!world.has(id, usual)) return {};
    bool has_usual_position = false;
    Access::state(world).columns.each([&](const Column& column) {
        has_usual_position =
            has_usual_position || (column.variable->name == "position" && column.cells.find(id.number()) != nullptr);
    });
    if (has_usual_position) return {};
    throw Error{
        fmt::format("entity {} has a \"body\", but the body that goes with {} is {}; set body_of(movement.position)",
                    id.number(), position.label(), quote(own.name()))};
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

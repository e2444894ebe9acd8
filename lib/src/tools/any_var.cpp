#include "tools/tool_access.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/types/text.hpp>

namespace yore {
namespace detail {
namespace {

void check_writable(const Variable& variable) {
    if (variable.column_key == entities_key) throw Error{"AnyVar::alive() cannot be written; use spawn or destroy"};
}

bool has_other_numbers(const Variable& variable) { return variable.next_number.load() != nullptr; }

}  // namespace

Value to_write(const Variable& variable, const Value& value) {
    check_writable(variable);
    if (!has_type(value, *variable.type)) refuse_value(quote(variable.name), *variable.type, value);
    return ToolAccess::wrap(*variable.type).convert(value);
}

const Variable& ToolAccess::variable(const State& state, AnyVar var) {
    const Variable& held = variable_in(state, *var.variable_);
    return wrap(held) == var ? held : *var.variable_;
}

const Variable& ToolAccess::variable(const Ent& ent, AnyVar var) {
    if (const Overlay* overlay = Access::ForTools::overlay(ent)) {
        for (const Overlay::Entry& pending : overlay->entries) {
            if (wrap(*pending.variable) == var) return *pending.variable;
        }
    }
    const State* state = Access::ForTools::state(ent);
    return state != nullptr ? variable(*state, var) : *var.variable_;
}

}  // namespace detail

using detail::Access;
using detail::ToolAccess;

AnyVar::AnyVar(std::string_view name, AnyType type) : variable_{&detail::variable_for(name, ToolAccess::type(type))} {}

AnyVar AnyVar::alive() { return AnyVar{detail::entities_variable()}; }

AnyType AnyVar::type() const { return ToolAccess::wrap(*variable_->type); }

std::string AnyVar::label() const { return variable_->label(); }

bool AnyVar::equals(AnyVar other) const {
    return variable_ == other.variable_ ||
           (variable_->column_key == other.variable_->column_key && type() == other.type());
}

Value AnyVar::get(const View& world, Id id) const {
    const auto& variable = ToolAccess::variable(Access::state(world), *this);
    return {*variable.type, Access::state(world).cell(id, variable)};
}

Value AnyVar::get(const Ent& ent) const {
    const auto& variable = ToolAccess::variable(ent, *this);
    return {*variable.type, Access::ForTools::cell(ent, variable)};
}

Value AnyVar::at(const View& world, Id id) const {
    Value value = get(world, id);
    return value ? std::move(value) : at(world[id]);
}

Value AnyVar::at(const Ent& ent) const {
    Value value = get(ent);
    if (!value) Access::ForTools::refuse_missing(ent, *variable_);
    return value;
}

Value AnyVar::get_or(const View& world, Id id, const Value& otherwise) const {
    if (Value value = get(world, id)) return value;
    if (detail::has_other_numbers(*variable_)) Access::ForTools::refuse_other_numbers(world, id, *variable_);
    return otherwise;
}

Value AnyVar::get_or(const Ent& ent, const Value& otherwise) const {
    if (Value value = get(ent)) return value;
    if (detail::has_other_numbers(*variable_)) Access::ForTools::refuse_other_numbers(ent, *variable_);
    return otherwise;
}

Value AnyVar::get_or_default(const View& world, Id id) const {
    if (Value value = get(world, id)) return value;
    const auto& variable = ToolAccess::variable(Access::state(world), *this);
    return {*variable.type, Access::ForTools::default_cell(world, id, variable)};
}

Value AnyVar::previous(const Ent& ent) const {
    bool passed_newest = false;
    for (auto at = Access::ForTools::newest_change(ent, ToolAccess::variable(ent, *this)); !at.done(); at.next()) {
        if (at.value() && std::exchange(passed_newest, true)) return at.value();
    }
    return {};
}

std::optional<Id> AnyVar::only(const View& world) const {
    return Access::ForTools::only(world, ToolAccess::variable(Access::state(world), *this));
}

Keep AnyVar::except(const Keep& keep, const Keep& other) const { return keep.except(*variable_, other.rule()); }

Value AnyVar::get_as_of(const View& world, Id id, Turn turn) const {
    return Access::state(world).value_as_of(id, ToolAccess::variable(Access::state(world), *this), turn);
}

void AnyVar::each(const View& world, const std::function<void(Id, const Value&)>& visit) const {
    const World snapshot = Access::snapshot(world);
    const detail::Column* column = ToolAccess::column(Access::state(snapshot), *this);
    if (column == nullptr) return;
    column->cells.each([&](std::uint32_t entity, const void* cell) { visit(Id{entity}, {column->type(), cell}); });
}

void AnyVar::set(Draft& next, Id id, const Value& value) const {
    const auto& variable = ToolAccess::variable(Access::state(next), *this);
    Access::write(next, id, variable, detail::to_write(variable, value).cell());
}

void AnyVar::erase(Draft& next, Id id) const {
    detail::check_writable(*variable_);
    Access::ForTools::require_alive(next, id);
    if (get(next, id)) Access::write(next, id, ToolAccess::variable(Access::state(next), *this), nullptr);
}

Ent AnyVar::extend(Ent ent, const Value& value) const {
    const auto& variable = ToolAccess::variable(ent, *this);
    Access::write(ent, variable, detail::to_write(variable, value));
    return ent;
}

Ent AnyVar::without(Ent ent) const {
    detail::check_writable(*variable_);
    if (get(ent)) Access::write(ent, ToolAccess::variable(ent, *this), {});
    return ent;
}

std::vector<AnyVar> variables_of(const View& world) {
    std::vector<AnyVar> all;
    for (const detail::Column* column : detail::user_columns_by_name(Access::state(world).all_columns()))
        all.push_back(ToolAccess::wrap(detail::State::usual_variable(*column)));
    return all;
}

}  // namespace yore

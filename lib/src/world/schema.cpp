#include "world/access.hpp"
#include "world/warned.hpp"

#include <fmt/format.h>

namespace yore {

Schema::Schema(std::string game, int version) : game_{std::move(game)}, version_{version} {
    if (version < 0) throw Error{fmt::format("a schema's version cannot be {}: versions count up from 0", version)};
}

Schema& Schema::migration(int from, std::function<void(Migration&)> step) & {
    if (from < 0 || from >= version_) {
        throw Error{fmt::format("a migration from version {} has no place in a schema at version {}", from, version_)};
    }
    if (!migrations_.emplace(from, std::move(step)).second) {
        throw Error{fmt::format("the schema has two migrations from version {}", from)};
    }
    return *this;
}

const detail::Declaration* Schema::find(const detail::Variable& variable) const {
    const auto position = variable.slot < by_slot_.size() ? by_slot_[variable.slot] : 0;
    return position != 0 ? &declarations_[position - 1] : nullptr;
}

detail::Declaration& Schema::entry(const detail::Variable& variable) {
    if (variable.slot >= by_slot_.size()) by_slot_.resize(variable.slot + 1);
    if (by_slot_[variable.slot] == 0) {
        declarations_.push_back({.variable = &variable});
        by_slot_[variable.slot] = static_cast<std::uint32_t>(declarations_.size());
    }
    return declarations_[by_slot_[variable.slot] - 1];
}

Schema& Schema::mode(Mode mode) & {
    mode_ = mode;
    warned_ = std::make_shared<detail::Warned>();
    return *this;
}

detail::Declaration& Schema::ruled(const detail::Variable& variable) {
    warned_ = std::make_shared<detail::Warned>();
    return entry(variable);
}

void Schema::need(const detail::Variable& kind, const detail::Variable& needed) {
    ruled(kind).needs.push_back(&needed);
    entry(needed).needed_by.push_back(&kind);
    needs_.push_back({&kind, &needed});
}

namespace detail {

bool lasts(const State& state, const Variable& variable) {
    const Declaration* declared = state.schema ? state.schema->find(variable) : nullptr;
    return declared == nullptr || !declared->transient;
}

void check_declared_type(const Schema& schema, const Variable& variable) {
    if (variable.slot < first_user_slot || schema.find(variable) != nullptr) return;
    for (const Declaration& declared : schema.declarations()) {
        if (declared.variable->name != variable.name) continue;
        throw SchemaViolation{
            fmt::format("the schema declares {}, so there can be no {}", declared.variable->label(), variable.label())};
    }
}

void adopt(State& state, std::shared_ptr<const Schema> schema) {
    for (const auto& column : state.columns) {
        if (schema && column && !column->empty()) check_declared_type(*schema, *column->variable);
    }
    state.schema = std::move(schema);
    restore_indexes(state);
}

void restore_indexes(State& state) {
    if (!state.schema) return;
    for (const Declaration& declared : state.schema->declarations()) {
        const Column* column = declared.index != nullptr ? state.column(declared.variable->slot) : nullptr;
        if (column == nullptr || column->index) continue;
        Column& owned = state.own(*declared.variable);
        owned.index.emplace(declared.index, owned.cells);
    }
}

}  // namespace detail
}  // namespace yore

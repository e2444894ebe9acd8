#include "world/access.hpp"
#include "world/clock_variables.hpp"
#include "world/links/links.hpp"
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
    const auto found = positions_.find(&variable);
    return found != positions_.end() ? &declarations_[found->second] : nullptr;
}

std::span<const detail::Variable* const> Schema::named(std::string_view name) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return {};
    return found->second;
}

detail::Declaration& Schema::entry(const detail::Variable& variable) {
    if (!positions_.contains(&variable)) {
        declarations_.push_back({.variable = &variable});
        positions_.emplace(&variable, declarations_.size() - 1);
        by_name_[variable.name].push_back(&variable);
    }
    return declarations_[positions_.at(&variable)];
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

void Schema::add_transient(const detail::Variable& variable) {
    entry(variable).transient = true;
    transient_keys_.insert(variable.column_key);
}

void Schema::add_index(const detail::Variable& variable, detail::Indexing indexing) {
    if (!std::exchange(entry(variable).index, indexing)) indexed_.push_back(&variable);
}

void Schema::need(const detail::Variable& kind, const detail::Variable& needed) {
    ruled(kind).needs.push_back(&needed);
    entry(needed).needed_by.push_back(&kind);
    needs_.push_back({&kind, &needed});
}

namespace detail {

void check_declared_type(const Schema& schema, const Variable& variable) {
    if (variable.column_key < first_user_key || schema.find(variable) != nullptr) return;
    if (const auto declared = schema.named(variable.name); !declared.empty()) {
        throw SchemaViolation{
            fmt::format("the schema declares {}, so there can be no {}", declared[0]->label(), variable.label())};
    }
}

void adopt(State& state, std::shared_ptr<const Schema> schema) {
    state.columns.each([&](const Column& column) {
        if (schema && !column.empty()) check_declared_type(*schema, *column.variable);
    });
    if (!schema || !std::ranges::equal(links_in(state), schema->links())) state.link_indexes = {};
    state.schema = std::move(schema);
    restore_indexes(state);
    if (lacks_queue(state)) build_queue(state.own(ClockVariables::get().entry.variable()));
}

void restore_indexes(State& state) {
    if (!state.schema) return;
    if (!state.schema->links().empty()) close_links(state);
    for (const Variable* variable : state.schema->indexed()) {
        const Column* column = state.column(*variable);
        if (column == nullptr || column->index || column->has_gaps()) continue;
        Column& owned = state.own(*variable);
        owned.index = std::make_unique<ValueIndex>(state.schema->find(*variable)->index, owned.cells);
    }
}

}  // namespace detail
}  // namespace yore

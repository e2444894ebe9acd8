#include "types/reflection/registry.hpp"
#include "types/system/log.hpp"
#include "world/access.hpp"
#include "world/clock_variables.hpp"
#include "world/links/broken_links.hpp"
#include "world/warned.hpp"

#include <yore/storage/show.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// One way in which one entity breaks a schema.
struct Breach {
    Id id;
    const Variable* variable;
    const Variable* kind = nullptr;  ///< If set, the entity has this, and so should have the variable.
    const Check* check = nullptr;    ///< If neither is set, the variable is not declared.
};

using Report = Callback<void(const Breach&)>;

std::string advice_for_undeclared(const Schema& schema, const Variable& variable) {
    std::vector<std::string> names;
    names.reserve(schema.declarations().size());
    for (const Declaration& declared : schema.declarations()) names.push_back(declared.variable->name);
    const auto nearest = nearest_name(variable.name, names);
    return nearest ? "did you mean " + quote(*nearest) + "?" : "add it with declare()";
}

std::string message_for(const State& state, const Breach& breach) {
    const Variable& variable = *breach.variable;
    const auto entity = breach.id.number();
    const auto subject = subject_for(breach.id);
    const Column* column = state.column(variable);
    const auto cause = column != nullptr ? last_cause(*column, entity) : "";
    const auto by = cause.empty() ? "" : " (by " + quote(cause) + ")";
    if (breach.kind != nullptr)
        return fmt::format("{} has {}, so it needs {}{}", subject, quote(breach.kind->name), variable.label(),
                           cause.empty() ? "" : ", which " + quote(cause) + " erased");
    if (breach.check != nullptr)
        return fmt::format("{} of {} must be {}, but is {}{}", quote(variable.name), subject,
                           printable(breach.check->must_be), show(Value{*variable.type, column->cells.find(entity)}),
                           by);
    return fmt::format("{} has {}{}, which the schema does not declare; {}", subject, variable.label(), by,
                       advice_for_undeclared(*state.schema, variable));
}

/// Visits once each entity that changed after turn `since`, or with a negative turn each that has a value.
template <class Visit>
void each_changed(const Column& column, Turn since, Visit visit) {
    if (since < 0) return column.cells.each([&](std::uint32_t entity, const void*) { visit(entity); });
    column.each_first_record(column.log.records_through(since), [&](const Record& record) { visit(record.entity()); });
}

bool holds(const State& state, std::uint32_t entity, const Variable& variable) {
    return state.cell(Id{entity}, variable) != nullptr;
}

bool matters(const Schema& schema, const Variable& variable) {
    if (const Declaration* declared = schema.find(variable))
        return !declared->checks.empty() || !declared->needs.empty() || !declared->needed_by.empty();
    return schema.mode() != Schema::Mode::open && variable.column_key >= first_user_key && !variable.per_turn &&
           variable.name != prefab_mark_name && !is_clock(variable);
}

void check_column(const State& state, const Column& column, Turn since, Report report) {
    const Variable* variable = column.variable;
    const Declaration* declared = state.schema->find(*variable);
    each_changed(column, since, [&](std::uint32_t entity) {
        const void* cell = column.cells.find(entity);
        if (declared == nullptr) {
            if (cell != nullptr) report({Id{entity}, variable});
        } else if (cell == nullptr) {
            for (const Variable* kind : declared->needed_by) {
                if (holds(state, entity, *kind)) report({Id{entity}, variable, kind});
            }
        } else {
            for (const Check& check : declared->checks) {
                if (!check.passes(cell)) report({Id{entity}, variable, nullptr, &check});
            }
            for (const Variable* needed : declared->needs) {
                if (!holds(state, entity, *needed)) report({Id{entity}, needed, variable});
            }
        }
    });
}

void find_breaches(const State& state, Turn since, Report report) {
    auto columns = since < 0 ? state.all_columns() : state.changed_after(since);
    std::erase_if(columns, [&](const Column* column) { return !matters(*state.schema, *column->variable); });
    sort_by_name(columns);
    for (const Column* column : columns) check_column(state, *column, since, report);
}

}  // namespace

std::string_view last_cause(const Column& column, std::uint32_t entity) {
    const auto link = column.newest_record(entity, column.log.records.begin());
    return link != 0 ? text_of(column.log.mark_of(link - 1).cause) : "";
}

void give_defaults(Draft& draft, Id id, bool just_spawned) {
    const Schema& schema = draft.schema();
    // A default may itself mark a kind.
    for (bool gave = true; std::exchange(gave, false);) {
        for (const auto& [kind, needed] : schema.needs()) {
            const Value& value = schema.find(*needed)->default_value;
            const State& state = Access::state(draft);
            if (!value || !holds(state, id.number(), *kind) || holds(state, id.number(), *needed)) continue;
            // One that it lost in this turn was erased on purpose.
            const Column* column = state.column(*needed);
            const Column& marks = *state.column(*kind);
            if (column != nullptr && !just_spawned &&
                column->newest_record(id.number(), column->log.records_through(state.turn - 1)) != 0 &&
                marks.as_of(id.number(), state.turn - 1).value_or(Value{}))
                continue;
            Access::write(draft, id, *needed, value.cell());
            gave = true;
        }
    }
}

void enforce(Draft& draft, Turn since) {
    const Schema& schema = draft.schema();
    if (schema.warned() == nullptr) return;
    std::vector<Id> lacking;
    for (const auto& [kind, needed] : schema.needs()) {
        const State& state = Access::state(draft);
        const Column* column = state.column(*kind);
        if (column == nullptr || !schema.find(*needed)->default_value) continue;
        each_changed(*column, since, [&, wanted = needed](std::uint32_t entity) {
            if (column->cells.find(entity) != nullptr && !holds(state, entity, *wanted)) lacking.emplace_back(entity);
        });
    }
    if (!lacking.empty()) draft.because("default");
    for (const Id id : lacking) give_defaults(draft, id, false);

    const State& state = Access::state(draft);
    find_breaches(state, since, [&](const Breach& breach) {
        if (schema.mode() == Schema::Mode::strict) throw SchemaViolation{message_for(state, breach)};
        const auto rule = breach.check != nullptr ? std::string_view{breach.check->must_be} : "";
        if (schema.warned()->first_time(breach.variable, breach.kind, rule)) warn(message_for(state, breach));
    });
}

}  // namespace yore::detail

std::vector<std::string> yore::violations(const View& world) {
    const auto& state = detail::Access::state(world);
    std::vector<std::string> found;
    if (state.schema)
        detail::find_breaches(state, -1,
                              [&](const detail::Breach& breach) { found.push_back(message_for(state, breach)); });
    detail::find_broken_links(world, detail::all_link_holders(state),
                              [&](const std::string& message) { found.push_back(message); });
    return found;
}

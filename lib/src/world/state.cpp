#include "types/reflection/registry.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace yore::detail {
namespace {

const Variable& own_variable(std::uint32_t slot, const char* name, const Type& type) {
    auto* variable = new Variable;  // Never destroyed, like every variable.
    variable->name = name;
    variable->type = &type;
    variable->slot = slot;
    return *variable;
}

[[noreturn]] void refuse_pruned(Id id, const Variable& variable, Turn turn) {
    const auto what = variable.slot == streams_slot ? "a random stream" : variable.label() + " of " + subject_for(id);
    throw Pruned{fmt::format("{} at turn {} was pruned; keep more with yore::Keep", what, turn)};
}

}  // namespace

const Variable& entities_variable() {
    static const auto& variable = own_variable(entities_slot, "(entities)", type_of<Tag>());
    return variable;
}

const Variable& streams_variable() {
    static const auto& variable = own_variable(streams_slot, "(streams)", type_of<Stream>());
    return variable;
}

const State* State::busy = nullptr;
const Column* State::blank = nullptr;

State::State(const Column* for_gaps) : columns(1), migrating{true} { blank = for_gaps; }

State::State() {
    [[maybe_unused]] static const auto* const once = busy = new State{new Column{entities_variable()}};
    own(entities_variable());
}

void dispose(State* state) noexcept { delete state; }

Column& State::own(const Variable& variable) {
    if (variable.slot >= width) {
        with_history_.resize((variable.slot / fan) + 1);
        columns.resize(variable.slot + 2);
        width = variable.slot + 1;
    }
    with_history_[variable.slot / fan] |= bit_for(variable.slot);
    auto& column = columns[variable.slot];
    if (!column) {
        if (schema) check_declared_type(*schema, variable);
        Ref<Column> fresh{new Column{variable}};
        const Declaration* declared = schema ? schema->find(variable) : nullptr;
        if (declared != nullptr && declared->index != nullptr) fresh.own().index.emplace(declared->index, fresh->cells);
        column = std::move(fresh);
    }
    return column.own();
}

std::vector<const Column*> State::changed_after(Turn since) const {
    std::vector<const Column*> changed;
    each_with_history([&](std::uint32_t slot) {
        if (columns[slot]->changed_after(since)) changed.push_back(columns[slot].get());
    });
    return changed;
}

std::vector<const Column*> State::all_columns() const {
    std::vector<const Column*> all;
    for (const auto& column : columns) {
        if (column && !column->empty()) all.push_back(column.get());
    }
    return all;
}

void sort_by_name(std::vector<const Column*>& columns) {
    std::ranges::sort(columns, [](const Column* a, const Column* b) {
        const bool own = std::min(a->variable->slot, b->variable->slot) < first_user_slot;
        return own ? a->variable->slot < b->variable->slot : comes_before(*a->variable, *b->variable);
    });
}

void State::check_turn(Turn when) const {
    if (when < 0 || when > turn)
        throw Error{fmt::format("there is no turn {}: this world has turns 0 to {}", when, turn)};
}

const void* State::cell_as_of(Id id, const Variable& variable, Turn when) const {
    check_turn(when);
    if (when == turn) return cell(id, variable);
    const Column* found = column(variable.slot);
    if (found == nullptr) return cell(id, variable);
    if (const auto known = found->as_of(id.number(), when)) return *known;
    const auto lived = id == global ? std::nullopt : entities().as_of(id.number(), when);
    if (id.number() < next_id && (!lived || *lived != nullptr)) refuse_pruned(id, variable, when);
    return nullptr;
}

const Variable* State::namesake_of(const Variable& variable) const noexcept {
    for (const auto& held : columns) {
        if (held && held->variable->name == variable.name) return held->variable;
    }
    return nullptr;
}

bool State::unknown(Id id, const Variable& variable) const noexcept {
    const Column* found = column(variable.slot);
    if (found == nullptr) return this == busy || (migrating && namesake_of(variable) != nullptr);
    return found->has_gaps() && (variable.slot == streams_slot || alive(id)) &&
           !found->log.holds(found->cells.link(id.number()));
}

void State::refuse_unknown(Id id, const Variable& variable) const {
    if (this == busy) refuse_busy();
    if (column(variable.slot) != nullptr) refuse_pruned(id, variable, turn);
    throw Error{only_saved_as(*namesake_of(variable), variable) + "; call use() on it first"};
}

void refuse_busy() {
    throw Error{"this world is in the middle of a step, or was moved from; inside a step, read the draft"};
}

std::string subject_for(Id id) {
    if (id == Id{}) return "the entity";
    return id == global ? "yore::global" : fmt::format("entity {}", id.number());
}

void refuse_missing(std::string_view subject, const Variable& wanted, const std::vector<const Variable*>& has) {
    std::vector<std::string> names;
    names.reserve(has.size());
    for (const auto* variable : has) names.push_back(variable->name);
    const auto nearest = nearest_name(wanted.name, names);
    std::vector<std::string> labels;
    for (const auto* variable : has) {
        if (variable->name == nearest || (!nearest && labels.size() < 8)) labels.push_back(variable->label());
    }
    if (labels.empty()) labels.emplace_back("no variables");
    throw MissingVar{fmt::format("{} has no {}; it has {}{}", subject, wanted.label(), fmt::join(labels, ", "),
                                 !nearest && has.size() > labels.size() ? " and more" : "")};
}

}  // namespace yore::detail

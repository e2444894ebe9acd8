#include "types/reflection/registry.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace yore::detail {
namespace {

const Variable& own_variable(std::uint32_t column_key, const char* name, const Type& type) {
    auto* variable = new Variable;  // Never destroyed, like every variable.
    variable->name = name;
    variable->type = &type;
    variable->column_key = column_key;
    derive(*variable);
    return *variable;
}

[[noreturn]] void refuse_pruned(Id id, const Variable& variable, Turn turn) {
    const auto what =
        variable.column_key == streams_key ? "a random stream" : variable.label() + " of " + subject_for(id);
    throw Pruned{fmt::format("{} at turn {} was pruned; keep more with yore::Keep", what, turn)};
}

}  // namespace

const Variable& entities_variable() {
    static const auto& variable = own_variable(entities_key, "(entities)", type_of<Tag>());
    return variable;
}

const Variable& streams_variable() {
    static const auto& variable = own_variable(streams_key, "(streams)", type_of<Stream>());
    return variable;
}

State::State() { own(entities_variable()); }

void dispose(State* state) noexcept { delete state; }

const Column* State::column_elsewhere(const Variable& variable) const {
    const Column* found = columns.find(variable.column_key);
    return found == nullptr || found->variable == &variable ? found : &bind(*found, variable);
}

Column& State::own(const Variable& variable) {
    const auto place = columns.place_of(variable.column_key);
    const Column* found = columns.likely(place);
    if (found == nullptr || found->variable != &variable) [[unlikely]] {
        if (schema) check_declared_type(*schema, variable);
        Ref<Column> fresh = found != nullptr ? Ref<Column>::share(column(variable)) : Ref{new Column{variable}};
        if (fresh->lost_in_binding) origin = Origin::trimmed_save;
        const Declaration* declared = schema ? schema->find(variable) : nullptr;
        if (declared != nullptr && declared->index && !fresh->has_gaps())
            fresh.own().index = std::make_unique<ValueIndex>(declared->index, fresh->cells);
        install(std::move(fresh));
        return own(variable);
    }
    Column& owned = columns.activate(place).own();
    if (owned.is_bound()) [[unlikely]] {
        const Ref<Column> out_of_date{owned.binding.exchange(nullptr)};
    }
    has_per_turn = has_per_turn || variable.per_turn;
    return owned;
}

const Column& State::install(Ref<Column> column) {
    const Column& installed = *column;
    const auto place = columns.place_of(installed.variable->column_key);
    if (columns.likely(place) != nullptr) {
        columns.activate(place) = std::move(column);
    } else {
        columns.insert(std::move(column));
    }
    has_per_turn = has_per_turn || installed.variable->per_turn;
    return installed;
}

std::vector<const Column*> State::changed_after(Turn since) const {
    std::vector<const Column*> changed;
    columns.each_active([&](const Column& column, std::uint32_t) {
        if (column.changed_after(since)) changed.push_back(&column);
    });
    return changed;
}

std::vector<const Column*> State::all_columns() const {
    std::vector<const Column*> all;
    columns.each([&](const Column& column) {
        if (!column.empty()) all.push_back(&column);
    });
    return all;
}

void sort_by_name(std::vector<const Column*>& columns) {
    std::ranges::sort(columns, [](const Column* a, const Column* b) {
        const bool own = std::min(a->variable->column_key, b->variable->column_key) < first_user_key;
        return own ? a->variable->column_key < b->variable->column_key : comes_before(*a->variable, *b->variable);
    });
}

std::vector<const Column*> user_columns_by_name(std::vector<const Column*> columns) {
    std::erase_if(columns, [](const Column* column) { return column->variable->column_key < first_user_key; });
    sort_by_name(columns);
    return columns;
}

void State::check_turn(Turn when) const {
    if (when < 0 || when > turn)
        throw Error{fmt::format("there is no turn {}: this world has turns 0 to {}", when, turn)};
}

Value State::value_as_of(Id id, const Variable& variable, Turn when) const {
    check_turn(when);
    const Column* found = column(variable);
    if (when == turn || found == nullptr) return {*variable.type, cell(id, variable)};
    if (auto known = found->as_of(id.number(), when)) return *std::move(known);
    const auto lived = id == global ? std::nullopt : entities().as_of(id.number(), when);
    if (id.number() < next_id && (!lived || *lived)) refuse_pruned(id, variable, when);
    return {};
}

const void* State::checked_cell(Id id, const Variable& variable) const {
    const Column* found = column(variable);
    if (found == nullptr || found->empty()) {
        if (migrating)
            columns.each([&](const Column& other) {
                if (other.variable->name == variable.name && !other.empty())
                    throw Error{only_saved_as(*other.variable, variable) + "; call use() on it first"};
            });
        return nullptr;
    }
    const void* held = found->cells.find(id.number());
    if (held == nullptr && found->has_gaps() && (variable.column_key == streams_key || alive(id)) &&
        found->newest_record(id.number(), found->log.records.begin()) == 0)
        refuse_pruned(id, variable, turn);
    return held;
}

const void* State::unusual_cell(Id id, const Variable& variable) const noexcept try {
    return checked_cell(id, variable);
} catch (...) {
    return this;
}

void State::refuse_unknown(Id id, const Variable& variable) const {
    static_cast<void>(checked_cell(id, variable));
    throw std::bad_alloc{};  // Nothing else fails once and then works.
}

void refuse_busy() {
    throw StaleHandle{"this world is in the middle of a step, or was moved from; inside a step, read the draft"};
}

void StepLink::refuse() const {
    if (draft != nullptr) refuse_busy();
    throw StaleHandle{
        "this query or random stream belongs to a step that has ended; ask the new step's draft for another"};
}

void dispose(DraftToken* token) noexcept { delete token; }
void dispose(StepLink* link) noexcept { delete link; }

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

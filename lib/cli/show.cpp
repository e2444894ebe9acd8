#include "console.hpp"
#include "reports.hpp"
#include "save/json_value.hpp"
#include "types/choice.hpp"

#include <yore/storage/show.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

namespace yore::cli {
namespace {

using detail::Access;
using detail::Column;

std::string entity_title(Id id) { return id == global ? "global" : detail::subject_for(id); }

void check_born(const OpenedSave& save, Id id) {
    const auto next = Access::state(save.line.world).next_id;
    if (id.number() < next) return;
    throw Error{fmt::format("{} has no entity {}: {}", save.name, id.number(),
                            next == 1 ? "none was ever spawned" : fmt::format("they run from 1 to {}", next - 1))};
}

struct HistoryRow {
    Turn turn;
    const Column* column;
    const std::string* cause;
    Value before;
    Value after;
    bool pruned = false;  ///< Only the value is left, of a change in `turn` or earlier.

    [[nodiscard]] bool of_life() const { return column->variable->slot == detail::entities_slot; }
    /// Within a turn, a spawn comes first and a death last.
    [[nodiscard]] int stage() const { return of_life() ? (after ? 0 : 2) : 1; }

    [[nodiscard]] std::string json() const {
        const auto* what = of_life() ? (after ? "spawned" : "destroyed") : (after ? "set" : "erased");
        auto text = fmt::format(R"({{"turn": {}, "cause": {}, "pruned": {}, "what": "{}")", turn,
                                detail::text_json(detail::text_of(cause)), pruned, what);
        if (!of_life()) text += ", " + variable_json(column->variable->name, column->type().tag);
        if (!of_life() && after) text += R"(, "value": )" + detail::value_json(after, before);
        return text + '}';
    }

    [[nodiscard]] std::string text() const {
        const auto what = of_life() ? std::string{after ? "spawned" : "destroyed"}
                                    : fmt::format("{} {}", printable(column->variable->name),
                                                  after ? "= " + value_text(after, before) : "erased");
        const auto why = pruned ? "(then or earlier)" : (cause != nullptr ? '(' + printable(*cause) + ')' : "");
        return fmt::format("turn {:<5} {}{}", turn, what, why.empty() ? "" : "  " + inked(Ink::dim, why));
    }
};

void add_history(const Column& column, Id id, std::vector<HistoryRow>& rows) {
    const auto first = rows.size();
    for (detail::Trail trail{nullptr, &column, id}; !trail.done(); trail.next()) {
        rows.push_back({trail.turn(), &column, trail.cause(), {}, {column.type(), trail.cell()}, trail.pruned()});
    }
    std::reverse(rows.begin() + static_cast<std::ptrdiff_t>(first), rows.end());
    for (auto i = first + 1; i < rows.size(); ++i) rows[i].before = rows[i - 1].after;
}

}  // namespace

std::string value_text(const Value& value, const Value& before) {
    return value && value.type()->holds_grid ? detail::value_json(value, before, "\n    ") : show(value);
}

std::string variable_json(std::string_view name, std::string_view tag) {
    return fmt::format(R"("name": {}, "type": {})", detail::text_json(name), detail::text_json(tag));
}

void print_entities(OpenedSave save, std::optional<Id> id, std::optional<Turn> turn, bool json) {
    auto& line = save.line;
    if (turn > line.tip) throw Error{fmt::format("{} has no turn {}: its last is {}", save.name, *turn, line.tip)};
    if (turn > line.world.turn()) line.seek(*turn);
    const World world = line.world.as_of(turn.value_or(line.world.turn()));
    if (id) check_born(save, *id);

    std::map<Id, std::vector<const Column*>> entities;
    for (const Id each : id ? std::vector{*id} : world.ids()) entities[each];
    std::vector<std::string> pruned;
    for (const Column* column : variables_of(world)) {
        if (column->has_gaps())
            pruned.push_back(json ? detail::text_json(column->variable->name) : column->variable->label());
        column->cells.each([&](std::uint32_t slot, const detail::Page&) {
            if (!id || *id == Id{slot}) entities[Id{slot}].push_back(column);
        });
    }
    if (json)
        std::cout << fmt::format(R"({{"turn": {}, "pruned": [{}], "entities": [)", world.turn(),
                                 fmt::join(pruned, ", "));
    for (const char* comma = ""; const auto& [each, columns] : entities) {
        std::vector<std::string> values;
        for (const Column* column : columns) {
            const Value value{column->type(), column->cells.find(each.number())};
            const auto& name = column->variable->name;
            values.push_back(json ? fmt::format(R"({{{}, "value": {}}})", variable_json(name, column->type().tag),
                                                detail::value_json(value))
                                  : fmt::format("  {} {} = {}\n", printable(name),
                                                inked(Ink::dim, '(' + printable(column->type().tag) + ')'),
                                                value_text(value)));
        }
        if (json) {
            std::cout << std::exchange(comma, ",") << "\n  "
                      << fmt::format(R"({{"id": {}, "alive": {}, "values": [{}]}})", each.number(), world.alive(each),
                                     fmt::join(values, ", "));
        } else {
            std::cout << fmt::format("{}{}\n{}", inked(Ink::bold, entity_title(each)),
                                     world.alive(each) ? "" : fmt::format(" is not alive at turn {}", world.turn()),
                                     fmt::join(values, ""));
        }
    }
    if (json) std::cout << "]}\n";
    if (json) return;
    if (entities.empty()) std::cout << fmt::format("There are no entities at turn {}.\n", world.turn());
    if (!pruned.empty())
        std::cout << fmt::format("Pruned at this turn, so values may be missing: {}\n", fmt::join(pruned, ", "));
}

void print_history(const OpenedSave& save, Id id, const std::optional<std::string>& name, bool json) {
    const World& world = save.line.world;
    check_born(save, id);
    std::vector<HistoryRow> rows;
    std::vector<std::string> names;
    if (!name) add_history(Access::state(world).entities(), id, rows);
    for (const Column* column : variables_of(world)) {
        names.push_back(column->variable->name);
        if (!name || *name == names.back()) add_history(*column, id, rows);
    }
    if (name && std::ranges::count(names, *name) == 0) throw Error{detail::unknown_choice("variable", *name, names)};
    std::ranges::stable_sort(rows, {}, [](const HistoryRow& row) { return std::pair{row.turn, row.stage()}; });
    if (!json) {
        if (rows.empty()) std::cout << "No changes of " << entity_title(id) << " are kept.\n";
        for (const auto& row : rows) std::cout << row.text() << '\n';
        return;
    }
    std::cout << fmt::format(R"({{"id": {}, "changes": [)", id.number());
    for (const char* comma = ""; const auto& row : rows) std::cout << std::exchange(comma, ",") << "\n  " << row.json();
    std::cout << "]}\n";
}

}  // namespace yore::cli

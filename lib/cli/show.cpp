#include "console.hpp"
#include "reports.hpp"
#include "wording.hpp"

#include "save/json/value.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

namespace yore::cli {
namespace {

using detail::Column;

struct Listing {
    World world;
    /// Each entity that is listed, with the variables that it has, by name.
    std::map<Id, std::vector<const Column*>> entities;
    std::vector<const detail::Variable*> pruned;
};

Listing listing_of(World world, std::optional<Id> id) {
    Listing listing{std::move(world)};
    for (const Id each : id ? std::vector{*id} : listing.world.ids()) listing.entities[each];
    for (const Column* column : variables_of(listing.world)) {
        if (column->has_gaps()) listing.pruned.push_back(column->variable);
        column->cells.each([&](std::uint32_t entity, const void*) {
            if (!id || *id == Id{entity}) listing.entities[Id{entity}].push_back(column);
        });
    }
    return listing;
}

Value value_at(const Column& column, Id id) { return {column.type(), column.cells.find(id.number())}; }

void print_listing_json(const Listing& listing) {
    std::vector<std::string> pruned;
    pruned.reserve(listing.pruned.size());
    for (const auto* variable : listing.pruned) pruned.push_back(detail::text_json(variable->name));
    std::cout << fmt::format(R"({{"turn": {}, "pruned": [{}], "entities": [)", listing.world.turn(),
                             fmt::join(pruned, ", "));
    for (const char* comma = ""; const auto& [id, columns] : listing.entities) {
        std::vector<std::string> values;
        for (const Column* column : columns) {
            values.push_back(fmt::format(R"({{{}, "value": {}}})",
                                         variable_json(column->variable->name, column->type().tag),
                                         detail::value_json(value_at(*column, id))));
        }
        std::cout << std::exchange(comma, ",") << "\n  "
                  << fmt::format(R"({{"id": {}, "alive": {}, "values": [{}]}})", id.number(), listing.world.alive(id),
                                 fmt::join(values, ", "));
    }
    std::cout << "]}\n";
}

void print_listing(const Listing& listing) {
    const Turn turn = listing.world.turn();
    for (const auto& [id, columns] : listing.entities) {
        std::cout << inked(Ink::bold, entity_title(id))
                  << (listing.world.alive(id) ? "\n" : fmt::format(" is not alive at turn {}\n", turn));
        for (const Column* column : columns) {
            std::cout << fmt::format("  {} {} = {}\n", printable(column->variable->name),
                                     inked(Ink::dim, '(' + printable(column->type().tag) + ')'),
                                     value_text(value_at(*column, id)));
        }
    }
    if (listing.entities.empty()) std::cout << fmt::format("There are no entities at turn {}.\n", turn);
    if (listing.pruned.empty()) return;
    std::cout << "Pruned at this turn, so values may be missing";
    for (const char* joint = ": "; const auto* variable : listing.pruned)
        std::cout << std::exchange(joint, ", ") << variable->label();
    std::cout << '\n';
}

}  // namespace

void print_entities(OpenedSave save, std::optional<Id> id, std::optional<Turn> turn, bool json) {
    auto& line = save.line;
    if (turn > line.tip) throw Error{fmt::format("{} has no turn {}: its last is {}", save.name, *turn, line.tip)};
    if (turn > line.world.turn()) line.seek(*turn);
    if (id) check_born(save, *id);
    const auto listing = listing_of(line.world.as_of(turn.value_or(line.world.turn())), id);
    json ? print_listing_json(listing) : print_listing(listing);
}

}  // namespace yore::cli

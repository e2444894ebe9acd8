#include "io/console.hpp"
#include "reports/reports.hpp"
#include "reports/wording.hpp"

#include <yore/tools/facts.hpp>
#include <yore/tools/values.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {
namespace {

struct Listing {
    World world;
    /// Each entity that is listed, with the variables that it has, by name.
    std::map<Id, std::vector<AnyVar>> entities;
    std::vector<AnyVar> pruned;
};

Listing listing_of(World world, std::optional<Id> id) {
    Listing listing{std::move(world)};
    for (const Id each : id ? std::vector{*id} : listing.world.ids()) listing.entities[each];
    for (const AnyVar var : variables_of(listing.world)) {
        if (!facts_of(listing.world, var).known_from) listing.pruned.push_back(var);
        var.each(listing.world, [&](Id owner, const Value& /*value*/) {
            if (!id || *id == owner) listing.entities[owner].push_back(var);
        });
    }
    return listing;
}

JsonObject listing_json(const Listing& listing) {
    JsonArray pruned;
    for (const AnyVar var : listing.pruned) pruned.add(exact_json(var.name()));
    JsonArray entities{one_per_line};
    for (const auto& [id, vars] : listing.entities) {
        JsonArray values;
        for (const AnyVar var : vars)
            values.add(with_variable(JsonObject{}, var).add("value", json_of(var.get(listing.world, id))));
        entities.add(JsonObject{}.add("id", id.number()).add("alive", listing.world.alive(id)).add("values", values));
    }
    JsonObject report;
    report.add("turn", listing.world.turn()).add("pruned", pruned).add("entities", entities);
    return report;
}

void print_listing(const Listing& listing) {
    const Turn turn = listing.world.turn();
    for (const auto& [id, vars] : listing.entities) {
        std::cout << inked(Ink::bold, entity_title(id))
                  << (listing.world.alive(id) ? "\n" : fmt::format(" is not alive at turn {}\n", turn));
        for (const AnyVar var : vars) {
            std::cout << fmt::format("  {} {} = {}\n", printable(var.name()),
                                     inked(Ink::dim, '(' + printable(var.type().tag()) + ')'),
                                     value_text(var.get(listing.world, id)));
        }
    }
    if (listing.entities.empty()) std::cout << fmt::format("There are no entities at turn {}.\n", turn);
    if (!listing.pruned.empty())
        std::cout << "Pruned at this turn, so values may be missing: " << labels_of(listing.pruned) << '\n';
}

}  // namespace

void print_entities(SaveFile save, std::optional<Id> id, std::optional<Turn> turn, bool json) {
    const World newest = turn > save.world().turn() ? save.world_at(*turn) : save.world();
    if (id) check_spawned(save.facts().name, newest, *id);
    const auto listing = listing_of(newest.as_of(turn.value_or(newest.turn())), id);
    if (!json) return print_listing(listing);
    std::cout << listing_json(listing) << '\n';
}

}  // namespace yore::cli

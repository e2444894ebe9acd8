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

/// Entity by entity, since the whole would take more memory than the world.
void print_listing_json(const Listing& listing) {
    JsonArray pruned;
    for (const AnyVar var : listing.pruned) pruned.add(exact_json(var.name()));
    const auto frame =
        JsonObject{}.add("turn", listing.world.turn()).add("pruned", pruned).add("entities", JsonArray{}).str();
    const auto inside_list = frame.rfind(']');
    std::cout << frame.substr(0, inside_list);
    for (const char* comma = ""; const auto& [id, vars] : listing.entities) {
        JsonArray values;
        for (const AnyVar var : vars)
            values.add(with_variable(JsonObject{}, var).add("value", json_of(var.get(listing.world, id))));
        std::cout << std::exchange(comma, ",") << one_per_line.after_comma
                  << JsonObject{}.add("id", id.number()).add("alive", listing.world.alive(id)).add("values", values);
    }
    std::cout << frame.substr(inside_list) << '\n';
}

void print_listing(const Listing& listing) {
    const Turn turn = listing.world.turn();
    for (const auto& [id, vars] : listing.entities) {
        std::cout << styled(TextStyle::bold, entity_title(id))
                  << (listing.world.alive(id) ? "\n" : fmt::format(" is not alive at turn {}\n", turn));
        for (const AnyVar var : vars) {
            std::cout << fmt::format("  {} {} = {}\n", printable(var.name()),
                                     styled(TextStyle::dim, '(' + printable(var.type().tag()) + ')'),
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
    json ? print_listing_json(listing) : print_listing(listing);
}

}  // namespace yore::cli

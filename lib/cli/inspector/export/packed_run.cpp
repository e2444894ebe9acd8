#include "inspector/export/packed_run.hpp"

#include <yore/tools/facts.hpp>
#include <yore/world/schema.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::cli {
namespace {

/// Browsers hold no text of more than about 2^29 characters.
constexpr std::size_t largest_page = 500'000'000;

/// Parts refer to their types by number, since a type may hold itself.
JsonArray types_json(TypeNumbering& types) {
    JsonArray described{compact};
    for (std::size_t number = 0; number < types.items().size(); ++number) {
        const AnyType type = types.items()[number];
        JsonArray parts{compact};
        for (const auto& part : type.parts())
            parts.add(JsonObject{compact}.add("name", part.name).add("type", types.number(part.type)));
        described.add(JsonObject{compact}
                          .add("kind", type.is_point() ? "point" : name_of(type.kind()))
                          .add("tag", type.tag())
                          .add("length", type.length())
                          .add("isLocation", type.is_location())
                          .add("holdsGrid", type.holds_grid())
                          .add("parts", parts));
    }
    return described;
}

/// `world` is at the last turn. Who lived when is the first variable.
JsonObject packed_turns(const World& world, const SaveFacts& facts, Turn first) {
    SharedTables tables;
    JsonArray logs{compact};
    logs.add(packed_log(world, AnyVar::alive(), first, tables));
    for (const AnyVar var : variables_of(world)) logs.add(packed_log(world, var, first, tables));
    std::vector<std::uint32_t> ids{tables.ids.begin(), tables.ids.end()};
    std::ranges::sort(ids);

    JsonObject run{compact};
    run.add("first", first)
        .add("file", std::filesystem::path{facts.name}.filename().string())
        .add("fileBytes", facts.size)
        .add("game", world.schema().game())
        .add("version", world.schema().version())
        .add("torn", facts.torn && first == 0)
        .add("seed", std::to_string(world.seed()))
        .add("tip", world.turn())
        .add("horizon", facts_of(world).entities_known_from)
        .add("ids", packed_numbers(ids))
        .add("causes", JsonArray::of(tables.causes.items(), compact))
        .add("types", types_json(tables.types))
        .add("variables", logs);
    return run;
}

}  // namespace

JsonObject packed_run(SaveFile& save) {
    JsonObject run = packed_turns(save.world_at(save.latest()), save.facts(), 0);
    run.add("cursor", save.world().turn())
        .add("barrier", save.barrier())
        .add("rests", JsonArray::of(save.rests(), compact));
    return run;
}

JsonObject packed_run(const SaveFollower& save, Turn first) {
    const std::vector<Turn> rests{save.rests().lower_bound(first), save.rests().end()};
    JsonObject run = packed_turns(save.world(), save.facts(), first);
    run.add("cursor", save.cursor()).add("barrier", save.barrier()).add("rests", JsonArray::of(rests, compact));
    return run;
}

void check_page_size(std::size_t size, std::string_view name) {
    if (size <= largest_page) return;
    throw Error{fmt::format("{} would make a page of {} MB, and browsers open at most {}; see \"yore prune\"", name,
                            size / 1'000'000, largest_page / 1'000'000)};
}

}  // namespace yore::cli

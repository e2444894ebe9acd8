#include "inspector/export/page.hpp"

#include "inspector/export/packed_log.hpp"

#include <yore/tools/facts.hpp>
#include <yore/tools/save_file.hpp>
#include <yore/world/schema.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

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
                          .add("holdsGrid", type.holds_grid())
                          .add("parts", parts));
    }
    return described;
}

/// Who lived when is the first variable.
JsonObject page_data(SaveFile& save) {
    const World world = save.world_at(save.latest());
    SharedTables tables;
    JsonArray logs{compact};
    logs.add(packed_log(world, AnyVar::alive(), tables));
    for (const AnyVar var : variables_of(world)) logs.add(packed_log(world, var, tables));

    JsonObject data{compact};
    data.add("file", std::filesystem::path{save.facts().name}.filename().string())
        .add("fileBytes", save.facts().size)
        .add("game", world.schema().game())
        .add("version", world.schema().version())
        .add("torn", save.facts().torn)
        .add("seed", std::to_string(world.seed()))
        .add("cursor", save.world().turn())
        .add("tip", save.latest())
        .add("horizon", facts_of(world).entities_known_from)
        .add("barrier", save.barrier())
        .add("rests", JsonArray::of(save.rests(), compact))
        .add("ids", packed_numbers(tables.ids.items()))
        .add("causes", JsonArray::of(tables.causes.items(), compact))
        .add("types", types_json(tables.types))
        .add("variables", logs);
    return data;
}

}  // namespace

std::string inspector_page(SaveFile save) {
    // With no "<" in it, nothing from the save can end its element.
    const auto json = boost::algorithm::replace_all_copy(page_data(save).str(), "<", "\\u003c");
    if (json.size() > largest_page) {
        throw Error{fmt::format("{} would make a page of {} MB, and browsers open at most {}; see \"yore prune\"",
                                save.facts().name, json.size() / 1'000'000, largest_page / 1'000'000)};
    }
    return fmt::format("{}{}{}", page_before_save, json, page_after_save);
}

}  // namespace yore::cli

#include "io/console.hpp"
#include "reports/reports.hpp"
#include "reports/wording.hpp"

#include <yore/tools/changes.hpp>
#include <yore/tools/facts.hpp>
#include <yore/tools/values.hpp>
#include <yore/types/text.hpp>
#include <yore/world/schema.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {
namespace {

/// What its values take, past and present, before compression.
std::size_t value_bytes(const World& world, AnyVar var) {
    std::size_t total = 0;
    each_change(world, var, [&](const AnyChange& change) {
        if (change.after) total += saved_bytes_of(change.after, change.before).size();
    });
    return total;
}

/// A world that was saved from a pruned past has none.
std::optional<std::string> hash_text(const World& world) try {
    return fmt::format("{:016x}", world.hash());
} catch (const Pruned&) {
    return std::nullopt;
}

const char* kind_text(const SaveFacts& file) { return file.is_autosave ? "autosave" : "plain"; }

const char* rule_text(const World& world, AnyVar link) {
    return on_destroy_name(link.on_destroy(world.schema()).value());
}

JsonObject info_json(const SaveFile& save) {
    const SaveFacts& file = save.facts();
    const World world = save.world();
    JsonArray variables{one_per_line};
    for (const AnyVar var : variables_of(world)) {
        const VarFacts held = facts_of(world, var);
        variables.add(with_variable(JsonObject{}, var)
                          .add("structure", exact_json(var.type().structure()))
                          .add("values", held.values)
                          .add("changes", held.changes)
                          .add("bytes", value_bytes(world, var)));
    }
    JsonArray links{one_per_line};
    for (const AnyVar var : links_of(world))
        links.add(with_variable(JsonObject{}, var).add("on_destroy", rule_text(world, var)));
    return JsonObject{}
        .add("format", file.format)
        .add("kind", kind_text(file))
        .add("torn", file.torn)
        .add("bytes", file.size)
        .add("game", exact_json(world.schema().game()))
        .add("version", world.schema().version())
        .add("seed", json_of(Value::of(world.seed())))
        .add("hash", hash_text(world))
        .add("turn", world.turn())
        .add("first_turn", facts_of(world).whole_from)
        .add("last_turn", save.latest())
        .add("rests", JsonArray::of(save.rests()))
        .add("barrier", save.barrier())
        .add("entities", world.size())
        .add("links", links)
        .add("variables", variables);
}

void print_variables(const World& world) {
    const auto vars = variables_of(world);
    if (vars.empty()) return;
    constexpr const char* layout = "{:>9} {:>9} {:>10}  {}";
    std::cout << '\n' << styled(TextStyle::bold, fmt::format(layout, "values", "changes", "bytes", "variable")) << '\n';
    for (const AnyVar var : vars) {
        const VarFacts held = facts_of(world, var);
        std::cout << fmt::format(layout, held.values, held.changes, value_bytes(world, var), var.label()) << '\n';
    }
}

}  // namespace

void print_info(const SaveFile& save, bool json) {
    if (json) {
        std::cout << info_json(save) << '\n';
        return;
    }
    const SaveFacts& file = save.facts();
    const World world = save.world();
    const auto row = [](std::string_view label, const auto& text) {
        std::cout << fmt::format("{:10}{}\n", label, text);
    };
    const auto& game = world.schema().game();
    const auto& rests = save.rests();
    row("file", fmt::format("{}, format {}, {} bytes{}", kind_text(file), file.format, file.size,
                            file.torn ? ", with a torn tail" : ""));
    row("game", fmt::format("{}, schema version {}", game.empty() ? "unnamed" : quote(game), world.schema().version()));
    row("turn", world.turn());
    row("history", fmt::format("whole from turn {}", facts_of(world).whole_from));
    if (save.latest() != world.turn())
        row("ahead", counted(save.latest() - world.turn(), "undone turn", "undone turns"));
    if (!rests.empty()) row("rests", fmt::format("{}, the latest at turn {}", rests.size(), rests.back()));
    if (save.barrier()) row("barrier", fmt::format("at turn {}", *save.barrier()));
    row("entities", world.size());
    row("seed", world.seed());
    row("hash", hash_text(world).value_or("unknown, since present values were pruned"));
    for (const AnyVar var : links_of(world)) row("link", fmt::format("{}, {}", var.label(), rule_text(world, var)));
    print_variables(world);
}

}  // namespace yore::cli

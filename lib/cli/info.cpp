#include "console.hpp"
#include "reports.hpp"
#include "wording.hpp"

#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

namespace yore::cli {
namespace {

using detail::Column;

/// What its values take, past and present, before compression.
std::size_t value_bytes(const Column& column) {
    std::size_t total = 0;
    detail::Out out;
    const auto add = [&](const void* cell, const void* before) {
        const auto layout = column.type().layout;
        out.clear();
        if (cell != nullptr) encode(out, column.type(), value_in(layout, cell), value_in(layout, before));
        total += out.size();
    };
    column.first_values().each([&](std::uint32_t, const void* cell) { add(cell, nullptr); });
    column.edits(column.log.marks.begin(), [&](const detail::Edit& edit) { add(edit.after, edit.before); });
    return total;
}

/// A world that was saved from a pruned past has none.
std::optional<std::string> hash_text(const World& world) try {
    return fmt::format("{:016x}", world.hash());
} catch (const Pruned&) {
    return std::nullopt;
}

const char* kind_text(const OpenedSave& save) { return save.kind == detail::SaveKind::plain ? "plain" : "autosave"; }

void print_info_json(const OpenedSave& save) {
    const auto& line = save.line;
    const World& world = line.world;
    std::vector<std::string> variables;
    for (const Column* column : variables_of(world)) {
        variables.push_back(fmt::format(
            "\n  "
            R"({{{}, "structure": {}, "values": {}, "changes": {}, "bytes": {}}})",
            variable_json(column->variable->name, column->type().tag), detail::text_json(structure(column->type())),
            column->cells.count(), changes_in(*column), value_bytes(*column)));
    }
    const auto hash = hash_text(world);
    std::cout << fmt::format(
        R"({{"format": {}, "kind": "{}", "torn": {}, "bytes": {}, "game": {}, "version": {}, "seed": {}, "hash": {}, )"
        R"("turn": {}, "first_turn": {}, "last_turn": {}, "rests": [{}], "barrier": {}, "entities": {}, )"
        R"("variables": [{}]}})"
        "\n",
        save.format, kind_text(save), save.torn, save.bytes, detail::text_json(world.schema().game()),
        world.schema().version(), detail::whole_json(world.seed()), hash ? quote(*hash) : "null", world.turn(),
        detail::earliest_whole(world), line.tip, fmt::join(line.rests, ", "),
        line.barrier ? std::to_string(*line.barrier) : "null", world.size(), fmt::join(variables, ","));
}

}  // namespace

void print_info(const OpenedSave& save, bool json) {
    if (json) return print_info_json(save);
    const auto& line = save.line;
    const World& world = line.world;
    const auto row = [](std::string_view label, const auto& text) {
        std::cout << fmt::format("{:10}{}\n", label, text);
    };
    const auto& game = world.schema().game();
    row("file", fmt::format("{}, format {}, {} bytes{}", kind_text(save), save.format, save.bytes,
                            save.torn ? ", with a torn tail" : ""));
    row("game", fmt::format("{}, schema version {}", game.empty() ? "unnamed" : quote(game), world.schema().version()));
    row("turn", world.turn());
    row("history", fmt::format("whole from turn {}", detail::earliest_whole(world)));
    if (line.tip != world.turn()) row("ahead", counted(line.tip - world.turn(), "undone turn", "undone turns"));
    if (!line.rests.empty())
        row("rests", fmt::format("{}, the latest at turn {}", line.rests.size(), line.rests.back()));
    if (line.barrier) row("barrier", fmt::format("at turn {}", *line.barrier));
    row("entities", world.size());
    row("seed", world.seed());
    row("hash", hash_text(world).value_or("unknown, since present values were pruned"));
    const auto columns = variables_of(world);
    if (columns.empty()) return;
    constexpr const char* layout = "{:>9} {:>9} {:>10}  {}";
    std::cout << '\n' << inked(Ink::bold, fmt::format(layout, "values", "changes", "bytes", "variable")) << '\n';
    for (const Column* column : columns) {
        std::cout << fmt::format(layout, column->cells.count(), changes_in(*column), value_bytes(*column),
                                 column->variable->label())
                  << '\n';
    }
}

}  // namespace yore::cli

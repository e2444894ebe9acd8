// A replay's commands in the type that the game has now.

#include "save/loading/column_builder.hpp"
#include "save/loading/migrator.hpp"
#include "timeline/replay_record.hpp"
#include "world/conversion.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// The commands as the schema's migrations from that version leave them.
std::vector<Value> migrated(std::vector<Value> commands, const Schema& schema, int version) {
    if (version == schema.version()) return commands;
    // Each is a present value of its own, so that none can be cut off as history.
    std::map<const Variable*, ColumnBuilder> columns;
    for (std::uint32_t i = 0; i < commands.size(); ++i) {
        const Variable& variable = saved_variable(command_name, *commands[i].type());
        columns.try_emplace(&variable, variable, 0).first->second.start_with(i, commands[i]);
    }
    for (auto& column : columns) {
        Migrator migrator{World{}};
        migrator.add(std::move(column.second).finish());
        migrator.run_without_edits(version, schema);
        for (const auto& now : migrator.columns(command_name))
            now->first_values().each([&](std::uint32_t i, const void* cell) { commands[i] = {now->type(), cell}; });
    }
    return commands;
}

std::vector<Value> converted(std::vector<Value> commands, const Type& type) {
    std::map<const Type*, Conversion> conversions;
    for (std::size_t i = 0; i < commands.size(); ++i) {
        const Type& given = *commands[i].type();
        try {
            commands[i] = conversions.try_emplace(&given, given, type).first->second(commands[i].cell());
        } catch (const UnreadableSave& error) {
            throw Error{
                fmt::format("turn {} of the replay has a command that this game cannot take: {}", i + 2, error.what())};
        }
    }
    return commands;
}

}  // namespace

std::vector<Value> UntypedGame::commands(const Replay& replay) const {
    if (replay.game != schema.game())
        throw Error{fmt::format("the replay is of the game {}, not of {}", quote(replay.game), quote(schema.game()))};
    if (replay.rules_version != rules_version) {
        throw Error{
            fmt::format("the replay was recorded under rules version {}, and this build plays version {}; "
                        "use a build with the same rules",
                        replay.rules_version, rules_version)};
    }
    if (replay.turns.empty()) throw Error{"a replay needs at least its first turn"};
    std::vector<Value> given;
    for (std::size_t i = 1; i < replay.turns.size(); ++i) {
        if (!replay.turns[i].command) throw Error{fmt::format("turn {} of the replay has no command", i + 1)};
        given.push_back(replay.turns[i].command);
    }
    // One that does not say what schema version it had is taken to have the newest from which its commands fit.
    for (int version = std::clamp(replay.schema_version.value_or(schema.version()), 0, schema.version());; --version) {
        try {
            return converted(migrated(given, schema, version), *command.type);
        } catch (const Error&) {
            if (replay.schema_version || version == 0) throw;
        }
    }
}

}  // namespace yore::detail

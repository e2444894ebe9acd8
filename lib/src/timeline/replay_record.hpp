#pragma once

// What a `Game` writes on `global`, besides each turn's command.

#include "save/loading/hash_offsets.hpp"
#include "world/access.hpp"

#include <yore/timeline/game.hpp>

namespace yore::detail {

/// Of the world as each turn ends, with that turn's command and the hash before it, so that it vouches for all turns.
[[nodiscard]] inline Var<std::uint64_t> recorded_hash() { return "replay.hash"; }
[[nodiscard]] inline Var<int> recorded_rules() { return "replay.rules_version"; }

/// An input's variable has this before its name.
inline constexpr std::string_view input_prefix = "replay.input.";

inline constexpr Keep::Rule whole_record{.only_global = true};

/// The game's schema, which also declares the record and says how much of it saves keep.
[[nodiscard]] Schema recording_schema(const UntypedGame& game);

/// `keep`, but sparing the record, unless that schema lets it go.
[[nodiscard]] Keep keeping_record(Keep keep, const Schema& schema);

/// `keep`, but sparing a record that is still whole. It is for a world that lacks its game's schema, which would say
/// so.
[[nodiscard]] Keep keeping_whole_record(Keep keep, const View& world);

/// The same inputs in the game's own types. Throws `Error` for one that the game does not take.
[[nodiscard]] Inputs inputs_to_record(const UntypedGame& game, Inputs inputs);

/// Begins a turn.
void write_inputs(const UntypedGame& game, Draft& next, const Inputs& inputs);

/// Whether turn 1 was a game's setup.
[[nodiscard]] bool is_set_up(const View& world);

/// The `Replay::version` in which a world is being recorded, which never changes during a run. From 2 on it is in the
/// cause of the rules version, where no hash covers it.
[[nodiscard]] int record_version(const View& world);

/// Why a record of that version cannot be checked.
[[nodiscard]] std::string newer_record(int version);

/// Plays one command and records it.
void play_turn(const UntypedGame& game, Draft& next, const Value& command, const Inputs& inputs,
               std::uint64_t hash_offset = 0);

/// The world under the game's schema. `name` is what messages call it.
[[nodiscard]] World under_schema_of(const UntypedGame& game, World world, std::string_view name);

}  // namespace yore::detail

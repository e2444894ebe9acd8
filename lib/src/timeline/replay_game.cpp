#include "save/loading/loading.hpp"
#include "storage/codec/codec.hpp"
#include "timeline/replay_record.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace yore::detail {
namespace {

constexpr std::string_view record_cause = "replay";
constexpr std::string_view versioned_cause = "replay, version ";

/// O(inputs), unlike making the schema to compare it.
bool has_schema_of(const UntypedGame& game, const World& world) {
    const Schema& schema = world.schema();
    return schema.find(game.command) != nullptr && schema.find(recorded_hash().variable()) != nullptr &&
           schema.version() == game.schema.version() && schema.game() == game.schema.game() &&
           std::ranges::all_of(game.inputs,
                               [&](const AnyInput& input) { return schema.find(input.variable()) != nullptr; });
}

/// The one place where a game hashes a turn.
std::uint64_t hash_of_turn(const View& world, int record_version) {
    return hash_of(world, record_version == 1 ? HashVersion::every_cell : HashVersion::summed_grids);
}

/// Ends a turn. The setup has no command.
void record_turn(const UntypedGame& game, Draft& next, const Value& command, int version, std::uint64_t hash_offset) {
    if (next.get(global, recorded_rules()) != game.rules_version) {
        next.because(version > 1 ? fmt::format("{}{}", versioned_cause, version) : std::string{record_cause});
        next.set(global, recorded_rules(), game.rules_version);
    }
    next.because(record_cause);
    if (command) Access::write(next, global, game.command, command.cell());
    if (hash_offset != 0) {
        next.set(global, recorded_hash_offset(), hash_offset);
        next.erase(global, recorded_hash_offset());
    }
    next.set(global, recorded_hash(), hash_of_turn(next, version) + hash_offset);
}

void set_up(const UntypedGame& game, Draft& next, const Inputs& inputs, int version) {
    write_inputs(game, next, inputs);
    if (game.setup) game.setup(next);
    if (next.cancelled()) throw Error{"a game's setup cannot be cancelled"};
    record_turn(game, next, {}, version, 0);
}

}  // namespace

Schema recording_schema(const UntypedGame& game) {
    std::vector record{&game.command, &recorded_hash().variable(), &recorded_hash_offset().variable(),
                       &recorded_rules().variable()};
    for (const AnyInput& input : game.inputs) {
        if (std::ranges::count(game.inputs, input.name(), &AnyInput::name) > 1)
            throw Error{fmt::format("this game has two inputs that are called {}", quote(input.name()))};
        record.push_back(&input.variable());
    }
    Schema schema = game.schema;
    for (const Variable* variable : record) {
        if (!variable->type->savable) {
            throw Error{fmt::format("a game's {} must be savable, and {} is not; see YORE_STRUCT and YORE_ENUM",
                                    variable == &game.command ? "commands" : "inputs", printable(variable->type->tag))};
        }
        schema.keep(*variable, game.keep_replay ? std::optional{whole_record} : std::nullopt);
    }
    return schema;
}

bool is_set_up(const View& world) {
    const Column* rules = Access::state(world).column(recorded_rules().variable());
    return world.turn() > 0 && rules != nullptr && !rules->empty();
}

int record_version(const View& world) {
    const auto changes = world[global].changes(recorded_rules());
    // A record that has lost its start gives no replay, so any version will do.
    if (changes.empty()) return Replay::newest_version;
    const auto change = *changes.begin();
    if (change.pruned) return Replay::newest_version;
    int version = 1;
    if (change.cause.starts_with(versioned_cause))
        std::from_chars(change.cause.data() + versioned_cause.size(), change.cause.data() + change.cause.size(),
                        version);
    return version;
}

void play_turn(const UntypedGame& game, Draft& next, const Value& command, const Inputs& inputs,
               std::uint64_t hash_offset) {
    if (next.turn() == 1) throw Error{"this world has not been set up; begin with start, timeline or open"};
    const int version = record_version(next);
    write_inputs(game, next, inputs);
    game.play(next, command);
    if (!next.cancelled()) record_turn(game, next, command, version, hash_offset);
}

World under_schema_of(const UntypedGame& game, World world, std::string_view name) {
    if (has_schema_of(game, world)) return world;
    return meet_schema({.world = std::move(world)}, std::make_shared<const Schema>(recording_schema(game)), name).world;
}

World UntypedGame::start(std::uint64_t seed, const Inputs& given, int record_version) const {
    World world =
        World{recording_schema(*this), seed}.step([&](Draft& next) { set_up(*this, next, given, record_version); });
    Access::own(world).barrier = 1;
    return world;
}

World UntypedGame::after(World world, const Value& chosen, const Inputs& given) const {
    return under_schema_of(*this, std::move(world), "the world").step([&](Draft& next) {
        play_turn(*this, next, chosen, given);
    });
}

bool UntypedGame::step(Timeline& line, const Value& chosen, const Inputs& given) const {
    if (!has_schema_of(*this, line.world()) && !line.meet(recording_schema(*this))) return false;
    return line.step([&](Draft& next) { play_turn(*this, next, chosen, given); });
}

Timeline UntypedGame::timeline(const std::filesystem::path* path, TimelineOptions options, const Inputs& given) const {
    if (options.schema) throw Error{"a game's timeline has the game's schema; set it there, not in the options"};
    options.schema = recording_schema(*this);
    Timeline line =
        path != nullptr ? Timeline::open(*path, options) : Timeline{World{{}, options.seed.value_or(0)}, options};
    if (line.world().turn() > 0) return line;
    // A save with no barrier may have been undone past its setup, and still have all its turns ahead.
    if (line.redo() && !is_set_up(line.world())) line.undo();
    if (line.world().turn() == 0) line.step([&](Draft& next) { set_up(*this, next, given, Replay::newest_version); });
    line.barrier();
    return line;
}

}  // namespace yore::detail

#include "timeline/replay_record.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

std::array<const Variable*, 3> recorded_variables(const Referee& game) {
    return {&game.command, &recorded_hash().variable(), &recorded_rules().variable()};
}

constexpr Keep::Rule whole_record{.only_global = true};

/// The game's schema, which also declares the record and says how much of it saves keep.
Schema recording_schema(const Referee& game) {
    if (!game.command.type->savable) {
        throw Error{fmt::format("a game's commands must be savable, and {} is not; see YORE_STRUCT and YORE_ENUM",
                                printable(game.command.type->tag))};
    }
    Schema schema = game.schema;
    for (const Variable* variable : recorded_variables(game))
        schema.keep(*variable, game.keep_replay ? std::optional{whole_record} : std::nullopt);
    return schema;
}

}  // namespace

void Referee::take_turn(Draft& next, const Value& given) const {
    if (given && next.turn() == 1) throw Error{"this world has not been set up; begin with start, timeline or open"};
    if (given) {
        play(next, given);
    } else if (setup) {
        setup(next);
    }
    if (next.cancelled()) {
        if (given) return;
        throw Error{"a game's setup cannot be cancelled"};
    }
    next.because("replay");
    if (next.get(global, recorded_rules()) != rules_version) next.set(global, recorded_rules(), rules_version);
    if (given) Access::write(next, global, command, given.cell());
    next.set(global, recorded_hash(), next.hash());
}

World Referee::start(std::uint64_t seed) const {
    return World{recording_schema(*this), seed}.step([&](Draft& next) { take_turn(next, {}); });
}

Timeline Referee::timeline(const std::filesystem::path* path, TimelineOptions options) const {
    if (options.schema) throw Error{"a game's timeline has the game's schema; set it there, not in the options"};
    options.schema = recording_schema(*this);
    if (keep_replay) {
        for (const Variable* variable : recorded_variables(*this))
            options.keep = options.keep.except(*variable, whole_record);
    }
    Timeline line =
        path != nullptr ? Timeline::open(*path, options) : Timeline{World{{}, options.seed.value_or(0)}, options};
    if (line.world().turn() == 0) line.step([&](Draft& next) { take_turn(next, {}); });
    if (line.world().turn() == 1 && line.earliest() == 0) line.barrier();
    return line;
}

}  // namespace yore::detail

#include "timeline/divergences.hpp"
#include "timeline/replay_record.hpp"

#include <yore/storage/show.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <ostream>

namespace yore {
namespace detail {
namespace {

constexpr std::size_t most_divergences_told = 10;

/// Adds how the turn that was just played differs from that turn of the save.
void hold_to_save(ReplayCheck& check, const World& save) {
    if (save.turn() < check.world.turn()) {
        check.message += fmt::format("; the save ends before it, at turn {}", save.turn());
        return;
    }
    const World saved = save.as_of(check.world.turn());
    check.divergences = divergences(saved, check.world);
    for (std::size_t i = 0; i < std::min(check.divergences.size(), most_divergences_told); ++i)
        check.message += "\n  " + told(check.divergences[i], "in the save", "when played again");
    if (check.divergences.size() > most_divergences_told)
        check.message += fmt::format("\n  and {} more", check.divergences.size() - most_divergences_told);
    if (!check.divergences.empty()) return;
    check.message += saved.get(global, recorded_hash()) == check.world.get(global, recorded_hash())
                         ? "; the save agrees with the game, so the replay's hash is what is wrong"
                         : "; every value agrees with the save, but the seed, the random draws or the ids used do not";
}

/// The hashes that a save still has, of the first `turns`.
std::vector<std::optional<std::uint64_t>> saved_hashes(const World& save, std::size_t turns) {
    if (!save.has(global, recorded_hash())) throw Error{"the save cannot be held to a replay: no yore::Game made it"};
    std::vector<std::optional<std::uint64_t>> hashes(turns);
    for (const auto& change : save[global].changes(recorded_hash())) {
        // A value whose change was pruned has no sure turn, unless it is the present one.
        const Turn turn = change.value == save.get(global, recorded_hash()) ? save.turn() : change.turn;
        if (change.pruned && turn != save.turn()) continue;
        if (turn >= 1 && turn <= std::ssize(hashes)) hashes[static_cast<std::size_t>(turn - 1)] = change.value;
    }
    return hashes;
}

/// What makes a turn that is played with `command` hash as it did when it was recorded.
std::uint64_t hash_offset_for(const Replay& replay, Turn turn, const Variable& variable, const Value& command) {
    const auto noted = replay.hash_offsets.find(turn);
    const std::uint64_t offset = noted != replay.hash_offsets.end() ? noted->second : 0;
    const Value& recorded = replay.turns[static_cast<std::size_t>(turn - 1)].command;
    if (recorded.type() == command.type()) return offset;
    return offset + share_of_hash(saved_variable(variable.name, *recorded.type()), recorded.cell()) -
           share_of_hash(variable, command.cell());
}

}  // namespace

ReplayCheck UntypedGame::check(const Replay& replay, const World* save) const {
    const auto given = commands(replay);
    if (replay.version > Replay::newest_version)
        throw Error{"the replay cannot be checked: " + newer_record(replay.version)};
    std::vector<std::optional<std::uint64_t>> saved(replay.turns.size());
    if (save != nullptr) saved = saved_hashes(*save, saved.size());
    ReplayCheck found{.world = start(replay.seed, replay.inputs_at(1), replay.version)};
    const auto differs = [&](Turn turn, std::string_view how) {
        found.turn = turn;
        found.message = fmt::format("turn {} differs: {}", turn, how);
    };
    for (Turn turn = 1; turn <= std::ssize(replay.turns) && found; ++turn) {
        const auto index = static_cast<std::size_t>(turn - 1);
        const Inputs outside = turn > 1 ? inputs_to_record(*this, replay.inputs_at(turn)) : Inputs{};
        const auto play_again = [&](Draft& next) {
            play_turn(*this, next, given[index - 1], outside, hash_offset_for(replay, turn, command, given[index - 1]));
        };
        try {
            if (turn > 1 && !Access::advance(found.world, play_again))
                differs(turn, fmt::format("the game refuses its command, {}", show(given[index - 1])));
        } catch (const std::exception& error) {
            differs(turn, fmt::format("its command, {}, throws: {}", show(given[index - 1]), printable(error.what())));
        }
        const auto hash = found.world.at(global, recorded_hash());
        const bool as_recorded = hash == replay.turns[index].hash;
        if (!found || (as_recorded && saved[index].value_or(hash) == hash)) continue;
        differs(turn, as_recorded ? "it plays as the replay says, but not as the save does"
                                  : "played again, it does not give the replay's hash");
        try {
            if (save != nullptr) hold_to_save(found, under_schema_of(*this, *save, "the save"));
        } catch (const Pruned&) {
            found.message += "; the save cannot say more, since that turn is pruned in it";
        } catch (const UnreadableSave& error) {
            found.message += fmt::format("; {}", error.what());
        }
    }
    if (found) found.message = fmt::format("every turn agrees, up to turn {}", replay.turns.size());
    return found;
}

}  // namespace detail

std::ostream& operator<<(std::ostream& out, const ReplayCheck& check) { return out << check.message; }

}  // namespace yore

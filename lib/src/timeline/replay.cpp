#include "timeline/replay_record.hpp"

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

[[noreturn]] void refuse_pruned_record() {
    throw Pruned{"this world's commands were pruned, so it has no replay; see Game::keep_replay"};
}

/// Visits the changes of a recorded variable, with the turn of each.
void read_record(const Column& column, Callback<void(Turn, const Value&)> read) {
    for (HistoryCursor change{nullptr, &column, global}; !change.done(); change.next()) {
        if (change.pruned()) refuse_pruned_record();
        if (change.turn() >= 1 && change.value()) read(change.turn(), change.value());
    }
}

}  // namespace

Keep keeping_whole_record(Keep keep, const View& world) {
    const State& state = Access::state(world);
    const Column* hashes = state.column(recorded_hash().variable());
    if (hashes == nullptr || hashes->known_from > 0) return keep;
    for (const Column* column : state.all_columns()) {
        if (column->variable->name.starts_with("replay."))
            keep.add_exception(*column->variable, whole_record, /*replaces=*/false);
    }
    return keep;
}

std::string newer_record(int version) {
    return fmt::format("its turns are hashed in version {}, and this build knows up to {}; update the game", version,
                       Replay::newest_version);
}

}  // namespace detail

Replay replay_of(const View& world) {
    const auto& state = detail::Access::state(world);
    const auto rules = world.get(global, detail::recorded_rules());
    const auto* hashes = state.column(detail::recorded_hash().variable());
    if (!rules || hashes == nullptr) throw Error{"this world has no replay: no yore::Game started it"};
    if (const auto earlier = world[global].previous(detail::recorded_rules())) {
        throw Error{fmt::format("this world has no replay: it was played under rules version {} and then {}", *earlier,
                                *rules)};
    }
    Replay replay{world.schema().game(), *rules, world.seed(),
                  std::vector<Replay::Entry>(static_cast<std::size_t>(world.turn()))};
    replay.version = detail::record_version(world);
    replay.schema_version = world.schema().version();
    if (const auto* offsets = state.column(detail::recorded_hash_offset().variable());
        offsets != nullptr && offsets->known_from > 0)
        detail::refuse_pruned_record();
    for (const auto& change : world[global].changes(detail::recorded_hash_offset())) {
        if (change.value) replay.hash_offsets[change.turn] = *change.value;
    }
    const auto entry = [&](Turn turn) -> Replay::Entry& { return replay.turns.at(static_cast<std::size_t>(turn - 1)); };
    detail::read_record(*hashes, [&](Turn turn, const Value& hash) {
        entry(turn).hash = detail::read_cell<std::uint64_t>(hash.cell());
    });
    for (const detail::Column* column : detail::user_columns_by_name(state.all_columns())) {
        const std::string& name = column->variable->name;
        if (name == detail::command_name) {
            detail::read_record(*column, [&](Turn turn, const Value& command) { entry(turn).command = command; });
        } else if (name.starts_with(detail::input_prefix)) {
            detail::read_record(*column, [&](Turn turn, const Value& value) {
                replay.inputs[turn].push_back({name.substr(detail::input_prefix.size()), value});
            });
        }
    }
    if (replay.turns.empty() || replay.turns[0].hash == 0) detail::refuse_pruned_record();
    for (std::size_t i = 1; i < replay.turns.size(); ++i) {
        if (replay.turns[i].command) continue;
        if (replay.turns[i].hash != 0) detail::refuse_pruned_record();
        throw Error{fmt::format(
            "this world has no replay: turn {} had no command; make every turn with Game::step or Game::after, "
            "and give what comes from outside as an Input",
            i + 1)};
    }
    return replay;
}

Inputs Replay::inputs_at(Turn turn) const {
    const auto found = inputs.find(turn);
    return found != inputs.end() ? found->second : Inputs{};
}

}  // namespace yore

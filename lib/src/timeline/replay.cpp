#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "storage/codec/codec.hpp"
#include "timeline/replay_record.hpp"

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

[[noreturn]] void refuse_pruned_record() {
    throw Pruned{"this world's commands were pruned, so it has no replay; see Game::keep_replay"};
}

/// Visits the changes of a recorded variable, with the entry of each one's turn.
void read_record(const Column& column, Replay& replay, Callback<void(Replay::Entry&, const void*)> read) {
    for (HistoryCursor change{nullptr, &column, global}; !change.done(); change.next()) {
        if (change.pruned()) refuse_pruned_record();
        if (change.turn() >= 1 && change.cell() != nullptr)
            read(replay.turns.at(static_cast<std::size_t>(change.turn() - 1)), change.cell());
    }
}

/// The seed, the commands' type, and for each turn a command, if it is not the first, and a hash. Then the versions and
/// the hashes' offsets, unless it is as the first releases wrote it.
std::string replay_payload(const Replay& replay) {
    if (replay.turns.empty()) throw Error{"a replay needs at least its first turn"};
    const Type* type = replay.turns.size() > 1 ? replay.turns[1].command.type() : &type_of<Tag>();
    if (type == nullptr || !type->savable) throw Error{"a replay's commands must be of a savable type"};
    Out out;
    out.number(replay.seed);
    out.text(structure(*type));
    out.number(replay.turns.size());
    for (std::size_t i = 0; i < replay.turns.size(); ++i) {
        const Value& command = replay.turns[i].command;
        if (i > 0) {
            if (!command) throw Error{fmt::format("turn {} has no command", i + 1)};
            const Value same = command.type() == type ? command : convert(*command.type(), command.address(), *type);
            encode(out, *type, same.address());
        }
        out.word(replay.turns[i].hash);
    }
    if (replay.version != 1 || replay.schema_version || !replay.hash_offsets.empty()) {
        out.number(replay.version);
        out.number(replay.schema_version ? std::int64_t{*replay.schema_version} + 1 : 0);
        out.number(replay.hash_offsets.size());
        for (const auto& [turn, offset] : replay.hash_offsets) {
            out.number(turn);
            out.word(offset);
        }
    }
    return std::string{out.view()};
}

void read_replay_payload(In in, Replay& replay) {
    replay.seed = in.number();
    const Type& type = dynamic_type(in.text());
    const auto count = in.count();
    if (count == 0) malformed("it has no turns");
    while (replay.turns.size() < count) {
        auto& entry = replay.turns.emplace_back();
        if (replay.turns.size() > 1) decode(in, type, type, (entry.command = Value{type}).blank());
        entry.hash = in.word();
    }
    replay.version = 1;
    if (in.left() == 0) return;
    replay.version = static_cast<int>(in.number_to(INT32_MAX, "the record's version"));
    if (replay.version > Replay::newest_version)
        throw UnreadableSave{UnreadableSave::Reason::newer_format, newer_record(replay.version)};
    if (const auto after = in.number_to(std::uint64_t{INT32_MAX} + 1, "the schema's version"); after > 0)
        replay.schema_version = static_cast<int>(after - 1);
    for (auto left = in.count(); left > 0; --left) {
        const auto turn = static_cast<Turn>(in.number_to(turn_limit, "a turn"));
        replay.hash_offsets[turn] = in.word();
    }
    if (in.left() != 0) malformed("bytes follow its last turn");
}

}  // namespace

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
    detail::read_record(*hashes, replay, [](Replay::Entry& entry, const void* cell) {
        entry.hash = detail::read_cell<std::uint64_t>(cell);
    });
    for (const detail::Column* column : state.all_columns()) {
        if (column->variable->name != detail::command_name) continue;
        detail::read_record(*column, replay,
                            [&](Replay::Entry& entry, const void* cell) { entry.command = {column->type(), cell}; });
    }
    if (replay.turns.empty() || replay.turns[0].hash == 0) detail::refuse_pruned_record();
    for (std::size_t i = 1; i < replay.turns.size(); ++i) {
        if (replay.turns[i].command) continue;
        if (replay.turns[i].hash != 0) detail::refuse_pruned_record();
        throw Error{fmt::format(
            "this world has no replay: turn {} had no command; make every turn with Game::step or Game::after", i + 1)};
    }
    return replay;
}

void save(const Replay& replay, const std::filesystem::path& path) {
    const auto name = detail::shown_path(path);
    std::string payload;
    try {
        payload = detail::replay_payload(replay);
    } catch (const Error& error) {
        detail::fail_save(name, error.what());
    }
    std::string bytes;
    const auto chain = detail::start_file(bytes, {replay.game, replay.rules_version}, detail::SaveKind::replay, name);
    static_cast<void>(detail::append_frame(bytes, chain, payload, name));
    detail::write_atomically(path, bytes);
}

Replay load_replay(const std::filesystem::path& path) {
    const auto name = detail::shown_path(path);
    const auto found = detail::salvage_save(detail::read_save_bytes(path), name, detail::SaveKind::replay);
    if (found.damage) throw UnreadableSave{*found.damage};
    Replay replay{found.contents.header.game, found.contents.header.schema_version};
    try {
        detail::read_replay_payload(detail::In{found.contents.payloads.at(0)}, replay);
    } catch (const UnreadableSave& error) {
        detail::refuse_save(error.reason(), name, fmt::format("cannot be loaded: {}", error.what()));
    }
    return replay;
}

}  // namespace yore

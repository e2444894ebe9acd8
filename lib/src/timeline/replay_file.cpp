#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "storage/codec/codec.hpp"
#include "timeline/replay_record.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

void write_replay_inputs(Out& out, const Replay& replay) {
    out.number(replay.inputs.size());
    for (const auto& [turn, inputs] : replay.inputs) {
        if (turn < 1 || turn > std::ssize(replay.turns))
            throw Error{fmt::format("it has inputs for turn {}, but no such turn", turn)};
        out.number(turn);
        out.number(inputs.size());
        for (const auto& [name, value] : inputs) {
            if (!value || !value.type()->savable)
                throw Error{fmt::format("the input {} of turn {} has no savable value", quote(name), turn)};
            out.text(name);
            out.text(structure(*value.type()));
            encode(out, *value.type(), value.address());
        }
    }
}

void read_replay_inputs(In& in, Replay& replay) {
    for (auto turns = in.count(); turns > 0; --turns) {
        const auto turn = static_cast<Turn>(in.number_to(replay.turns.size(), "the turn of an input"));
        if (turn <= (replay.inputs.empty() ? 0 : replay.inputs.rbegin()->first))
            malformed("its inputs are out of order");
        Inputs& inputs = replay.inputs[turn];
        for (auto left = in.count(); left > 0; --left) {
            std::string name{in.text()};
            const Type& type = dynamic_type(in.text());
            inputs.push_back({std::move(name), Value{type}});
            decode(in, type, type, inputs.back().value.blank());
        }
    }
}

/// The seed, the commands' type, and for each turn a command, if it is not the first, and a hash. Then the versions and
/// the hashes' offsets, unless it is as the first releases wrote it, and last the inputs, if there are any.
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
    if (replay.version != 1 || replay.schema_version || !replay.hash_offsets.empty() || !replay.inputs.empty()) {
        out.number(replay.version);
        out.number(replay.schema_version ? std::int64_t{*replay.schema_version} + 1 : 0);
        out.number(replay.hash_offsets.size());
        for (const auto& [turn, offset] : replay.hash_offsets) {
            out.number(turn);
            out.word(offset);
        }
    }
    if (!replay.inputs.empty()) write_replay_inputs(out, replay);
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
    if (in.left() != 0) read_replay_inputs(in, replay);
    if (in.left() != 0) malformed("bytes follow its last turn");
}

}  // namespace
}  // namespace detail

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

#pragma once

#include "golden/crowd.hpp"
#include "golden/sample.hpp"
#include "save/container/container.hpp"
#include "save/json/save.hpp"
#include "save/loading/loading.hpp"
#include "support/files.hpp"

#include <yore/world/diff.hpp>

namespace fuzz {

using namespace yore;
using namespace yore::detail;

inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::cerr << "broken: " << promise << '\n';
    std::abort();
}

inline std::string payload_of(const TimelineState& timeline) {
    PayloadWriter writer{"the copy"};
    writer.timeline(timeline);
    return std::string{writer.out.view()};
}

inline std::string json_of(const TimelineState& timeline) {
    std::ostringstream text;
    write_json_save(text, timeline);
    return text.str();
}

inline std::optional<std::uint64_t> hash_of(const World& world) try { return world.hash(); } catch (const Pruned&) {
    return std::nullopt;
}

/// What has loaded must be fit for all that a game or a tool does next: any exception from here is a finding.
inline void exercise(TimelineState timeline) {
    const auto hash = hash_of(timeline.world);
    const auto survives = [&](const SaveContents& contents) {
        return hash_of(load_timeline_as_saved(contents, "the copy").world) == hash;
    };
    require(survives({{}, {payload_of(timeline)}}), "saving keeps the hash");
    for (const Keep& keep : {Keep::last(1), Keep::turns(1)})
        require(survives({{}, {payload_of({.world = timeline.world.pruned(keep)})}}), "pruning keeps the hash");
    require(survives(read_json_save(json_of(timeline), "the JSON", nullptr).contents), "JSON keeps the hash");
    if (!hash) return;

    const Turn present = timeline.world.turn();
    for (const auto& difference : diff(timeline.world.as_of(earliest_whole(timeline.world)), timeline.world))
        static_cast<void>(show(difference.after));
    for (const Turn turn : {timeline.tip, earliest_whole(timeline.world), present}) timeline.seek(turn);
    require(timeline.world.hash() == hash, "undo and redo keep the hash");
    if (present == turn_limit || Access::state(timeline.world).next_id >= key_limit - 1) return;
    const World next = timeline.world.step([](Draft& draft) {
        for (const Id id : draft.ids()) draft.destroy(id);
        draft.set(draft.spawn(), "fresh", draft.rng("poison").range(1, 6));
    });
    require(next.as_of(present).hash() == hash, "a step keeps the past");
}

/// Fills the folder that `run` names with the golden saves, and a small one for each kind of value.
inline void write_seeds(std::string (*spell)(const TimelineState&), bool joined_payloads) {
    const char* folder = std::getenv("YORE_FUZZ_SEEDS");
    if (folder == nullptr) return;
    int count = 0;
    const auto add = [&](const std::string& seed) {
        put_contents(std::filesystem::path{folder} / ("seed-" + std::to_string(++count)), seed);
    };
    const auto autosave = read_save(source_file("tests/golden/autosave-1.yore"));
    add(spell(load_timeline_as_saved(autosave, "the seed")));
    add(spell({.world = crowd::world(), .tip = 3}));
    std::string joined;
    for (const auto& payload : autosave.payloads) joined += payload;
    add(joined_payloads ? joined : R"({"entities": [{"a": 1, "b": [1, 2], "c": {"d": ["e"]}, "f": {}}, {"a": 0.5}]})");
    sample::each_value([&](const char* name, auto value) {
        TimelineState timeline;
        for (int turn = 0; turn < 3; ++turn) {
            timeline.world = timeline.world.step([&](Draft& next) {
                next.because(turn == 1 ? "why" : "");
                next.set(next.spawn(), name, value);
                turn < 2 ? next.set(Id{1}, name, value) : next.destroy(Id{2});
            });
        }
        timeline.tip = 3;
        timeline.world = timeline.world.pruned(Keep::turns(2 + (count % 2)));
        timeline.seek(2);
        add(spell(timeline));
    });
}

}  // namespace fuzz

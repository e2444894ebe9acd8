#include "save/json/save.hpp"
#include "save/json/value.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

template <class Whole>
Whole whole_or(const Json& root, std::string_view name, Whole otherwise, Whole low, Whole high) {
    const auto field = root.find(name);
    return field ? field->integer<Whole>(low, high) : otherwise;
}

}  // namespace

Turn known_from_json(const Json& json, Turn present) {
    return json.raw() == "never" ? Column::never : json.integer<Turn>(0, present);
}

void check_json_fields(const Json& root) {
    static const std::vector<std::string> fields{"yore",
                                                 "game",
                                                 "version",
                                                 "seed",
                                                 "turn",
                                                 "next_id",
                                                 "rests",
                                                 "barrier",
                                                 "horizon",
                                                 "entities_known_from",
                                                 "streams_known_from",
                                                 "variables",
                                                 "entities",
                                                 "streams",
                                                 "start",
                                                 "history",
                                                 "$schema"};
    if (const auto format = whole_or(root, "yore", json_format, 1, INT32_MAX); format > json_format) {
        root.at("yore").fail(fmt::format("it is in JSON form {}, and this build reads up to {}", format, json_format));
    }
    root.allow_only(fields);
    if (!root.find("yore") && !root.find("history") && !root.find("start")) static_cast<void>(root.at("entities"));
}

SaveHeader read_json_head(const Json& root, const JsonOutline& outline, const Schema* schema, TimelineState& timeline) {
    State& state = Access::own(timeline.world);
    if (const auto seed = root.find("seed")) state.seed = whole_from_json(*seed);
    const Turn latest = outline.last_turn.value_or(0);
    state.turn = whole_or<Turn>(root, "turn", latest, 0, turn_limit);
    timeline.tip = std::max(state.turn, latest);
    state.horizon = whole_or<Turn>(root, "horizon", 0, 0, state.turn);
    state.own(entities_variable()).known_from = whole_or<Turn>(root, "entities_known_from", 0, 0, state.horizon);
    if (const auto from = root.find("streams_known_from"))
        state.own(streams_variable()).known_from = known_from_json(*from, state.turn);
    std::set<Turn> rests;
    each_listed(root, "rests", [&](const Json& rest) { rests.insert(rest.integer<Turn>(0, timeline.tip)); });
    timeline.rests.assign(rests.begin(), rests.end());
    if (const auto barrier = root.find("barrier")) timeline.barrier = barrier->integer<Turn>(0, state.turn);

    SaveHeader header;
    if (schema != nullptr) header = {schema->game(), schema->version()};
    if (const auto game = root.find("game")) header.game = text_from_json(*game);
    if (const auto version = root.find("version")) header.schema_version = version->integer<int>();
    return header;
}

}  // namespace yore::detail

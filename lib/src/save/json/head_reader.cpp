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

std::vector<Json> listed_in(const Json& object, std::string_view name) {
    const auto list = object.find(name);
    return list ? list->items() : std::vector<Json>{};
}

Turn known_from_json(const Json& json, Turn present) {
    return json.raw() == "never" ? Column::never : json.integer<Turn>(0, present);
}

SaveHeader read_json_head(const Json& root, const Schema* schema, Line& line) {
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
                                                 "history"};
    if (const auto format = whole_or(root, "yore", json_format, 1, INT32_MAX); format > json_format) {
        root.at("yore").fail(fmt::format("it is in JSON form {}, and this build reads up to {}", format, json_format));
    }
    root.allow_only(fields);
    if (!root.find("yore")) static_cast<void>(root.at("entities"));
    State& state = Access::own(line.world);
    if (const auto seed = root.find("seed")) state.seed = whole_from_json(*seed);
    const auto history = listed_in(root, "history");
    const Turn latest = history.empty() ? 0 : history.back().at("turn").integer<Turn>(0, turn_limit);
    state.turn = whole_or<Turn>(root, "turn", latest, 0, turn_limit);
    line.tip = std::max(state.turn, latest);
    state.horizon = whole_or<Turn>(root, "horizon", 0, 0, state.turn);
    state.own(entities_variable()).known_from = whole_or<Turn>(root, "entities_known_from", 0, 0, state.horizon);
    if (const auto from = root.find("streams_known_from"))
        state.own(streams_variable()).known_from = known_from_json(*from, state.turn);
    std::set<Turn> rests;
    for (const Json& rest : listed_in(root, "rests")) rests.insert(rest.integer<Turn>(0, line.tip));
    line.rests.assign(rests.begin(), rests.end());
    if (const auto barrier = root.find("barrier")) line.barrier = barrier->integer<Turn>(0, state.turn);

    SaveHeader header;
    if (schema != nullptr && !root.find("game") && !root.find("version")) header = {schema->game(), schema->version()};
    if (const auto game = root.find("game")) header.game = text_from_json(*game);
    if (const auto version = root.find("version")) header.schema_version = version->integer<int>();
    return header;
}

}  // namespace yore::detail

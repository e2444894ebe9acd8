#include "harness/words.hpp"

#include "types/json/json.hpp"

#include <yore/harness/notation.hpp>
#include <yore/harness/report.hpp>

#include <fmt/format.h>

#include <ostream>

namespace yore {
namespace {

using detail::json_string;

std::string bare_json(Int2 cell) { return fmt::format("[{}, {}]", cell.x, cell.y); }
std::string bare_json(Int3 cell) { return fmt::format("[{}, {}, {}]", cell.x, cell.y, cell.z); }
std::string bare_json(const std::string& name) { return json_string(name); }

template <ScenarioPlace Place>
std::string place_json(const BasicScenario<Place>& scenario, const Place& place) {
    const auto entrance = scenario.entrances.find(place);
    return entrance != scenario.entrances.end() ? json_string(entrance->second) : bare_json(place);
}

/// The members of an object or the items of an array, on one line.
class JsonList {
public:
    JsonList& add(const std::string& item) {
        text_ += text_.empty() ? item : ", " + item;
        return *this;
    }
    JsonList& add(std::string_view name, std::string_view value) {
        return add(json_string(name).append(": ").append(value));
    }

    [[nodiscard]] std::string object() const { return '{' + text_ + '}'; }
    [[nodiscard]] std::string array() const { return '[' + text_ + ']'; }

private:
    std::string text_;
};

template <ScenarioPlace Place>
std::string id_json(const BasicScenario<Place>& scenario, const std::string& id) {
    return scenario.numbered ? id : json_string(id);
}

template <ScenarioPlace Place>
std::string fields_json(const BasicScenario<Place>& scenario, const Expectation<Place>& given) {
    JsonList fields;
    if (given.at) fields.add("at", place_json(scenario, *given.at));
    if (given.result) fields.add("result", json_string(name_of(*given.result)));
    if (given.reason) fields.add("reason", json_string(name_of(*given.reason)));
    if (given.by) fields.add("by", id_json(scenario, *given.by));
    return fields.object();
}

std::string unit_json(const Scenario& scenario, const Unit<Int2, std::string>& unit) {
    JsonList fields;
    fields.add("id", id_json(scenario, unit.id)).add("at", place_json(scenario, unit.at));
    if (unit.to) fields.add("to", bare_json(*unit.to));
    if (unit.strength != 1) fields.add("strength", std::to_string(unit.strength));
    if (unit.hold) fields.add("hold", std::to_string(*unit.hold));
    if (unit.rank != 0) fields.add("rank", std::to_string(unit.rank));
    if (unit.team) fields.add("team", json_string(std::to_string(*unit.team)));
    if (!unit.solid) fields.add("solid", "false");
    if (unit.prone) fields.add("prone", "true");
    if (unit.back) fields.add("back", bare_json(*unit.back));
    return fields.object();
}

std::string cells_json(const std::set<Int2>& cells) {
    JsonList list;
    for (const auto cell : cells) list.add(bare_json(cell));
    return list.array();
}

}  // namespace

std::string to_json(const Scenario& scenario) {
    JsonList fields;
    if (!scenario.name.empty()) fields.add("name", json_string(scenario.name));
    fields.add("rules", detail::rules_json(scenario.rules));
    fields.add("seed", std::to_string(scenario.luck.seed)).add("turn", std::to_string(scenario.luck.turn));
    if (scenario.size) fields.add("size", bare_json(*scenario.size));
    fields.add("walls", cells_json(scenario.walls)).add("stackable", cells_json(scenario.stackable));
    JsonList units;
    for (const auto& unit : scenario.units) units.add(unit_json(scenario, unit));
    fields.add("units", units.array());
    JsonList expect;
    for (const auto& wish : scenario.expect) expect.add(wish.id, fields_json(scenario, wish));
    if (!scenario.expect.empty()) fields.add("expect", expect.object());
    return fields.object();
}

template <ScenarioPlace Place>
std::string to_json(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    JsonList units;
    for (const auto& [id, at, result, reason, by] : answer) {
        units.add(id, fields_json(scenario,
                                  {id, at, result, reason != Reason::none ? std::optional{reason} : std::nullopt, by}));
    }
    return JsonList{}.add("name", json_string(scenario.name)).add("units", units.object()).object();
}

template std::string to_json(const BasicScenario<Int2>&, const BasicAnswer<Int2>&);
template std::string to_json(const BasicScenario<Int3>&, const BasicAnswer<Int3>&);
template std::string to_json(const BasicScenario<std::string>&, const BasicAnswer<std::string>&);

std::ostream& operator<<(std::ostream& out, const Scenario& scenario) { return out << to_json(scenario); }

}  // namespace yore

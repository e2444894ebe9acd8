#include "harness/notation/words.hpp"
#include "types/body_cells.hpp"

#include <yore/harness/notation.hpp>
#include <yore/harness/report.hpp>
#include <yore/types/json_text.hpp>

#include <ostream>

namespace yore {
namespace {

JsonText bare_json(Int2 cell) { return JsonArray{}.add(cell.x).add(cell.y); }
JsonText bare_json(Int3 cell) { return JsonArray{}.add(cell.x).add(cell.y).add(cell.z); }
JsonText bare_json(Location at) { return JsonObject{}.add("level", at.level.number()).add("cell", bare_json(at.cell)); }
JsonText bare_json(const std::string& name) { return name; }

template <ScenarioPlace Place>
JsonText place_json(const BasicScenario<Place>& scenario, const Place& place) {
    const auto entrance = scenario.entrances.find(place);
    return entrance != scenario.entrances.end() ? JsonText{entrance->second} : bare_json(place);
}

template <ScenarioPlace Place>
JsonText id_json(const BasicScenario<Place>& scenario, const std::string& id) {
    return scenario.numbered ? JsonText::verbatim(id) : JsonText{id};
}

template <ScenarioPlace Place>
JsonObject fields_json(const BasicScenario<Place>& scenario, const Expectation<Place>& given) {
    JsonObject fields;
    if (given.at) fields.add("at", place_json(scenario, *given.at));
    if (given.result) fields.add("result", name_of(*given.result));
    if (given.reason) fields.add("reason", name_of(*given.reason));
    if (given.by) fields.add("by", id_json(scenario, *given.by));
    return fields;
}

JsonObject unit_json(const Scenario& scenario, const Unit<Int2, std::string>& unit) {
    JsonObject fields;
    fields.add("id", id_json(scenario, unit.id)).add("at", place_json(scenario, unit.at));
    if (unit.to) fields.add("to", bare_json(*unit.to));
    if (unit.strength != 1) fields.add("strength", unit.strength);
    if (unit.hold) fields.add("hold", *unit.hold);
    if (unit.rank != 0) fields.add("rank", unit.rank);
    if (unit.team) fields.add("team", std::to_string(*unit.team));
    if (!unit.solid) fields.add("solid", false);
    if (unit.prone) fields.add("prone", true);
    if (unit.back) fields.add("back", bare_json(*unit.back));
    if (unit.body != Body{}) fields.add("body", bare_json(Int2{unit.body.width, unit.body.height}));
    if (unit.body.gaps != 0) {
        JsonArray gaps;
        for (const auto gap : detail::gaps_of(unit.body)) gaps.add(bare_json(Int2{gap.x, gap.y}));
        fields.add("gaps", gaps);
    }
    if (unit.knockback) fields.add("knockback", *unit.knockback);
    return fields;
}

JsonArray cells_json(const std::set<Int2>& cells) {
    JsonArray list;
    for (const auto cell : cells) list.add(bare_json(cell));
    return list;
}

}  // namespace

std::string to_json(const Scenario& scenario) {
    JsonObject fields;
    if (!scenario.name.empty()) fields.add("name", scenario.name);
    fields.add("rules", detail::rules_json(scenario.rules));
    fields.add("seed", scenario.luck.seed).add("turn", scenario.luck.turn);
    if (scenario.size) fields.add("size", bare_json(*scenario.size));
    fields.add("walls", cells_json(scenario.walls)).add("stackable", cells_json(scenario.stackable));
    JsonArray units;
    for (const auto& unit : scenario.units) units.add(unit_json(scenario, unit));
    fields.add("units", units);
    JsonObject expect;
    for (const auto& wish : scenario.expect) expect.add(wish.id, fields_json(scenario, wish));
    if (!scenario.expect.empty()) fields.add("expect", expect);
    return fields.str();
}

template <class Place>
std::string to_json(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    JsonObject units;
    for (const auto& [id, at, result, reason, by] : answer) {
        units.add(id, fields_json(scenario,
                                  {id, at, result, reason != Reason::none ? std::optional{reason} : std::nullopt, by}));
    }
    return JsonObject{}.add("name", scenario.name).add("units", units).str();
}

template std::string to_json(const BasicScenario<Int2>&, const BasicAnswer<Int2>&);
template std::string to_json(const BasicScenario<Int3>&, const BasicAnswer<Int3>&);
template std::string to_json(const BasicScenario<Location>&, const BasicAnswer<Location>&);
template std::string to_json(const BasicScenario<std::string>&, const BasicAnswer<std::string>&);

std::ostream& operator<<(std::ostream& out, const Scenario& scenario) { return out << to_json(scenario); }

}  // namespace yore

#include "harness/notation/reading.hpp"

#include "conflict/steps/path.hpp"
#include "types/text/choice.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>

namespace yore::detail {
namespace {

constexpr const char* any_place = R"(a place: [x, y], [x, y, z], {"level": 1, "cell": [x, y]} or a name)";

Location read_location(Json json) {
    static const std::array<std::string, 2> fields{"level", "cell"};
    json.allow_only(fields);
    return {Id{static_cast<std::uint32_t>(json.at("level").integer(1, farthest))},
            read_grid_cell<Int2>(json.at("cell"))};
}

std::vector<Json> items_under(Json object, std::string_view field) {
    const auto list = object.find(field);
    return list ? list->items() : std::vector<Json>{};
}

std::string read_id(Json json) {
    if (json.raw().is_number()) return std::to_string(json.integer(0, INT32_MAX));
    if (!json.is_string() || json.string().empty()) json.must_be("a name or a number");
    return json.string();
}

/// The place that sets the scenario's kind: its first with coordinates, else its first of all.
std::optional<Json> model_place(Json json) {
    std::optional<Json> model;
    const auto consider = [&](std::optional<Json> place) {
        if (place && (!model || (model->is_string() && !place->is_string()))) model = place;
    };
    for (const auto unit : json.at("units").items()) {
        consider(unit.find("at"));
        consider(unit.find("to"));
    }
    if (!model) consider(json.find("size"));
    for (const auto* field : {"walls", "stackable"}) {
        if (const auto places = items_under(json, field); !model && !places.empty()) model = places.front();
    }
    return model;
}

template <ScenarioPlace Place>
class ScenarioReader {
public:
    ScenarioReader(Json json, Json model) : json_{json}, model_{model} {}

    BasicScenario<Place> read() && {
        for (const auto* text : {"source", "note", "name"}) {
            scenario_.name = json_.find(text) ? json_.at(text).string() : "";
        }
        if (const auto rules = json_.find("rules")) scenario_.rules = rules_from_json(*rules);
        if (const auto seed = json_.find("seed")) scenario_.luck.seed = seed->template integer<std::uint64_t>();
        if (const auto turn = json_.find("turn")) scenario_.luck.turn = turn->template integer<Turn>();
        read_ground();
        const auto board = scenario_.board();
        for (const auto unit : json_.at("units").items()) read_unit(unit, board);
        if (const auto expect = json_.find("expect")) {
            for (const auto& [id, fields] : expect->members()) read_expectation(std::string{id}, fields);
        }
        return std::move(scenario_);
    }

private:
    static constexpr bool on_levels = std::same_as<Place, Location>;
    /// What sizes and offsets are given in.
    using Extent = std::conditional_t<on_levels, Int2, Place>;

    [[nodiscard]] Place place(Json json) const {
        if (!json.is_array() && !json.is_string() && !json.is_object()) json.must_be(any_place);
        const auto& model = model_.raw();
        if (json.is_string() == GridPlace<Place> || json.is_object() != on_levels ||
            (model.is_array() && json.raw().size() != model.size())) {
            json.must_be(fmt::format("the same kind of place as {} on line {} ({}), since kinds cannot be mixed",
                                     quote(model_.path()), model_.line(), excerpt(model.dump())));
        }
        if constexpr (on_levels) {
            return read_location(json);
        } else if constexpr (GridPlace<Place>) {
            return read_grid_cell<Place>(json);
        } else {
            return json.string();
        }
    }

    void read_ground() {
        if (const auto size = json_.find("size")) {
            if constexpr (GridPlace<Place>) {
                scenario_.size = read_grid_cell<Extent>(*size, 1);
            } else {
                size->fail("\"size\" bounds a grid, but these places are names; kinds of place cannot be mixed");
            }
        }
        if (const auto climbable = json_.find("climbable")) scenario_.climbable = climbable->boolean();
        for (const auto wall : items_under(json_, "walls")) scenario_.walls.insert(place(wall));
        for (const auto roomy : items_under(json_, "stackable")) scenario_.stackable.insert(place(roomy));
        for (const auto link : items_under(json_, "links")) {
            if (GridPlace<Place>)
                link.fail("\"links\" join named places, but this is a grid; kinds of place cannot be mixed");
            const auto ends = link.items();
            if (ends.size() != 2) link.must_be("a pair of places");
            scenario_.links.emplace_back(place(ends[0]), place(ends[1]));
        }
    }

    void read_unit(Json json, const Board<Place>& board) {
        static const std::array<std::string, 13> fields{"id",   "at",   "to",       "strength", "hold",
                                                        "rank", "team", "solid",    "prone",    "back",
                                                        "body", "gaps", "knockback"};
        json.allow_only(fields);
        const auto id = json.at("id");
        Unit<Place, std::string> unit{read_id(id)};
        if (scenario_.units.empty()) scenario_.numbered = !id.is_string();
        if (scenario_.numbered == id.is_string())
            id.must_be(scenario_.numbered ? "a number, like the first id" : "a name, like the first id");
        if (const auto [twin, fresh] = ids_.try_emplace(unit.id, id, scenario_.units.size()); !fresh) {
            id.fail(fmt::format("duplicate id {}: {} on line {} has it too", quote(unit.id),
                                quote(twin->second.first.path()), twin->second.first.line()));
        }
        if (const auto to = json.find("to")) unit.to = place(*to);
        read_body(json, unit);
        read_start(json.at("at"), unit, board);
        if (const auto back = json.find("back")) unit.back = place(*back);
        if (const auto strength = json.find("strength")) unit.strength = strength->template integer<int>();
        if (const auto hold = json.find("hold")) unit.hold = hold->template integer<int>();
        if (const auto rank = json.find("rank")) unit.rank = rank->template integer<int>();
        if (const auto cells = json.find("knockback")) unit.knockback = cells->integer(1, longest_path);
        if (const auto solid = json.find("solid")) unit.solid = solid->boolean();
        if (const auto prone = json.find("prone")) unit.prone = prone->boolean();
        if (const auto team = json.find("team")) {
            unit.team = team->raw().is_number() ? team->integer(-farthest, farthest) : teams_.number(team->string());
        }
        scenario_.units.push_back(std::move(unit));
    }

    static void read_body(Json json, Unit<Place, std::string>& unit) {
        if constexpr (GridPlace<Place>) {
            if (const auto body = json.find("body")) {
                const auto size = lifted(read_grid_cell<Extent>(*body, 1));
                unit.body = located(*body, [&] { return Body{size.x, size.y, std::max(size.z, 1)}; });
            }
            for (const auto gap : items_under(json, "gaps")) {
                const auto offset = lifted(read_grid_cell<Extent>(gap, 0));
                unit.body = located(gap, [&] { return unit.body.without(offset); });
            }
        } else {
            for (const auto* field : {"body", "gaps"}) {
                if (const auto given = json.find(field)) given->fail("a body needs a grid, but these places are names");
            }
        }
    }

    void read_start(Json at, Unit<Place, std::string>& unit, const Board<Place>& board) {
        if constexpr (GridPlace<Place> && !on_levels) {
            if (at.is_string() && unit.to) {
                if (scenario_.rules.sweep || unit.body != Body{})
                    at.fail("a unit that enters from outside the grid can neither sweep nor have a body");
                unit.at = lowered<Place>({static_cast<int>(scenario_.entrances.size()), INT32_MIN, 0});
                scenario_.entrances.emplace(unit.at, at.string());
                return;
            }
        }
        unit.at = place(at);
        located(at, [&] { check_start(scenario_, board, unit); });
    }

    [[nodiscard]] const Unit<Place, std::string>& unit_named(const std::string& id, Json where) const {
        if (const auto found = ids_.find(id); found != ids_.end()) return scenario_.units[found->second.second];
        where.fail(unknown_choice("unit", id, ids_in(scenario_)));
    }

    void read_expectation(const std::string& id, Json json) {
        static const std::array<std::string, 4> fields{"at", "result", "reason", "by"};
        const auto& unit = unit_named(id, json);
        json.allow_only(fields);
        Expectation<Place> wish{id};
        if (const auto at = json.find("at")) {
            const auto entrance = scenario_.entrances.find(unit.at);
            const bool stays_out =
                entrance != scenario_.entrances.end() && at->is_string() && at->string() == entrance->second;
            wish.at = stays_out ? unit.at : place(*at);
        }
        if (const auto result = json.find("result"))
            wish.result = static_cast<Result>(result->one_of("result", result_names()));
        if (const auto reason = json.find("reason"))
            wish.reason = static_cast<Reason>(reason->one_of("reason", reason_names()));
        if (const auto by = json.find("by")) wish.by = unit_named(read_id(*by), *by).id;
        scenario_.expect.push_back(std::move(wish));
    }

    Json json_;
    Json model_;
    BasicScenario<Place> scenario_;
    std::unordered_map<std::string, std::pair<Json, std::size_t>> ids_;
    Teams teams_;
};

AnyScenario read_scenario(Json json) {
    static const std::array<std::string, 13> fields{"name",  "source", "note",  "rules",     "seed",
                                                    "turn",  "size",   "walls", "stackable", "climbable",
                                                    "links", "units",  "expect"};
    json.allow_only(fields);
    const auto model = model_place(json);
    if (!model) return ScenarioReader<Int2>{json, json}.read();
    if (model->is_object()) return ScenarioReader<Location>{json, *model}.read();
    if (!model->is_array()) return ScenarioReader<std::string>{json, *model}.read();
    if (model->raw().size() == 3) return ScenarioReader<Int3>{json, *model}.read();
    if (model->raw().size() != 2) model->must_be(any_place);
    return ScenarioReader<Int2>{json, *model}.read();
}

}  // namespace

std::vector<AnyScenario> read_json_scenarios(std::string_view text, std::string_view file) {
    const JsonFile json{std::string{text}, std::string{file}};
    std::vector<AnyScenario> scenarios;
    for (const auto one : json.root().is_array() ? json.root().items() : std::vector{json.root()}) {
        scenarios.push_back(read_scenario(one));
    }
    return scenarios;
}

}  // namespace yore::detail

// Adjudicates the cases in FOLDER/datc.json, on the map beside it. It prints each order that does not end as its case
// says, and exits 1 if there are any, or 2 if it cannot read the files.

#include "diplomacy.hpp"
#include "text.hpp"

#include <yore/types/text.hpp>
#include <yore/world/schema.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

namespace diplomacy {
namespace {

using Json = nlohmann::json;

struct Case {
    struct Expectation {
        std::string text;
        std::optional<bool> succeeds;
    };

    std::string name;
    std::vector<Order> units;
    std::vector<Order> orders;
    std::vector<Expectation> expected;  ///< One for each order.
};

std::optional<bool> read_result(const Json& result) {
    if (result.is_null()) return std::nullopt;
    const auto word = result.is_string() ? tidy(result.get<std::string>()) : "";
    if (word != "succeeds" && word != "fails") throw yore::Error{R"(the result must be "Succeeds", "Fails" or null)"};
    return word == "succeeds";
}

Case read_case(const Json& json, const Map& map) {
    const auto has = [&](const char* key, Json::value_t type) {
        return json.contains(key) && json[key].type() == type;
    };
    if (!has("name", Json::value_t::string) || !has("orders", Json::value_t::object))
        throw yore::Error{R"(a case needs a "name", and an object of "orders")"};
    Case read{.name = json["name"].get<std::string>()};
    for (const auto& entry : json["orders"].items()) {
        reading(yore::quote(entry.key()), [&] {
            read.orders.push_back(Order::parse(entry.key(), map));
            read.expected.push_back({entry.key(), read_result(entry.value())});
        });
    }
    const Json state = json.value("starting_state", Json{});
    if (state.is_null()) read.units = read.orders;
    for (const Json& unit : state) {
        if (!state.is_array() || !unit.is_string()) throw yore::Error{R"("starting_state" must be a list of units)"};
        const auto text = unit.get<std::string>();
        reading(yore::quote(text), [&] { read.units.push_back(Order::parse(text, map)); });
    }
    return read;
}

/// A line for each order that does not end as expected.
std::string failures_of(const Case& test, const Map& map) {
    const auto schema = yore::Schema{}.index(province).index(attacks).index(supports).index(convoys);
    const auto before = yore::World{schema}.step([&](yore::Draft& next) {
        for (const Order& unit : test.units) place_unit(next, map, unit);
        give_orders(next, map, test.orders);
    });
    const auto after = before.step([&](yore::Draft& next) { carry_out_orders(next, map); });

    std::string lines;
    for (std::size_t i = 0; i < test.orders.size(); ++i) {
        const auto unit = unit_for(before, test.orders[i]);
        const bool result = unit && after.at(*unit, succeeded);
        if (test.expected[i].succeeds.value_or(result) == result) continue;
        lines += yore::printable(test.name) + ": " + yore::quote(test.expected[i].text) +
                 (result ? " succeeds, but should fail" : " fails, but should succeed");
        const char* joint = "; that rests on the orders in ";
        for (const yore::Id other : unit ? after.at(*unit, rested_on) : std::vector<yore::Id>{})
            lines += std::exchange(joint, ", ") + yore::printable(before.at(other, province));
        lines += '\n';
    }
    return lines;
}

/// The parser would otherwise keep only the last of two equal keys.
Json parse_without_repeats(const std::string& text) {
    std::vector<std::set<std::string>> keys;
    return Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& key) {
        if (depth > 100) throw yore::Error{"it is nested too deeply"};
        if (event == Json::parse_event_t::object_start) keys.emplace_back();
        if (event == Json::parse_event_t::object_end) keys.pop_back();
        if (event == Json::parse_event_t::key && !keys.back().insert(key.get<std::string>()).second)
            throw yore::Error{yore::quote(key.get<std::string>()) + " is in one object twice"};
        return true;
    });
}

bool all_pass(const std::filesystem::path& folder) {
    const Map map{folder};
    const auto file = folder / "datc.json";
    const auto text = read_text(file);
    Json cases;
    reading(file.string(), [&] {
        cases = parse_without_repeats(text);
        if (!cases.is_array() || cases.empty()) throw yore::Error{"it must hold a list of at least one case"};
    });
    std::size_t passed = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        reading(file.string() + ": case " + std::to_string(i + 1), [&] {
            const auto failures = failures_of(read_case(cases[i], map), map);
            std::cout << failures;
            if (failures.empty()) ++passed;
        });
    }
    std::cout << passed << " of " << cases.size() << " cases pass\n";
    return passed == cases.size();
}

}  // namespace
}  // namespace diplomacy

int main(int count, char** arguments) try {
    if (count != 2) throw yore::Error{"usage: example-diplomacy FOLDER"};
    return diplomacy::all_pass(arguments[1]) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << yore::printable(error.what()) << '\n';
    return 2;
}

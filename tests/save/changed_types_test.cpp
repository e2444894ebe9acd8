#include "save/container/container.hpp"
#include "save/json/save.hpp"
#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

#include <yore/save/migration.hpp>

#include <fmt/format.h>

using namespace game;

// Today's types. The saves of last year's are written as JSON.
enum class School { fire, storm };
enum class OldSchool { fire, ember };
struct Torso {
    int health = 10;
    int size = 1;
};
struct Wand {
    School school{};
};
struct Sack {
    std::map<int, std::vector<std::optional<Torso>>> held;
};
struct Coffin {
    Torso torso;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & torso;
    }
};
YORE_ENUM(School, fire, storm);
YORE_ENUM(OldSchool, fire);
YORE_STRUCT(Torso, health, size);
YORE_STRUCT(Wand, school);
YORE_STRUCT(Sack, held);
YORE_TYPE(Coffin);

namespace changed_types {
namespace {

using yore::Migration;
using yore::Schema;

const yore::Var<School> school{"school"};
const yore::Var<Torso> torso{"torso"};
const yore::Var<Sack> sack{"sack"};
const yore::Var<yore::Grid<Torso>> morgue{"morgue"};
const yore::Var<std::variant<int, Wand>> hand{"hand"};
const yore::Var<Coffin> coffin{"coffin"};

constexpr const char* old_school = "School(frost,fire)";
constexpr const char* old_torso = "Torso{hp:i32,size:i32}";

/// A save in which entity 1 has one of these values in each turn from 1, and which is rewound to `cursor`.
std::string old_save(const std::string& name, const std::string& type, const Strings& values, std::size_t cursor = 0) {
    std::string history = R"({"turn": 1, "spawn": [1]})";
    for (std::size_t i = 0; i < values.size(); ++i)
        history += fmt::format(R"(, {{"turn": {}, "variable": "{}", "changes": [[1, {}]]}})", i + 1, name, values[i]);
    return fmt::format(R"({{"yore": 1, "version": 0, "turn": {}, "variables": {{"{}": "{}"}}, "history": [{}]}})",
                       cursor > 0 ? cursor : values.size(), name, type, history);
}

World opened(const std::string& json, const Schema& schema = {}) {
    std::istringstream in{json};
    return yore::load_json(in, schema);
}

std::string refusal(const std::string& json, const Schema& schema = {}) {
    const auto error = unreadable([&] { return opened(json, schema); });
    CHECK(error.reason() == yore::UnreadableSave::Reason::wrong_shape);
    return error.what();
}

Schema migrating(const std::function<void(Migration&)>& step) { return Schema{"", 1}.migration(0, step); }

TEST_CASE("a removed enumerator that is only in the past cuts the history there") {
    const SaveLog log;
    const World world = opened(old_save("school", old_school, {R"("fire")", R"("frost")", R"("fire")", R"("fire")"}));

    CHECK(world.get(orc, school) == School::fire);
    CHECK(world.as_of(3).get(orc, school) == School::fire);
    CHECK_THROWS_AS(world.get_as_of(orc, school, 2), yore::Pruned);
    CHECK_THROWS_AS(world.as_of(2).get(orc, school), yore::Pruned);
    CHECK(yore::Timeline{loaded(bytes_of(world))}.earliest() == 3);
    CHECK_THAT(log.text(), says("history before turn 3 is left out") && says("\"frost\""));
}

TEST_CASE("a removed enumerator in the present is refused, until a migration renames it") {
    const auto save = old_save("hand", "variant<i32,Wand{school:School(frost,fire)}>",
                               {R"({"Wand": {"school": "fire"}})", R"({"Wand": {"school": "frost"}})"});
    const auto schools_after_renaming_to = [&](const char* name) {
        std::vector<School> schools;
        const auto rename = [&](Migration& old) { old.rename_enumerator("School", "frost", name); };
        for (const auto& held : opened(save, migrating(rename))[orc].history(hand))
            schools.push_back(std::get<Wand>(held).school);
        return schools;
    };

    CHECK_THAT(refusal(save), says("\"hand\"") && says("entity 1") && says("\"frost\"") && says("rename_enumerator"));
    CHECK(schools_after_renaming_to("storm") == std::vector{School::storm, School::fire});
    CHECK(schools_after_renaming_to("fire") == std::vector{School::fire, School::fire});
}

TEST_CASE("a variant's lost alternative cuts the past, is refused in the present, and can be renamed") {
    const auto* type = "variant<Staff{school:School(fire)},i32>";
    const Strings values{R"({"Staff": {"school": "fire"}})", R"({"i32": 3})"};
    const auto renaming = migrating([](Migration& old) { old.rename_type("Staff", "Wand"); });
    const World cut = opened(old_save("hand", type, values), Schema{}.declare(hand));

    CHECK(std::get<int>(cut.at(orc, hand)) == 3);
    CHECK(yore::Timeline{cut}.earliest() == 2);
    CHECK_THAT(refusal(old_save("hand", type, {values[0]}), Schema{}.declare(hand)),
               says("Staff") && says("entity 1") && says("rename_type"));
    CHECK(opened(old_save("hand", type, values), Schema{renaming}.declare(hand)).as_of(1).at(orc, hand).index() == 1);
}

TEST_CASE("a member that may have been renamed is refused at any depth, with both names and the way out") {
    const auto way_out = says(R"(rename_member("Torso", "hp", "health"), or drop_member("Torso", "hp"))");
    const std::string value = R"({"hp": 77, "size": 2})";
    const auto in_sack = fmt::format("Sack{{held:map<i32,list<optional<{}>>>}}", old_torso);

    CHECK_THAT(refusal(old_save("torso", old_torso, {value})), says("\"torso\" (Torso) of entity 1") && way_out);
    CHECK_THAT(refusal(old_save("sack", in_sack, {R"({"held": [[4, [null, )" + value + "]]]}"})), way_out);
    CHECK(opened(old_save("sack", in_sack, {R"({"held": [[4, [null]]]})"})).at(orc, sack).held.at(4).size() == 1);
}

TEST_CASE("a member that may have been renamed is found in a grid and in a class") {
    const auto aged = [](const World& world) {
        std::ostringstream out;
        yore::save_json(world, out);
        auto json = out.str();
        for (auto at = json.find("health"); at != std::string::npos; at = json.find("health"))
            json.replace(at, 6, "hp");
        return json;
    };
    CHECK_THAT(refusal(aged(holding("morgue", yore::Grid<Torso>{20, 20, {}}))), says("no longer has \"hp\""));
    CHECK_THAT(refusal(aged(holding("coffin", Coffin{}))), says("no longer has \"hp\"") && says("calls retype"));
}

TEST_CASE("an enumerator that was not listed is refused once its number has a name, until it is retyped") {
    const auto save = old_save("school", "School(fire)", {R"("1")"});
    const auto mending = migrating([](Migration& old) {
        old.retype<OldSchool, School>(
            "school", [](OldSchool was) { return was == OldSchool::ember ? School::fire : School::storm; });
    });

    CHECK_THAT(refusal(save), says("need not mean \"storm\"") && says("retype"));
    CHECK(opened(save, mending).at(orc, school) == School::fire);
}

TEST_CASE("a migration renames or drops a member through the whole history") {
    const auto save = old_save("torso", old_torso, {R"({"hp": 77, "size": 2})", R"({"hp": 70, "size": 3})"});
    const World renamed = opened(save, migrating([](Migration& old) { old.rename_member("Torso", "hp", "health"); }));
    const World dropped = opened(save, migrating([](Migration& old) { old.drop_member("::Torso", "hp"); }));

    CHECK(renamed.at(orc, torso).health == 70);
    CHECK(renamed.as_of(1).at(orc, torso).health == 77);
    CHECK(dropped.at(orc, torso).health == 10);
    CHECK(dropped.as_of(1).at(orc, torso).size == 2);
    const auto overwriting = migrating([](Migration& old) { old.rename_member("Torso", "hp", "size"); });
    CHECK_THAT(unreadable([&] { return opened(save, overwriting); }).what(), says("has a member \"size\" already"));
}

TEST_CASE("an added member takes its default, and a removed one is left out with a word") {
    const SaveLog log;
    CHECK(opened(old_save("torso", "Torso{size:i32}", {R"({"size": 2})"})).at(orc, torso).health == 10);
    CHECK(log.text().empty());

    const World trimmed =
        opened(old_save("torso", "Torso{health:i32,size:i32,mana:i32}", {R"({"health": 3, "size": 2, "mana": 9})"}));
    CHECK(trimmed.at(orc, torso).health == 3);
    CHECK_THAT(log.text(), says("loads without Torso.mana"));
    CHECK_THAT(unreadable([&] { return yore::Timeline{trimmed, {.schema = migrating([](Migration&) {})}}; }).what(),
               says("give the schema to load"));
}

TEST_CASE("an autosave that loads without some of its past or future keeps its original, once") {
    struct Case {
        Strings values;
        std::size_t cursor;
        yore::Turn earliest;
        yore::Turn latest;
    };
    const std::string fire = R"("fire")";
    const std::string frost = R"("frost")";
    const auto tried = GENERATE_COPY(Case{{frost, fire, fire}, 2, 2, 3}, Case{{fire, fire, frost}, 2, 0, 2},
                                     Case{{fire, frost, fire}, 1, 0, 1});
    const Scratch folder;
    const auto path = folder / "run.yore";
    const auto old =
        yore::detail::read_json_save(old_save("school", old_school, tried.values, tried.cursor), "old", nullptr);
    yore::detail::write_save(path, old.contents.header, old.contents.payloads.at(0));
    const auto original = contents_of(path);

    for (int opening = 0; opening < 2; ++opening) {
        const auto run = yore::Timeline::open(path);
        CHECK(run.world().get(orc, school) == School::fire);
        CHECK(std::pair{run.earliest(), run.latest()} == std::pair{tried.earliest, tried.latest});
    }
    CHECK(contents_of(folder / "run.yore.v0") == original);
    const std::filesystem::directory_iterator files{path.parent_path()};
    CHECK(std::count_if(begin(files), end(files),
                        [&](const auto& file) { return contents_of(file.path()) == original; }) == 1);
}

}  // namespace
}  // namespace changed_types

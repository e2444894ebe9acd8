#include "golden/crowd.hpp"
#include "golden/feud.hpp"
#include "golden/hoard.hpp"
#include "golden/sample.hpp"
#include "save/container/container.hpp"
#include "storage/codec/codec.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "world/access.hpp"

#include <yore/yore.hpp>

namespace {

using namespace sample;

std::filesystem::path golden(const std::string& name) { return source_file("tests/golden/" + name); }

/// Ends at turn 6, with turn 7 ahead, a rest point at 5 and a barrier at 4.
void autosave_sample(const std::filesystem::path& path) {
    auto game = yore::Timeline::open(path, {.schema = yore::Schema{"sample", 3}});
    const auto heal = [](Draft& next) {
        next.because("potion");
        next.set(Id{1}, health, next.at(Id{1}, health) + 1);
    };
    game.restore(world());
    game.barrier();
    game.step(heal);
    game.rest();
    game.step([](Draft& next) { next.destroy(Id{1}); });
    game.undo();
    game.step([](Draft& next) { next.set(next.spawn(), "depth", 9); });
    game.step(heal);
    game.undo();
}

void check_sample(const World& back) {
    CHECK(back.schema().game() == "sample");
    CHECK(back.schema().version() == 3);
    CHECK(back.seed() == 18446744073709551615U);
    CHECK(back.turn() == 4);
    CHECK(back.ids() == std::vector{Id{1}});
    each_value([&]<class T>(const char* name, const T& value) {
        CAPTURE(name);
        CHECK((back.get<T>(Id{1}, name) == value));
    });
    std::string changes;
    for (const Id id : {Id{1}, Id{2}}) {
        for (const auto& [turn, cause, value] : back[id].changes(health))
            changes += std::to_string(turn) + ' ' + cause + ' ' + (value ? std::to_string(*value) : "erased") + ';';
    }
    CHECK(changes == "2 poison 90;1  100;4 poison erased;1  50;");
    CHECK(back.at(yore::global, tiles)[{2, 1}] == '>');
    CHECK(back.as_of(1).at(yore::global, tiles) == Grid<char>{3, 2, '.'}.with({0, 0}, '#'));
    CHECK(back.get_as_of(Id{1}, noise, 2) == 2);
    CHECK_THROWS_AS(back.get_as_of(Id{1}, noise, 1), yore::Pruned);
    CHECK(yore::detail::hash_of(back, yore::detail::HashVersion::every_cell) == 0x9039616eeb737dc3U);  // As in 0.1.
    CHECK(back.hash() == 0xcff693a0067dfa2dU);
}

}  // namespace

TEST_CASE("a plain save of each format loads") {
    check_sample(yore::load(golden(GENERATE("plain-1.yore", "plain-2.yore", "plain-3.yore"))));
}

TEST_CASE("a crowd of each format loads, with its past") {
    const World back = yore::load(golden(GENERATE("crowd-1.yore", "crowd-2.yore", "crowd-3.yore")));
    CHECK(back.hash() == crowd::world().hash());
    CHECK(back.as_of(2).hash() == crowd::world().as_of(2).hash());
    CHECK(back.size() == 201);
    CHECK(back.at<yore::Int2>(Id{299}, "place") == yore::Int2{299, -897});
    CHECK(back.at<std::string>(Id{299}, "kind") == "kind 5");
}

TEST_CASE("JSON of form 1 loads") { check_sample(yore::load_json(golden("plain-1.json"))); }

TEST_CASE("a feud loads with the order of its causes, who was responsible, its patches and its new types") {
    const World back = GENERATE(yore::load(golden("feud-3.yore")), yore::load_json(golden("feud-3.json")));
    CHECK((back.at<feud::Kinds>(Id{1}, "kinds") == feud::kinds()));
    for (int turn = 1; turn <= 3; ++turn)
        CHECK(back.as_of(turn).at<feud::Lines>(yore::global, "saga") == feud::saga(29 + turn));
    CHECK((*back[Id{1}].changes<int>("wounds").begin()).by == Id{2});
    CHECK((*back[Id{1}].changes<int>("anger").begin()).by == Id{1});

    std::ostringstream json;
    yore::save_json(back, json);
    const std::string text = json.str();
    CHECK(std::ranges::is_sorted(
        std::array{text.find("bite"), text.find("rage"), text.rfind("bite"), text.find("song"), text.size()}));
}

TEST_CASE("a hoard loads with its links") {
    const World back = GENERATE(yore::load(golden("hoard-3.yore")), yore::load_json(golden("hoard-3.json")));
    const World burnt = back.step([](Draft& next) { next.destroy(Id{2}); });

    CHECK(back.descendants<Id>(Id{2}, "inside") == std::vector{Id{3}, Id{4}});
    CHECK(burnt.ids() == std::vector{Id{1}, Id{5}});
    CHECK(burnt.at<std::vector<Id>>(Id{5}, "foes") == std::vector{Id{1}});
    CHECK(back.step([](Draft& next) { next.destroy(Id{1}); }).ids() == std::vector{Id{5}});
    CHECK_THROWS_AS(back.step([](Draft& next) { next.set(Id{5}, "leader", Id{}); }), yore::SchemaViolation);
}

TEST_CASE("an autosave of each format opens with its turns ahead, its rest point and its barrier") {
    const Scratch folder;
    std::filesystem::copy_file(golden(GENERATE("autosave-1.yore", "autosave-2.yore", "autosave-3.yore")),
                               folder / "run.yore");
    auto game = yore::Timeline::open(folder / "run.yore");
    CHECK(game.world().turn() == 6);
    CHECK(game.world().get<int>(Id{3}, "depth") == 9);
    CHECK(game.redo());
    CHECK(game.world().get(Id{1}, health) == 92);
    CHECK_FALSE(game.redo());
    game.rollback();
    CHECK(game.world().turn() == 5);
    CHECK(game.undo());
    CHECK_FALSE(game.undo());
    check_sample(game.world());
}

TEST_CASE("a game goes on from an autosave of format 1") {
    const Scratch folder;
    std::filesystem::copy_file(golden("autosave-1.yore"), folder / "run.yore");
    yore::Timeline::open(folder / "run.yore").step([](Draft& next) {
        next.set(Id{1}, "title", std::string{"the old"});
    });
    const World back = yore::load(folder / "run.yore");
    CHECK(back.at<std::string>(Id{1}, "title") == "the old");
    check_sample(back.as_of(4));
}

TEST_CASE("today's writers give the golden payloads and JSON") {
    const Scratch folder;
    yore::save(world(), folder / "plain-3.yore");
    yore::save(crowd::world(), folder / "crowd-3.yore");
    yore::save(feud::world(), folder / "feud-3.yore");
    yore::save(hoard::world(), folder / "hoard-3.yore");
    autosave_sample(folder / "autosave-3.yore");
    yore::save_json(world(), folder / "plain-1.json");
    yore::save_json(feud::world(), folder / "feud-3.json");
    yore::save_json(hoard::world(), folder / "hoard-3.json");
    for (const char* name : {"plain-3.yore", "autosave-3.yore", "crowd-3.yore", "feud-3.yore", "hoard-3.yore"}) {
        CAPTURE(name);
        CHECK(yore::detail::read_save(folder / name).payloads == yore::detail::read_save(golden(name)).payloads);
    }
    for (const char* name : {"plain-1.json", "feud-3.json", "hoard-3.json"})
        CHECK(contents_of(folder / name) == contents_of(golden(name)));
}

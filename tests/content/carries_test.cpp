#include "support/links.hpp"

#include <fmt/format.h>

#include <sstream>

namespace carrying {
namespace {

using namespace linked;
using Names = std::vector<std::string>;

const char* const kit = R"({
    "potion": {"desc": "potion"},
    "axe":    {"desc": "axe"},
    "purse":  {"desc": "purse", "$carries": {"inside": ["potion", "potion"]}},
    "orc":    {"desc": "orc", "$carries": {"inside": ["purse"], "needs": ["axe"]}},
    "chief":  {"extends": "orc", "$extend": {"$carries": {"inside": ["axe"]}}},
    "thrall": {"extends": "orc", "$carries": null},
    "porter": {"extends": "thrall", "$extend": {"$carries": {"inside": "axe"}}}
})";

Schema strict_schema() { return with_links().mode(Schema::Mode::strict).declare(desc, health); }

World with_one(const Ent& ent, Schema schema = strict_schema()) {
    return World{std::move(schema)}.step([&](Draft& next) { CHECK(next.spawn(ent) == Id{1}); });
}

Names all_inside(const World& world) {
    Names names;
    for (const Id id : world.descendants(Id{1}, inside)) names.push_back(yore::prefab_of(world, id).value());
    return names;
}

TEST_CASE("a prefab is spawned with all that it carries, by each link") {
    const auto prefabs = yore::parse_prefabs(kit, {.schema = strict_schema()});
    for (const Ent& orc : {prefabs["orc"], prefabs["orc"].extend(health, 3), prefabs["orc"].pruned(Keep::current())}) {
        const World world = with_one(orc);
        CHECK(all_inside(world) == Names{"purse", "potion", "potion"});
        CHECK(world.linked_to(Id{2}, inside) == Ids{Id{3}, Id{4}});
        CHECK(world.at(Id{5}, needs) == std::set{Id{1}});
        CHECK(world.step(destroying(Id{1})).size() == 0);
    }
    CHECK(prefabs["orc"].values().size() == 1);
}

TEST_CASE("what a prefab carries is inherited, edited and overridden like any field") {
    const auto prefabs = yore::parse_prefabs({{kit, "kit"}, {R"({"purse": {"$carries": {"inside": []}}})", "mod"}});
    CHECK(all_inside(with_one(prefabs["chief"])) == Names{"purse", "axe"});
    CHECK(with_one(prefabs["thrall"]).size() == 1);
    CHECK(all_inside(with_one(prefabs["porter"])) == Names{"axe"});
    const yore::Prefabs in_code{{{"rat", Ent{}.extend("$carries.inside", Names{"flea"})}, {"flea", Ent{}}}};
    CHECK(all_inside(with_one(in_code["rat"])) == Names{"flea"});
}

TEST_CASE("a rebalance reaches what is carried, and hands out nothing") {
    const auto world = with_one(yore::parse_prefabs(kit)["orc"]).step([](Draft& next) {
        const auto* const mod = R"({"potion": {"health": 4}, "orc": {"$carries": {"inside": ["axe"]}}})";
        CHECK(yore::rebalance(next, yore::parse_prefabs({{kit, "kit"}, {mod, "mod"}})).changed == Ids{Id{3}, Id{4}});
    });
    CHECK(all_inside(world) == Names{"purse", "potion", "potion"});
}

TEST_CASE("a mistake in what a prefab carries is refused with its cause") {
    const auto error = [](const std::string& text) {
        return message_of<yore::Error>([&] { return yore::parse_prefabs(text, {.schema = with_links()}, "a.json"); });
    };
    CHECK_THAT(error("{\"purse\": {},\n"
                     R"("orc": {"$carries": {"inside": ["prse"]}}})"),
               says("a.json:2:") && says("did you mean \"purse\"?"));
    CHECK_THAT(error(R"({"a": {"$carries": {"insde": []}}})"), says("a.json:1:") && says("did you mean \"inside\"?"));
    CHECK_THAT(error(R"({"a": {"$carries": {"where": []}}})"), says("a link of ids"));
    CHECK_THAT(error(R"({"a": {"$carries": ["a"]}})"), says("must be an object"));
    CHECK_THAT(error(R"({"a": {"$caries": {}}})"), says("did you mean \"$carries\"?"));
    CHECK_THAT(error(R"({"a": {"$carries": {"inside": ["b"]}}, "b": {"$carries": {"inside": ["a"]}}})"),
               says(R"(in a cycle: "a" -> "b" -> "a")"));
    std::string doubling = R"({"0": {})";
    for (int i = 1; i < 40; ++i) {
        const auto inner = '"' + std::to_string(i - 1) + '"';
        doubling += fmt::format(R"(, "{0}": {{"$carries": {{"inside": [{1}, {1}]}}}})", i, inner);
    }
    CHECK_THAT(error(doubling + '}'), says("more than the limit"));
    std::string links = R"("0": [])";
    for (int i = 1; i <= 1024; ++i) links += ", \"" + std::to_string(i) + "\": []";
    CHECK_THAT(error(R"({"a": {"$carries": {)" + links + "}}}"), says("more links than the limit"));
    std::ostringstream file;
    CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::save(yore::parse_prefabs(kit)["orc"], file); }),
               says("extract"));
    CHECK_THROWS_AS(World{}.step([](Draft& next) { next.spawn(yore::parse_prefabs(kit)["orc"]); }), SchemaViolation);
}

}  // namespace
}  // namespace carrying

#include "support/links.hpp"

#include <yore/tools.hpp>

namespace linked::any_link_test {

using yore::AnyType;
using yore::AnyVar;

TEST_CASE("a tool finds any game's links in its save, and follows them") {
    std::istringstream bytes{bytes_of(hoard())};
    const World world = yore::SaveFile::open(bytes, "hoard").world();
    const auto links = yore::links_of(world);

    REQUIRE(links == std::vector<AnyVar>{foes, inside, leader, needs, target, where});
    CHECK(links[0].on_destroy(world.schema()) == OnDestroy::erase);
    CHECK(links[2].on_destroy(world.schema()) == OnDestroy::refuse);
    CHECK_FALSE(AnyVar{desc}.on_destroy(world.schema()));
    CHECK(links[0].linked_to(world, gem) == Ids{thief});
    CHECK(links[1].descendants(world, chest) == Ids{bag, coin, gem});
    CHECK(links[4].ancestors(world, thief) == Ids{coin});
    CHECK_THROWS_AS(AnyVar{desc}.linked_to(world, gem), yore::Error);
}

TEST_CASE("a link may be declared at run time") {
    const AnyVar party{"party", AnyType::parse("set<id>")};
    Schema schema;
    party.link(schema, OnDestroy::erase);
    const World world = World{schema}.step([&](Draft& next) {
        for (int n = 0; n < 3; ++n) next.spawn();
        party.set(next, Id{1}, party.type().from_json("[2, 3]"));
        next.destroy(Id{2});
    });

    CHECK(yore::equal_values(party.get(world, Id{1}), party.type().from_json("[3]")));
}

}  // namespace linked::any_link_test

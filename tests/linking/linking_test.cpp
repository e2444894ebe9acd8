// Each kind of symbol that crosses from the shared library to a game that hides its own.

#include "support/catch.hpp"

#include <yore/save/file_store.hpp>
#include <yore/save/memory_store.hpp>
#include <yore/tools.hpp>
#include <yore/yore.hpp>

namespace linking {

using namespace yore;

TEST_CASE("the game and the library share one table of variables and types") {
    const Var<Int2> place{"place"};
    const AnyVar same{"place", AnyType::of(Value::of(Int2{}))};
    Id orc;
    const auto world = World{}.step([&](Draft& next) {
        orc = next.spawn();
        same.set(next, orc, Value::of(Int2{3, 4}));
    });

    CHECK(world.at(orc, place) == Int2{3, 4});
    CHECK(world.around(place, {3, 3}, 1) == std::vector{orc});
    CHECK(!world.has<int>(orc, "never set"));
}

TEST_CASE("the game catches the library's errors by their classes") {
    std::istringstream nonsense{"this is no save, nor the start of one"};

    CHECK_THROWS_AS(load(nonsense), UnreadableSave);
    CHECK_THROWS_AS(World{}.at<int>(global, "never set"), MissingVar);
    CHECK_THROWS_AS(Rules::preset("no such rules"), Error);
}

TEST_CASE("the game makes a store whose virtual functions are the library's") {
    const std::shared_ptr<Store> store = std::make_shared<MemoryStore>();
    Timeline::open(store).step([](Draft& next) { next.set(global, "gold", 7); });

    CHECK(Timeline::open(store).world().at<int>(global, "gold") == 7);
    CHECK(dynamic_cast<MemoryStore*>(store.get()) != nullptr);
    CHECK(dynamic_cast<FileStore*>(store.get()) == nullptr);
}

}  // namespace linking

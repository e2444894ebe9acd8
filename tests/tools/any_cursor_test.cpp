#include "tools/built.hpp"

#include <random>

namespace game {

TEST_CASE("a cursor visits what a typed query does, while both write as they go") {
    const yore::Var<int> team{"team"};
    const bool indexed = GENERATE(false, true);
    const auto seed = GENERATE(1U, 2U, 3U);
    const World start = World{indexed ? yore::Schema{}.index(team) : yore::Schema{}}.step([](Draft& next) {
        for (int n = 0; n < 9000; ++n) next.spawn();
    });
    // `loop` calls its function for each row.
    const auto visited_by = [&](auto loop) {
        std::mt19937 random{seed};
        std::vector<Id> visited;
        static_cast<void>(start.step([&](Draft& next) {
            const auto write = [&](int times) {
                for (; times > 0; --times) {
                    const Id id{1 + static_cast<std::uint32_t>(random() % 300 * 29)};
                    const yore::Var<int> var = std::array{health, health, team, team, armour}[random() % 5];
                    random() % 3 == 0 ? next.erase(id, var) : next.set(id, var, static_cast<int>(random() % 2));
                }
                next.set(next.spawn(yore::Ent{}.extend(team, 1)), health, 1);
            };
            write(900);
            loop(next, [&](Id id) {
                visited.push_back(id);
                write(20);
            });
        }));
        return visited;
    };

    const auto typed = visited_by([&](Draft& next, auto visit) {
        for (const auto& row : next.query(health, yore::without(armour), yore::is(team, 1))) visit(std::get<0>(row));
    });
    const auto untyped = visited_by([&](Draft& next, auto visit) {
        yore::AnyCursor cursor{{.with = {health}, .without = {armour}, .is = {{team, number_value(1)}}}, next};
        for (Id id = cursor.next(next); id != Id{}; id = cursor.next(next)) visit(id);
    });

    CHECK(typed.size() > 5);
    CHECK(untyped == typed);
}

}  // namespace game

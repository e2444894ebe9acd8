#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

using namespace game;

namespace observing {
namespace {

using yore::Commit;
using yore::Timeline;
using Turns = std::vector<yore::Turn>;

TEST_CASE("every observer hears the commits in the order they were made, even those of observers") {
    Timeline run{arena()};
    Turns first;
    Turns second;
    Turns added_at_2;
    run.on_commit([&](const Commit& commit) {
        first.push_back(commit.world.turn());
        if (first.size() > 1) return;
        run.step(poison);
        run.on_commit([&](const Commit& later) { added_at_2.push_back(later.world.turn()); });
        run.step(poison);
        run.undo();
    });
    run.on_commit([&](const Commit& commit) { second.push_back(commit.world.turn()); });
    run.step(poison);

    CHECK(first == Turns{2, 3, 4, 3});
    CHECK(second == first);
    CHECK(added_at_2 == Turns{4, 3});
}

TEST_CASE("a chain of steps by an observer needs no stack") {
    Timeline run{arena()};
    run.on_commit([&](const Commit& commit) {
        if (commit.world.turn() < 20000) run.step([](Draft&) {});
    });
    run.step(poison);

    CHECK(run.world().turn() == 20000);
}

TEST_CASE("an observer that throws is logged, and neither the others nor the caller notice") {
    const SaveLog log;
    Timeline run{arena()};
    Turns heard;
    run.on_commit([](const Commit&) { throw std::runtime_error{"no such sprite"}; });
    run.on_commit([](const Commit&) { throw Boom{}; });
    run.on_commit([&](const Commit& commit) { heard.push_back(commit.world.turn()); });

    CHECK(run.step(poison));
    CHECK(run.undo());
    CHECK(heard == Turns{2, 1});
    CHECK_THAT(log.text(), says("an observer threw at turn 2") && says("no such sprite"));
}

TEST_CASE("a timeline may be assigned, swapped, moved or destroyed inside its own step, which ends on the old game") {
    const Scratch folder;
    auto run = std::make_unique<Timeline>(Timeline::open(folder / "run.yore", {.autosave = yore::Autosave::at_rest()}));
    run->restore(arena());
    Timeline other;
    const int misuse = GENERATE(0, 1, 2, 3);

    CHECK(run->step([&](Draft& next) {
        if (misuse == 0) *run = Timeline{};
        if (misuse == 1) std::swap(*run, other);
        if (misuse == 2) other = std::move(*run);
        if (misuse == 3) run.reset();
        poison(next);
    }));
    if (misuse < 2) CHECK(run->world().turn() == 0);
    other = Timeline{};
    CHECK(Timeline::open(folder / "run.yore").world().get(orc, health) == 99);
}

TEST_CASE("an observer may close its timeline and open the file again, whatever call it hears of") {
    const Scratch folder;
    auto run = std::make_unique<Timeline>(Timeline::open(folder / "run.yore", {.autosave = yore::Autosave::at_rest()}));
    run->restore(poisoned(2));
    const auto call = GENERATE(0, 1, 2, 3);
    const std::string captured(100, 'x');
    run->on_commit([&, captured](const Commit&) {
        run.reset();
        run = std::make_unique<Timeline>(Timeline::open(folder / "run.yore"));
        CHECK(captured == std::string(100, 'x'));
    });
    run->on_commit([](const Commit&) { FAIL_CHECK("the observer of a closed timeline was called"); });

    if (call == 0) CHECK(run->step(poison));
    if (call == 1) CHECK(run->undo());
    if (call == 2) CHECK(run->seek(1));
    if (call == 3) run->restore(poisoned(7));
    CHECK(run->world().get(orc, health) == std::array{97, 99, 100, 93}.at(call));
}

}  // namespace
}  // namespace observing

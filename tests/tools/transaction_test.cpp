#include "support/files.hpp"
#include "tools/built.hpp"

namespace game {

using yore::StaleHandle;
using yore::Timeline;
using yore::Transaction;

TEST_CASE("a committed transaction makes the turn that a step would, and leaves copies alone") {
    World world = arena();
    const World copy = world;
    Transaction step{world};
    poison(step.draft());
    CHECK(step.is_open());
    CHECK(step.commit());
    CHECK_FALSE(step.is_open());
    CHECK(world.turn() == 2);
    CHECK(world.hash() == poisoned(1).hash());
    CHECK(copy.get(orc, health) == 100);
}

TEST_CASE("a transaction that is abandoned, cancelled or destroyed leaves the world as it was") {
    World world = arena();
    const auto copy = GENERATE(false, true) ? std::optional{world} : std::nullopt;
    const int ending = GENERATE(0, 1, 2);
    {
        Transaction step{world};
        poison(step.draft());
        step.draft().spawn();
        if (ending == 0) step.abandon();
        if (ending == 1) {
            step.draft().cancel();
            CHECK_FALSE(step.commit());
        }
    }
    CHECK(world.turn() == 1);
    CHECK(world.hash() == arena().hash());
}

TEST_CASE("a commit that breaks the schema throws, and has abandoned the step") {
    World world{yore::Schema{}.mode(yore::Schema::Mode::strict).range(health, 0, 100)};
    Transaction step{world};
    step.draft().set(step.draft().spawn(), health, 101);
    CHECK_THROWS_AS(step.commit(), yore::SchemaViolation);
    CHECK_FALSE(step.is_open());
    CHECK(world.turn() == 0);
    CHECK(world.size() == 0);
}

TEST_CASE("while a transaction is open, its world and its timeline throw") {
    World world = arena();
    Timeline timeline{arena()};
    const Transaction on_world{world};
    const Transaction on_timeline{timeline};
    CHECK_THROWS_AS(world.turn(), StaleHandle);
    CHECK_THROWS_AS(Transaction{world}, StaleHandle);
    CHECK_THROWS_AS(timeline.undo(), StaleHandle);
    CHECK_THROWS_AS(Transaction{timeline}, StaleHandle);
}

TEST_CASE("once a transaction has ended, all that came from it throws") {
    World world = arena();
    const auto copy = GENERATE(false, true) ? std::optional{world} : std::nullopt;
    Transaction step{world};
    Draft& next = step.draft();
    poison(next);
    const yore::DraftHandle handle{next};
    const auto query = next.query(health);
    auto dice = next.rng();
    dice.bits();
    CHECK(handle->get(orc, health) == 99);
    GENERATE(false, true) ? static_cast<void>(step.commit()) : step.abandon();
    const auto hash = world.hash();

    CHECK_THROWS_AS(next.get(orc, health), StaleHandle);
    CHECK_THROWS_AS(next.set(orc, health, 1), StaleHandle);
    CHECK_THROWS_AS(next.spawn(), StaleHandle);
    CHECK_THROWS_AS(next.spawn(Ent{}), StaleHandle);
    CHECK_THROWS_AS(next.put(world[orc]), StaleHandle);
    CHECK_THROWS_AS(next.rng().bits(), StaleHandle);
    CHECK_THROWS_AS(AnyVar{health}.erase(next, orc), StaleHandle);
    CHECK_THROWS_AS(handle->turn(), StaleHandle);
    CHECK_THROWS_AS(query.count(), StaleHandle);
    CHECK_THROWS_AS(dice.bits(), StaleHandle);
    CHECK_THROWS_AS(step.commit(), StaleHandle);
    step.abandon();
    CHECK(world.hash() == hash);
}

TEST_CASE("a handle outlives the draft of an ordinary step") {
    std::optional<yore::DraftHandle> handle;
    const World world = arena().step([&](Draft& next) { handle.emplace(next)->set(orc, health, 7); });
    CHECK(world.get(orc, health) == 7);
    CHECK(handle->is_stale());
    CHECK_THROWS_AS(**handle, StaleHandle);
}

TEST_CASE("a transaction cannot end inside update_all, and one that ends inside update stops it") {
    World world = arena();
    Transaction step{world};
    step.draft().update_all(health, [&](int hp) {
        CHECK_THROWS_AS(step.commit(), StaleHandle);
        CHECK_THROWS_AS(step.abandon(), StaleHandle);
        return hp + 1;
    });
    const auto commit_early = [&](int hp) { return step.commit() ? 0 : hp; };
    CHECK_THROWS_AS(step.draft().update(orc, health, commit_early), StaleHandle);
    CHECK(world.get(orc, health) == 101);
}

TEST_CASE("a transaction on a timeline is saved, observed and undone like a step") {
    const Scratch folder;
    auto timeline = Timeline::open(folder / "run.yore");
    timeline.restore(poisoned(2));
    timeline.undo();
    int commits = 0;
    timeline.on_commit([&](const yore::Commit& commit) { commits += commit.changed(armour) ? 1 : 0; });

    Transaction{timeline}.draft().set(orc, armour, 1);
    CHECK(timeline.latest() == 3);
    CHECK(commits == 0);

    Transaction step{timeline};
    step.draft().set(orc, armour, 2);
    CHECK(step.commit());
    CHECK(commits == 1);
    CHECK(yore::load(folder / "run.yore").get(orc, armour) == 2);
    CHECK(timeline.undo());
    CHECK_FALSE(timeline.world().has(orc, armour));
}

TEST_CASE("a timeline that is destroyed in a transaction is saved and closed when that ends") {
    const Scratch folder;
    std::optional timeline = Timeline::open(folder / "run.yore");
    Transaction step{*timeline};
    timeline.reset();
    step.draft().spawn();
    CHECK(step.commit());
    CHECK(Timeline::open(folder / "run.yore").world().size() == 1);
}

TEST_CASE("an observer may destroy the transaction that it hears of") {
    Timeline timeline;
    std::optional<Transaction> step;
    timeline.on_commit([&](const yore::Commit&) { step.reset(); });
    step.emplace(timeline).draft().spawn();
    CHECK(step->commit());
    CHECK_FALSE(step.has_value());
    CHECK(timeline.world().size() == 1);
}

}  // namespace game

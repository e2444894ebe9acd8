#include "support/files.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

using namespace game;
using yore::Timeline;

namespace {

void poison_for(Timeline& game, int turns) {
    for (int turn = 0; turn < turns; ++turn) game.step(poison);
}

template <class Where>
Timeline started(const Where& where, const yore::TimelineOptions& options = {}) {
    auto game = Timeline::open(where, options);
    game.restore(arena());
    return game;
}

/// A store whose disk can fill up.
class Failing final : public yore::Store {
public:
    bool fails = false;

    [[nodiscard]] std::string name() const override { return kept_.name(); }
    [[nodiscard]] std::optional<yore::SaveContents> load() override { return kept_.load(); }
    void replace(const yore::SaveHeader& header, std::string_view payload) override { room().replace(header, payload); }
    void commit(std::string_view payload) override { room().commit(payload); }
    void commit_durably(std::string_view payload) override { room().commit_durably(payload); }
    void flush() override { room().flush(); }
    [[nodiscard]] std::uint64_t size() const override { return kept_.size(); }
    void keep_copy(std::string_view label) override { room().keep_copy(label); }

private:
    yore::MemoryStore& room() { return fails ? throw yore::SaveFailed{"the disk is full"} : kept_; }

    yore::MemoryStore kept_;
};

}  // namespace

TEST_CASE("a timeline in memory gives its seed to a new world, and not to a game under way") {
    CHECK(Timeline{World{}, {.seed = 7}}.world().hash() == World{yore::Schema{}, 7}.hash());
    CHECK(Timeline{arena(), {.seed = 7}}.world().hash() == arena().hash());
}

TEST_CASE("undo and seek move a cursor, and the next step discards what lies ahead") {
    Timeline game{arena()};
    poison_for(game, 5);

    CHECK_FALSE(game.redo());
    CHECK(game.undo());
    CHECK(game.seek(2));
    CHECK(game.redo());
    CHECK(game.world().get(orc, health) == 98);
    CHECK_FALSE(game.step([](Draft& next) { next.cancel(); }));
    CHECK(game.latest() == 6);
    CHECK(game.step([](Draft& next) { next.set(orc, health, 1); }));
    CHECK_FALSE(game.redo());
    CHECK(listed(game.world()[orc].history(health)) == Ints{1, 98, 99, 100});
    CHECK(game.seek(0));
    CHECK_FALSE(game.undo());
    CHECK(game.world().hash() == World{}.hash());
}

TEST_CASE("rollback goes to the last rest point, and a barrier stops everything") {
    Timeline game{arena()};
    CHECK_FALSE(game.rollback());
    game.rest();
    poison_for(game, 2);
    CHECK(game.rollback());
    CHECK(game.world().turn() == 1);

    poison_for(game, 3);
    game.barrier();
    poison_for(game, 2);
    CHECK(game.rollback());
    CHECK(game.world().turn() == 4);
    CHECK_FALSE(game.undo());
    CHECK_FALSE(game.seek(1));
    CHECK(game.world().as_of(1).get(orc, health) == 100);
}

TEST_CASE("a barrier goes with its world through copies, saves, JSON, merges and restores") {
    Timeline game{poisoned(2)};
    const World before = game.world();
    game.barrier();
    poison_for(game, 2);
    const World world = game.world();
    std::stringstream json;
    yore::save_json(world, json);

    for (const World& same : {world, loaded(bytes_of(world)), yore::load_json(json), world.as_of(4)}) {
        CHECK(Timeline{same}.earliest() == 3);
        Timeline other;
        other.restore(same);
        CHECK(other.earliest() == 3);
    }
    CHECK(Timeline{before}.earliest() == 0);
    CHECK(Timeline{loaded(bytes_of(world.as_of(2)))}.earliest() == 2);
    CHECK(Timeline{yore::merge(before, world, before)}.earliest() == 3);
    CHECK(Timeline{yore::merge(arena(), arena(), world)}.earliest() == 5);
}

TEST_CASE("undo is exact or refused") {
    Timeline game{arena(), {.keep = GENERATE(Keep::turns(3), Keep::all().except(health, Keep::last(4)))}};
    poison_for(game, 20);
    int undone = 0;
    while (game.undo()) CHECK(game.world().get(orc, health) == 80 + ++undone);

    CHECK(undone == 3);
}

TEST_CASE("a timeline cannot be used in the middle of its step") {
    Timeline game{arena()};
    game.step([&](Draft&) {
        CHECK_THROWS_AS(game.world(), yore::Error);
        CHECK_THROWS_AS(game.undo(), yore::Error);
        CHECK_THROWS_AS(game.step(poison), yore::Error);
    });

    CHECK(game.world().turn() == 2);
}

TEST_CASE("an observer hears the cause and the changed variables") {
    using Cause = yore::Commit::Cause;
    using Heard = std::vector<std::pair<Cause, Strings>>;
    const auto store = std::make_shared<yore::MemoryStore>();
    started(store).rest();
    auto game = Timeline::open(store);
    Heard heard;
    game.on_commit([&](const yore::Commit& commit) {
        CHECK(commit.changed(health));
        heard.emplace_back(commit.cause, commit.names());
    });
    game.step(poison);
    game.undo();
    game.redo();
    game.rollback();
    game.restore(holding("health", 1));

    CHECK(heard == Heard{{Cause::load, {"desc", "health", "player", "position"}},
                         {Cause::step, {"health"}},
                         {Cause::undo, {"health"}},
                         {Cause::redo, {"health"}},
                         {Cause::rollback, {"health"}},
                         {Cause::restore, {"health"}}});
}

TEST_CASE("a copy of a commit keeps its world") {
    Timeline game{arena()};
    std::vector<yore::Commit> queue;
    game.on_commit([&](const yore::Commit& commit) { queue.push_back(commit); });
    game.step(poison);
    game.step(poison);

    CHECK(queue.at(0).world.get(orc, health) == 99);
    CHECK(queue.at(1).world.get(orc, health) == 98);
}

TEST_CASE("quitting while rewound loses nothing") {
    const Scratch folder;
    {
        auto game = started(folder / "run.yore");
        CHECK_THROWS_AS(Timeline::open(folder / "run.yore"), yore::SaveFailed);
        game.barrier();
        poison_for(game, 2);
        game.rest();
        poison_for(game, 3);
        game.seek(4);
        CHECK(yore::load(folder / "run.yore").turn() == 4);
    }
    auto game = Timeline::open(folder / "run.yore");

    CHECK(game.seek(6));
    CHECK(game.world().get(orc, health) == 95);
    CHECK(game.rollback());
    CHECK(game.world().turn() == 3);
    CHECK(game.earliest() == 1);
}

TEST_CASE("a new save draws a seed unless it is given one") {
    const auto seed = [](const yore::TimelineOptions& options) {
        return Timeline::open(std::make_shared<yore::MemoryStore>(), options).world().seed();
    };

    CHECK(seed({}) != seed({}));
    CHECK(seed({.seed = 0}) == 0);
}

TEST_CASE("players may save only at rest points, or every few turns") {
    const auto store = std::make_shared<yore::MemoryStore>();
    const auto saved_turn = [&] {
        const auto copy = std::make_shared<yore::MemoryStore>();
        const auto contents = store->load();
        copy->replace(contents->header, contents->payloads[0]);
        for (std::size_t i = 1; i < contents->payloads.size(); ++i) copy->commit(contents->payloads[i]);
        return Timeline::open(copy).world().turn();
    };
    const bool at_rest = GENERATE(false, true);
    auto game = started(store, {.autosave = at_rest ? yore::Autosave::at_rest() : yore::Autosave::every_turns(4)});
    poison_for(game, 6);

    CHECK(saved_turn() == (at_rest ? 1 : 5));
    game.rest();
    CHECK(saved_turn() == 7);
}

TEST_CASE("a step that cannot be saved did not happen") {
    const auto store = std::make_shared<yore::MemoryStore>();
    auto game = started(store);
    poison_for(game, 2);
    game.undo();

    CHECK_THAT(
        message_of<yore::SaveFailed>([&] { return game.step([](Draft& next) { next.set(orc, "brain", &next); }); }),
        says("\"brain\""));
    CHECK(game.redo());
    CHECK(Timeline::open(store).world().hash() == poisoned(2).hash());
}

TEST_CASE("a schema's Keep never shortens undo in a running game") {
    const auto store = std::make_shared<yore::MemoryStore>();
    const yore::TimelineOptions options{.schema = yore::Schema{}.keep(health, Keep::last(2))};
    auto game = Timeline::open(store, options);
    game.restore(poisoned(10));
    CHECK(Timeline::open(store, options).earliest() == 10);

    CHECK(game.seek(2));
    auto reopened = Timeline::open(store, options);
    CHECK(reopened.world().get(orc, health) == 99);
    CHECK(reopened.seek(11));
    CHECK(reopened.world().get(orc, health) == 90);
}

TEST_CASE("a migration covers the turns ahead and keeps the original, and a refusal leaves the file alone") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    {
        auto game = started(path);
        poison_for(game, 3);
        game.seek(2);
    }
    const auto original = contents_of(path);
    yore::Schema schema{"cave", 1};
    CHECK_THROWS_AS(Timeline::open(path, {.schema = schema}), yore::UnreadableSave);
    CHECK(contents_of(path) == original);

    auto game = Timeline::open(
        path, {.schema = schema.migration(0, [](yore::Migration& save) { save.rename("health", "life"); })});
    CHECK(game.world().get<int>(orc, "life") == 99);
    CHECK(game.seek(4));
    CHECK(game.world().get<int>(orc, "life") == 97);
    CHECK(contents_of(folder / "run.yore.v0") == original);
}

TEST_CASE("a rest point that cannot be saved is not made") {
    const auto store = std::make_shared<Failing>();
    auto game = started(store);
    game.step(poison);
    store->fails = true;
    CHECK_THROWS_AS(game.rest(), yore::SaveFailed);

    store->fails = false;
    game.step(poison);
    CHECK_FALSE(game.rollback());
}

TEST_CASE("a timeline that is assigned over saves its turns and lets go of its file") {
    const Scratch folder;
    auto game = started(folder / "run.yore", {.autosave = yore::Autosave::at_rest()});
    poison_for(game, 2);
    game = Timeline{};

    CHECK(Timeline::open(folder / "run.yore", {.autosave = yore::Autosave::every_turn()}).world().get(orc, health) ==
          98);
}

#include "support/files.hpp"
#include "tools/built.hpp"

#include <fmt/format.h>

namespace game {
namespace {

using yore::SaveFollower;
using yore::Timeline;
using yore::Turn;

/// A line for each change, from that turn on.
Strings changes_told(const World& world, Turn first) {
    Strings told;
    for (const AnyVar var : yore::variables_of(world)) {
        yore::each_change_from(world, var, first, [&](const yore::AnyChange& change) {
            told.push_back(fmt::format("{:06} {} {} {}", change.turn, var.name(), change.id.number(),
                                       yore::json_of(change.after, change.before).str()));
        });
    }
    std::ranges::stable_sort(told, {}, [](const std::string& line) { return line.substr(0, 6); });
    return told;
}

/// Writes small values, a grid and a list that is long enough to be saved as patches, and spawns or destroys.
void busy_turn(Draft& next) {
    const yore::Var<Ints> diary{"diary"};
    auto dice = next.rng("dice");
    poison(next);
    auto days = next.get_or(yore::global, diary, Ints(300, 1000));
    days.at(dice.below(days.size())) = dice.range(0, 99);
    next.set(yore::global, diary, days);
    next.set(yore::global, tiles,
             next.get_or(yore::global, tiles, yore::Grid<char>{9, 9, '#'}).with({dice.range(0, 8), 4}, '.'));
    const Ids extras = ids_of(next.query(armour));
    extras.size() > 3 ? next.destroy(extras.front()) : void(next.spawn(Ent{}.extend(armour, 1)));
    next.set(orc, desc, std::string(200, static_cast<char>(dice.range('a', 'z'))));
}

Strings saved_changes(const std::filesystem::path& path) {
    auto save = yore::SaveFile::open(path);
    return changes_told(save.world_at(save.latest()), 0);
}

/// Knows only what its polls have told it, as a page does.
struct Reader {
    explicit Reader(const std::filesystem::path& path) : follower{path} {}

    void catch_up(const Timeline& timeline) {
        if (const auto first = follower.poll()) {
            whole_reads += *first == 0 ? 1 : 0;
            while (!known.empty() && std::stoi(known.back()) >= *first) known.pop_back();
            for (auto& line : changes_told(follower.world(), *first)) known.push_back(std::move(line));
        }
        REQUIRE(follower.cursor() == timeline.world().turn());
        REQUIRE(follower.world().as_of(follower.cursor()).hash() == timeline.world().hash());
    }

    SaveFollower follower;
    Strings known;
    int whole_reads = 0;
};

}  // namespace

TEST_CASE("a follower gives the first turn that is new, through undo, a rest point and a barrier") {
    const Scratch folder;
    SaveFollower follower{folder / "run.yore"};
    CHECK_THAT(message_of<yore::UnreadableSave>([&] { return follower.poll(); }), says("does not exist"));
    CHECK_FALSE(follower.poll());
    CHECK_THAT(message_of<yore::Error>([&] { return follower.world(); }), says("has not been read"));

    auto timeline = Timeline::open(folder / "run.yore", {.schema = yore::Schema{"brawl", 3}});
    timeline.restore(poisoned(1));
    CHECK(follower.poll() == 0);
    CHECK(follower.world().schema().game() == "brawl");
    CHECK_FALSE(follower.poll());

    for (int turn = 3; turn <= 6; ++turn) timeline.step(poison);
    CHECK(follower.poll() == 3);
    CHECK(follower.world().get(orc, health) == 95);
    CHECK(follower.facts().size == std::filesystem::file_size(folder / "run.yore"));

    timeline.seek(4);
    CHECK(follower.poll() == 7);
    CHECK((follower.cursor() == 4 && follower.world().turn() == 6));

    timeline.step(poison);
    CHECK(follower.poll() == 5);
    CHECK((follower.cursor() == 5 && follower.world().turn() == 5));

    timeline.rest();
    CHECK(follower.poll() == 5);
    CHECK(follower.rests() == std::set<Turn>{5});
    timeline.barrier();
    CHECK(follower.poll() == 6);
    CHECK(follower.barrier() == 5);
}

TEST_CASE("a follower waits for the rest of a frame, and starts again after damage or another save") {
    const Scratch folder;
    auto timeline = Timeline::open(folder / "run.yore");
    timeline.restore(arena());
    const auto before = contents_of(folder / "run.yore");
    timeline.step(poison);
    const auto after = contents_of(folder / "run.yore");

    SaveFollower follower{folder / "copy.yore"};
    put_contents(folder / "copy.yore", before);
    CHECK(follower.poll() == 0);
    for (auto size = before.size() + 1; size < after.size(); ++size) {
        put_contents(folder / "copy.yore", after.substr(0, size));
        CHECK_FALSE(follower.poll());
        CHECK(follower.world().turn() == 1);
    }
    put_contents(folder / "copy.yore", after);
    CHECK(follower.poll() == 2);

    put_contents(folder / "copy.yore", "a shopping list, and no save");
    CHECK_THAT(message_of<yore::UnreadableSave>([&] { return follower.poll(); }), says("not a yore save"));
    CHECK_FALSE(follower.poll());
    yore::save(poisoned(200), folder / "plain.yore");
    std::filesystem::rename(folder / "plain.yore", folder / "copy.yore");
    CHECK(follower.poll() == 0);
    CHECK(follower.world().hash() == poisoned(200).hash());
}

TEST_CASE("what a follower's polls add up to is the save, which it reads once through undo, compaction and restarts") {
    const bool in_background = GENERATE(false, true);
    const Scratch folder;
    const auto path = folder / "run.yore";
    std::optional timeline = Timeline::open(path, {.seed = 1});
    timeline->restore(arena().step([&](Draft& next) {
        // This compresses to nothing, but makes the save too large to compact within a step.
        if (in_background) next.set(yore::global, desc, std::string(600'000, 'x'));
    }));
    Reader reader{path};
    std::mt19937 dice{7};
    int compactions = 0;
    for (int round = 1; round <= 400 || compactions < 2; ++round) {
        REQUIRE(round < 5000);
        const auto size = std::filesystem::file_size(path);
        for (auto left = 1 + (dice() % 2); left > 0; --left) {
            const bool undoes = dice() % 4 == 0 && timeline->world().turn() > 2;
            undoes ? timeline->undo() : timeline->step(busy_turn);
        }
        compactions += std::filesystem::file_size(path) < size && round % 400 != 6 ? 1 : 0;
        reader.catch_up(*timeline);
        if (round % 400 != 5) continue;
        timeline.reset();
        timeline = Timeline::open(path);
    }
    CHECK(reader.known == saved_changes(path));
    CHECK(reader.whole_reads == 1);
}

TEST_CASE("a follower that misses turns, restarts and copies of the file still shows what a fresh load does") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    std::optional timeline = Timeline::open(path, {.seed = 1});
    timeline->restore(arena());
    Reader reader{path};
    std::mt19937 dice{11};
    auto backup = contents_of(path);
    int polls = 0;
    for (int round = 1; round <= 160; ++round) {
        const auto action = dice() % 16;
        if (action <= 2) {
            timeline.reset();
            if (action == 1) backup = contents_of(path);
            if (action == 2) put_contents(path, backup);
            timeline = Timeline::open(path);
        } else if (action <= 5 && timeline->world().turn() > timeline->earliest() + 1) {
            timeline->undo();
        } else if (action == 6 && round % 4 == 0) {
            timeline->restore(poisoned(round % 7));
        } else {
            timeline->step([&](Draft& next) {
                busy_turn(next);
                next.set(yore::global, "round", round);
            });
        }
        if (dice() % 2 == 0) continue;
        CAPTURE(round, ++polls);
        reader.catch_up(*timeline);
        REQUIRE(reader.known == saved_changes(path));
    }
    CHECK(reader.whole_reads > 10);
    CHECK(reader.whole_reads < polls / 2);
}

TEST_CASE("a follower reads the save again after a restart only if the schema has changed what it holds") {
    using yore::Schema;
    const yore::Var<Id> owner{"owner"};
    const yore::Var<std::int64_t> wide_health{"health"};
    const auto nothing = [](yore::Migration&) {};
    const auto [schema, first] = GENERATE_REF(table<Schema, Turn>({
        {Schema{"brawl", 1}, 4},
        {Schema{"brawl", 1}.declare(health).declare(owner), 4},
        {Schema{"brawl", 2}.migration(1, nothing), 0},
        {Schema{"brawl", 1}.declare(wide_health), 0},
        {Schema{"brawl", 1}.transient(health), 0},
        {Schema{"brawl", 1}.link(owner, yore::OnDestroy::erase), 0},
    }));
    const Scratch folder;
    const auto path = folder / "run.yore";
    Timeline::open(path, {.schema = Schema{"brawl", 1}}).restore(poisoned(2));
    SaveFollower follower{path};
    REQUIRE(follower.poll() == 0);

    Timeline::open(path, {.schema = schema}).step([](Draft&) {});

    CHECK(follower.poll().value() == first);
}

TEST_CASE("a follower holds a bounded past under the game's Keep, and reads on through most compactions") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    auto timeline = Timeline::open(path, {.seed = 1, .keep = yore::Keep::turns(20)});
    timeline.restore(arena());
    SaveFollower follower{path};
    int whole_reads = 0;
    int compactions = 0;
    for (int turn = 1; turn <= 2000; ++turn) {
        const auto size = std::filesystem::file_size(path);
        timeline.step(busy_turn);
        compactions += std::filesystem::file_size(path) < size ? 1 : 0;
        whole_reads += follower.poll() == 0 ? 1 : 0;
        if (turn % 100 != 0) continue;
        REQUIRE(follower.world().hash() == timeline.world().hash());
        REQUIRE(yore::turns_with_changes(follower.world()).size() < 800);
    }
    CHECK(whole_reads * 2 < compactions);
}

}  // namespace game

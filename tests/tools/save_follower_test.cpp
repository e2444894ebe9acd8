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

TEST_CASE("what a follower's polls add up to is the save, through undo, compaction and restarts") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    std::optional timeline = Timeline::open(path, {.seed = 1});
    timeline->restore(arena());
    SaveFollower follower{path};
    std::mt19937 dice{7};
    Strings known;
    int whole_reads = 0;
    for (int round = 1; round <= 300; ++round) {
        for (auto left = 1 + (dice() % 3); left > 0; --left) {
            const bool undoes = dice() % 4 == 0 && timeline->world().turn() > 1;
            undoes ? timeline->undo() : timeline->step(busy_turn);
        }
        const Turn first = follower.poll().value();
        whole_reads += first == 0 ? 1 : 0;
        std::erase_if(known, [&](const std::string& line) { return std::stoi(line) >= first; });
        for (auto& line : changes_told(follower.world(), first)) known.push_back(std::move(line));
        REQUIRE(follower.cursor() == timeline->world().turn());
        REQUIRE(follower.world().as_of(follower.cursor()).hash() == timeline->world().hash());
        if (round % 150 != 0) continue;
        auto save = yore::SaveFile::open(path);
        REQUIRE(known == changes_told(save.world_at(save.latest()), 0));
        timeline.reset();
        timeline = Timeline::open(path);
    }
    CHECK(whole_reads >= 3);
    CHECK(whole_reads <= 10);
}

}  // namespace game

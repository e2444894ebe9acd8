#include "support/files.hpp"
#include "tools/built.hpp"

namespace game {
namespace {

using yore::SaveFile;

/// Turns 1 to 6, with a barrier at 2, a rest point at 3, and the last two undone. The orc has 101 - turn health.
void write_autosave(const std::filesystem::path& path) {
    auto timeline = yore::Timeline::open(path, {.schema = yore::Schema{"brawl", 3}});
    timeline.restore(poisoned(1));
    timeline.barrier();
    timeline.step(poison);
    timeline.rest();
    for (int turn = 4; turn <= 6; ++turn) timeline.step(poison);
    timeline.seek(4);
}

void check_same_line(SaveFile save) {
    CHECK(save.world().schema().game() == "brawl");
    CHECK(save.world().turn() == 4);
    CHECK(save.latest() == 6);
    CHECK(save.rests() == std::vector<yore::Turn>{3});
    CHECK(save.barrier() == 2);
    for (const int turn : {6, 1, 5, 4, 2}) CHECK(save.world_at(turn).get(orc, health) == 101 - turn);
    CHECK(save.world().get(orc, health) == 97);
}

SaveFile save_from(const std::string& bytes) {
    std::istringstream in{bytes};
    return SaveFile::open(in, "the copy");
}

}  // namespace

TEST_CASE("a save file gives its facts and every turn, and so do its copies as bytes and as JSON") {
    const Scratch folder;
    write_autosave(folder / "run.yore");
    auto save = SaveFile::open(folder / "run.yore");
    CHECK_THAT(save.facts().name, says("run.yore"));
    CHECK(save.facts().size == std::filesystem::file_size(folder / "run.yore"));
    CHECK(save.facts().is_autosave);
    CHECK_FALSE(save.facts().torn);
    CHECK(save.world_at(1).turn() == 1);
    CHECK_THAT(message_of<yore::Error>([&] { return save.world_at(7); }), says("its last is 6"));
    CHECK_THROWS_AS(save.world_at(-1), yore::Error);

    CHECK_FALSE(save_from(save.to_bytes()).facts().is_autosave);
    check_same_line(save_from(save.to_bytes()));
    std::ostringstream json;
    save.write_json(json);
    check_same_line(SaveFile::from_json(json.str(), "run.json").save);
    check_same_line(std::move(save));
    CHECK_THROWS_AS(save.world(), yore::StaleHandle);  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a save file of an old format says which") {
    CHECK(SaveFile::open(source_file("tests/golden/plain-1.yore")).facts().format == 1);
    CHECK(SaveFile::open(source_file("tests/golden/plain-2.yore")).facts().format == 2);
}

TEST_CASE("pruning a save file keeps its present and its undone turns") {
    const Scratch folder;
    write_autosave(folder / "run.yore");
    auto save = SaveFile::open(folder / "run.yore");
    CHECK(save.world_at(1).turn() == 1);
    save.prune(Keep::current());
    CHECK_THROWS_AS(save.world_at(3), yore::Pruned);
    CHECK(save.world().get(orc, health) == 97);
    CHECK(save_from(save.to_bytes()).world_at(6).get(orc, health) == 95);
}

TEST_CASE("salvage gives what comes before the damage, and throws where it cannot judge") {
    const Scratch folder;
    write_autosave(folder / "run.yore");
    CHECK_FALSE(SaveFile::salvage(folder / "run.yore").damage.has_value());
    {
        yore::FileStore store{folder / "run.yore"};
        static_cast<void>(store.load());
        store.commit("\x7f");
    }
    CHECK_THROWS_AS(SaveFile::open(folder / "run.yore"), yore::UnreadableSave);
    auto left = SaveFile::salvage(folder / "run.yore");
    REQUIRE(left.damage.has_value());
    CHECK(left.damage->reason() == yore::UnreadableSave::Reason::damaged);
    check_same_line(std::move(left.save).value());

    std::istringstream cut{contents_of(folder / "run.yore").substr(0, 60)};
    CHECK_FALSE(SaveFile::salvage(cut, "the cut").save.has_value());
    CHECK_THROWS_AS(SaveFile::salvage(folder / "absent"), yore::UnreadableSave);
}

TEST_CASE("an import lists the variables whose types it inferred") {
    const auto made =
        SaveFile::from_json(R"({"variables": {"desc": "str"}, "entities": [{"desc": "", "health": 9}]})", "a");
    CHECK(made.inferred == std::vector<AnyVar>{health});
}

}  // namespace game

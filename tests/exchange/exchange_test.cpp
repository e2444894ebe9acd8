// `./dev toolchains` has each build run [write], and another build [read] what it wrote.

#include "exchange/brawl.hpp"
#include "save/container/container.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;
using yore::World;

constexpr std::uint64_t brawl_seed = 0xfedcba9876543210U;

/// Leaves the autosave with one turn ahead of its cursor.
World write_brawl(const fs::path& folder, std::uint64_t seed = brawl_seed) {
    const auto resume = [&](int orders) {
        auto line = brawl::game().open(folder / "autosave.yore", {.seed = seed});
        brawl::play_on(line, orders);
        return line;
    };
    // When an autosave is compacted depends on zstd's release. Reopening compacts it, and 14 orders are too few to.
    resume(56);
    const auto line = resume(14);
    yore::save(line.world(), folder / "save.yore");
    yore::save_json(line.world(), folder / "save.json");
    yore::save(yore::replay_of(line.world()), folder / "game.replay");
    return line.world();
}

/// Every change, with its turn and cause.
std::string history_of(const World& world) {
    std::ostringstream text;
    yore::save_json(world, text);
    return text.str();
}

/// The bytes before compression, which alone may differ between releases of zstd.
std::vector<std::string> payloads_of(const fs::path& path) {
    using namespace yore::detail;
    const auto kind = path.extension() == ".replay" ? SaveKind::replay : SaveKind::plain;
    const auto found = salvage_save(contents_of(path), "the file", kind);
    REQUIRE_FALSE(found.damage);
    return found.contents.payloads;
}

std::string history_after_resuming(const fs::path& autosave) {
    const Scratch folder;
    fs::copy_file(autosave, folder / "autosave.yore");
    auto line = brawl::game().open(folder / "autosave.yore");
    REQUIRE(line.redo());
    brawl::play_on(line, 3);
    return history_of(line.world());
}

/// The ways in which the files in a folder are not those that this build makes.
Names differences(const fs::path& theirs) {
    const Scratch ours;
    const World played = write_brawl(ours.path());
    const auto history = history_of(played);
    Names found;
    const auto expect = [&](bool same, const std::string& what) {
        if (!same) found.push_back(what);
    };
    const auto expect_played = [&](const World& world, const std::string& name) {
        expect(world.hash() == played.hash(), "hash of " + name);
        expect(history_of(world) == history, "history of " + name);
    };

    for (const std::string name : {"save.yore", "autosave.yore"}) expect_played(yore::load(theirs / name), name);
    expect_played(yore::load_json(theirs / "save.json"), "save.json");
    const auto replayed = brawl::game().check(yore::load_replay(theirs / "game.replay"));
    expect(bool{replayed}, "a turn of game.replay");
    expect_played(replayed.world, "game.replay");
    expect(history_after_resuming(theirs / "autosave.yore") == history_after_resuming(ours / "autosave.yore"),
           "future of autosave.yore");

    for (const std::string name : {"save.yore", "autosave.yore", "game.replay"})
        expect(payloads_of(theirs / name) == payloads_of(ours / name), "bytes of " + name);
    expect(contents_of(theirs / "save.json") == contents_of(ours / "save.json"), "bytes of save.json");
    return found;
}

fs::path exchange_folder() {
    const char* folder = std::getenv("YORE_EXCHANGE");
    if (folder == nullptr) throw std::runtime_error{"set YORE_EXCHANGE to a folder"};
    return folder;
}

}  // namespace

TEST_CASE("the brawl ends in its recorded hash, after many deaths") {
    const Scratch folder;
    const World world = write_brawl(folder.path());
    CHECK(world.turn() == 61);
    CHECK(world.size() < 80);
    CHECK(world.hash() == 0x8990543d37002608U);
}

TEST_CASE("files of another game, or with one turn or cause altered, are told from this build's") {
    const Scratch folder;
    write_brawl(folder.path(), brawl_seed + 1);
    CHECK(differences(folder.path()).size() == 13);

    fs::remove(folder / "autosave.yore");
    auto replay = yore::replay_of(write_brawl(folder.path()));
    ++replay.turns.back().hash;
    yore::save(replay, folder / "game.replay");
    auto json = contents_of(folder / "save.json");
    std::istringstream altered{json.replace(json.find("marching"), 8, "strolling")};
    yore::save(yore::load_json(altered), folder / "save.yore");
    CHECK(differences(folder.path()) ==
          Names{"history of save.yore", "a turn of game.replay", "bytes of save.yore", "bytes of game.replay"});
}

TEST_CASE("write the brawl for other builds", "[.write]") { CHECK(write_brawl(exchange_folder()).turn() == 61); }

TEST_CASE("another build's brawl is the same as this one's", "[.read]") {
    const auto found = differences(exchange_folder());
    CAPTURE(found);
    CHECK(found.empty());
}

// What a sync tool or a user may do to the files of a running game.

#include "faults/autosaves.hpp"
#include "support/fake_disk.hpp"

namespace changed_file_test {

using namespace autosaves;
using yore::Timeline;
namespace fs = std::filesystem;

/// Changes the file, and returns the bytes that must then be kept, if any.
std::optional<std::string> tamper(const fs::path& path, const std::string& how) {
    const auto ours = contents_of(path);
    if (how == "deleted") return fs::remove(path), std::nullopt;
    std::string theirs = noise(ours.size());
    if (how == "emptied") theirs.clear();
    if (how == "cut") theirs = ours.substr(0, ours.size() - 5);
    if (how == "lengthened") theirs = ours + "more";
    if (how == "flipped") theirs = with_flip(ours, 40);
    if (how == "renamed over") {
        put_contents(path.parent_path() / "theirs", theirs);
        fs::rename(path.parent_path() / "theirs", path);
    } else {
        const auto time = fs::last_write_time(path);
        put_contents(path, theirs);
        // Only the clock shows this one, and some clocks tick slowly.
        if (how == "flipped") fs::last_write_time(path, time + std::chrono::seconds{5});
    }
    return theirs;
}

TEST_CASE("whatever is done to a running game's file, the next write saves the game and keeps the other bytes") {
#ifdef _WIN32
    const std::string how = GENERATE("emptied", "cut", "lengthened", "same size", "flipped");
#else
    const std::string how = GENERATE("emptied", "cut", "lengthened", "same size", "flipped", "deleted", "renamed over");
#endif
    const std::string before = GENERATE("playing", "flushed", "reopened", "compacting");
    const std::string write = GENERATE("step", "undo", "rest", "barrier", "flush", "restore", "close");
    CAPTURE(how, before, write);
    const SaveLog log;
    const SmallCompactions small{false};
    const Scratch folder;
    const auto path = folder / "run.yore";
    auto game = Timeline::open(path);
    play(game, 3, before == "compacting" ? 12'000 : 10);
    if (before == "flushed") game.flush();
    if (before == "reopened") game = Timeline{}, game = Timeline::open(path);
    REQUIRE(fs::exists(folder / "run.yore.yore-next") >= (before == "compacting"));

    const auto theirs = tamper(path, how);
    if (write == "step") play(game, 1);
    if (write == "undo") game.undo();
    if (write == "rest") game.rest();
    if (write == "barrier") game.barrier();
    if (write == "flush") game.flush();
    if (write == "restore") game.restore(game::arena());
    const auto hash = game.world().hash();
    if (write == "close") game = Timeline{};

    CHECK(yore::load(path).hash() == hash);
    CHECK_THAT(log.text(), says("by another program"));
    game = Timeline{};
    CHECK(names_in(folder.path()) == (theirs ? Names{"run.yore", "run.yore.conflict"} : Names{"run.yore"}));
    if (theirs) CHECK(contents_of(folder / "run.yore.conflict") == *theirs);
}

TEST_CASE("a file that is only touched, or copied back as it was, is no conflict") {
    const SaveLog log;
    const Scratch folder;
    const auto path = folder / "run.yore";
    {
        auto game = Timeline::open(path);
        play(game, 2);
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours{1});
        play(game, 2);
        put_contents(path, contents_of(path));
        play(game, 2);
    }

    CHECK(yore::load(path).turn() == 6);
    CHECK(names_in(folder.path()) == Names{"run.yore"});
    CHECK(log.text().empty());
}

TEST_CASE("a store refuses commits to another's file of the same size and time, and each such file is kept") {
    const SaveLog log;
    FakeDisk disk;
    yore::FileStore store{"run.yore"};
    store.replace({}, "world");
    const std::array theirs{noise(store.size(), 1), noise(store.size(), 2)};
    for (const auto& bytes : theirs) {
        disk.overwrite("run.yore", bytes);
        CHECK_THAT(message_of<yore::SaveFailed>([&] { bytes == theirs[0] ? store.commit("one") : store.flush(); }),
                   says("call replace"));
        store.replace({}, "world");
    }

    CHECK(disk.contents("run.yore.conflict") == theirs[0]);
    CHECK(disk.contents("run.yore.conflict.2") == theirs[1]);
}

TEST_CASE("a failure or a power cut at any point in saving over another's file loses neither") {
    const SaveLog log;
    const bool dies = GENERATE(false, true);
    const auto theirs = game::bytes_of(game::arena());
    for (int call = 0;; ++call) {
        CAPTURE(dies, call);
        FakeDisk disk;
        bool saved = false;
        try {
            auto game = Timeline::open("run.yore");
            play(game, 3);
            disk.put("run.yore", theirs);
            dies ? disk.die_after(call) : disk.fail(call);
            game.barrier();
            saved = true;
        } catch (const yore::SaveFailed&) {  // NOLINT(bugprone-empty-catch): `saved` says so
        }
        const bool struck = disk.heal();
        disk.cut_power(call);
        REQUIRE(std::ranges::any_of(disk.files(), [&](const auto& name) { return disk.contents(name) == theirs; }));
        if (saved) REQUIRE(yore::load("run.yore").turn() == 3);
        if (!struck) break;
    }
}

TEST_CASE("the longest names can be saved to, each with a lock of its own") {
    const SaveLog log;
    const Scratch folder;
    const auto length = GENERATE(244, 245, 250, 254);
    const std::array paths{folder / (std::string(length, 'n') + "1"), folder / (std::string(length, 'n') + "2")};
    {
        auto first = Timeline::open(paths[0]);
        auto second = Timeline::open(paths[1]);
        play(first, 1);
        play(second, 2);
        CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::save(game::arena(), paths[0]); }), says("in use"));
    }
    CHECK(yore::load(paths[0]).turn() == 1);
    CHECK(yore::load(paths[1]).turn() == 2);
    yore::FileStore store{paths[0]};
    store.keep_copy("v1");
    store.replace({}, "world");
    CHECK(store.load()->payloads == Payloads{"world"});
}

#ifndef _WIN32

TEST_CASE("a name need not be UTF-8, and a long one is shortened between letters") {
    const SaveLog log;
    const Scratch folder;
    std::string accents;
    while (accents.size() < 254) accents += "é";
    const std::string name =
        GENERATE_COPY(as<std::string>{}, "caf\xe9\n\xff", std::string(255, '\x80'), accents, "a" + accents);
    auto game = Timeline::open(folder / name);
    put_contents(folder / name, "theirs");
    play(game, 1);

    CHECK(yore::load(folder / name).turn() == 1);
    CHECK(names_in(folder.path()).size() == 3);
    for (const auto& beside : names_in(folder.path()))
        CHECK((yore::printable(beside) == beside || !name.ends_with("é")));
}

TEST_CASE("while its folder is gone a game cannot step, and then it saves under its own name again") {
    const SaveLog log;
    const Scratch folder;
    const bool comes_back = GENERATE(true, false);
    fs::create_directory(folder / "saves");
    auto game = Timeline::open(folder / "saves/run.yore");
    play(game, 2);
    fs::rename(folder / "saves", folder / "moved");
    CHECK_THAT(message_of<yore::SaveFailed>([&] { play(game, 1); }), says("there is no folder"));
    CHECK_THROWS_AS(game.barrier(), yore::SaveFailed);
    CHECK(yore::load(folder / "moved/run.yore").turn() == 2);

    comes_back ? fs::rename(folder / "moved", folder / "saves")
               : static_cast<void>(fs::create_directory(folder / "saves"));
    play(game, 1);
    CHECK(yore::load(folder / "saves/run.yore").turn() == 3);
    CHECK(names_in(folder / "saves") == Names{"run.yore", "run.yore.yore-lock"});
}

TEST_CASE("a game that was opened through a link saves to wherever that name now leads") {
    const SaveLog log;
    const Scratch folder;
    fs::create_symlink("real", folder / "link");
    auto game = Timeline::open(folder / "link");
    play(game, 2);
    fs::remove(folder / "link");
    play(game, 1);

    CHECK(yore::load(folder / "link").turn() == 3);
    CHECK(yore::load(folder / "real").turn() == 2);
}

TEST_CASE("a lock that is deleted or replaced is taken again, unless a second game has it") {
    const SaveLog log;
    const Scratch folder;
    const auto path = folder / "run.yore";
    const bool replaced = GENERATE(false, true);
    const auto spoil_lock = [&] {
        fs::remove(folder / "run.yore.yore-lock");
        if (replaced) put_contents(folder / "run.yore.yore-lock", "");
    };
    auto first = Timeline::open(path);
    spoil_lock();
    play(first, 2);
    CHECK_THAT(message_of<yore::SaveFailed>([&] { return Timeline::open(path); }), says("in use"));

    spoil_lock();
    auto second = Timeline::open(path);
    CHECK_THAT(message_of<yore::SaveFailed>([&] { play(first, 1); }), says("in use"));
    play(second, 5);
    CHECK_THROWS_AS(first.barrier(), yore::SaveFailed);
    SECTION("the first leaves the second's files alone as it closes") {
        first = Timeline{};
        CHECK(yore::load(path).turn() == 7);
        CHECK_THROWS_AS(Timeline::open(path), yore::SaveFailed);
    }
    SECTION("the first goes on after the second, and keeps its turns") {
        second = Timeline{};
        play(first, 1);
        CHECK(yore::load(path).turn() == 3);
        CHECK(yore::load(folder / "run.yore.conflict").turn() == 7);
    }
}

#endif

}  // namespace changed_file_test

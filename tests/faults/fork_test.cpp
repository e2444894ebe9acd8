#include "faults/autosaves.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <map>

namespace fork_test {

using namespace autosaves;
using yore::Timeline;

std::optional<Timeline> closed_at_exit;

/// Whether `action` is true in a forked child.
template <class Action>
bool holds_in_child(Action action) {
    const auto child = ::fork();
    if (child == 0) [&]() noexcept { ::_exit(action() ? 0 : 1); }();
    int status = -1;
    return ::waitpid(child, &status, 0) == child && status == 0;
}

std::map<std::string, std::string> files_in(const Scratch& folder) {
    std::map<std::string, std::string> all;
    for (const auto& name : names_in(folder.path())) all[name] = contents_of(folder / name);
    return all;
}

TEST_CASE("a forked child that steps, flushes or closes leaves its parent's files as they were") {
    const SaveLog log;
    const SmallCompactions small{false};
    const Scratch folder;
    const std::string action = GENERATE("close", "step", "barrier", "restore", "flush");
    const auto pace = GENERATE(yore::Autosave::every_turn(), yore::Autosave::at_rest());
    const bool compacting = GENERATE(false, true);
    CAPTURE(action, pace.every, compacting);
    auto game = Timeline::open(folder / "run.yore", {.autosave = pace});
    play(game, 3, compacting ? 12'000 : 10);
    const auto before = files_in(folder);

    CHECK(holds_in_child([&] {
        bool refused = false;
        try {
            if (action == "step") play(game, 1), game.rest();
            if (action == "barrier") game.barrier();
            if (action == "restore") game.restore(game::arena());
            if (action == "flush") game.flush();
        } catch (const yore::SaveFailed& error) {
            refused = std::string_view{error.what()}.find("forked") != std::string_view::npos;
        }
        game = Timeline{};
        return refused == (action != "close" && (action != "flush" || pace.every == 0));
    }));

    CHECK(files_in(folder) == before);
    CHECK_THROWS_AS(Timeline::open(folder / "run.yore"), yore::SaveFailed);
    play(game, 10);
    game.flush();
    CHECK(yore::load(folder / "run.yore").turn() == 13);
}

TEST_CASE("a child that outlives its parent does not keep the parent's lock") {
    const Scratch folder;
    std::array<int, 2> started{};
    std::array<int, 2> release{};
    REQUIRE((::pipe(started.data()) == 0 && ::pipe(release.data()) == 0));
    CHECK(holds_in_child([&]() -> bool {
        const auto game = Timeline::open(folder / "run.yore");
        char byte = 0;
        ::close(release[1]);
        if (::fork() == 0) ::_exit(::write(started[1], "x", 1) == 1 && ::read(release[0], &byte, 1) == 0 ? 0 : 1);
        ::_exit(::read(started[0], &byte, 1) == 1 ? 0 : 1);
    }));

    CHECK(std::filesystem::exists(folder / "run.yore.yore-lock"));
    CHECK_NOTHROW(Timeline::open(folder / "run.yore"));
    for (const int fd : {started[0], started[1], release[0], release[1]}) ::close(fd);
}

TEST_CASE("a child that is forked in the middle of a compaction can close the game") {
    const SmallCompactions small{true};
    const Scratch folder;
    auto game = Timeline::open(folder / "run.yore");
    play(game, 1, 2'000'000);
    REQUIRE(std::filesystem::exists(folder / "run.yore.yore-next"));

    CHECK(holds_in_child([&] {
        ::alarm(20);
        game = Timeline{};
        return std::filesystem::exists(folder / "run.yore.yore-next");
    }));
}

TEST_CASE("a warning that is given as the program ends is still written") {
    const Scratch folder;
    std::filesystem::create_directory(folder / "saves");
    const auto errors = folder / "errors";
    std::fflush(nullptr);
    holds_in_child([&]() -> bool {
        if (std::freopen(errors.c_str(), "w", stderr) == nullptr) return false;
        closed_at_exit = Timeline::open(folder / "saves/run.yore", {.autosave = yore::Autosave::at_rest()});
        play(*closed_at_exit, 1);
        std::filesystem::remove_all(folder / "saves");
        std::exit(0);
    });

    CHECK_THAT(contents_of(errors), says("[yore] [warning] cannot write"));
}

}  // namespace fork_test

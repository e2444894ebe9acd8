#include "rules/rules.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <yore/save/save.hpp>

#include <sys/wait.h>

#include <chrono>
#include <thread>

namespace {

/// A home folder, in which `demo` is the program under test.
class Home {
public:
    Home() { std::filesystem::create_symlink(YORE_DEMO, folder_ / "demo"); }

    [[nodiscard]] std::filesystem::path operator/(std::string_view file) const { return folder_ / file; }

    /// The exit status of a line of shell, whose output is then in `said`.
    int shell(const std::string& line) {
        put_contents(folder_ / "script", line);
        const auto status =
            std::system(("cd '" + folder_.path().string() +
                         "' && unset XDG_DATA_HOME NO_COLOR && HOME=$PWD sh script </dev/null >said 2>&1")
                            .c_str());
        said = contents_of(folder_ / "said");
        return WEXITSTATUS(status);
    }

    std::string said;

private:
    Scratch folder_;
};

/// A shell in a real terminal of 80 by 24, on a tmux server of its own.
class Console {
public:
    explicit Console(Home& home) : home_{home} { REQUIRE(tmux("new-session -d -x 80 -y 24 sh") == 0); }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { tmux("kill-server"); }

    int tmux(const std::string& words) { return home_.shell("tmux -u -f /dev/null -S tmux.socket " + words); }
    void keys(const std::string& names) { REQUIRE(tmux("send-keys " + names) == 0); }

    /// Waits for the screen to show `text`, and gives it with its colours.
    std::string shows(const std::string& text) {
        for (int tries = 0; tries < 600; ++tries) {
            tmux("capture-pane -p");
            if (home_.said.find(text) != std::string::npos) break;
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
        }
        REQUIRE_THAT(home_.said, says(text));
        tmux("capture-pane -p -e");
        return home_.said;
    }

private:
    Home& home_;
};

TEST_CASE("in a terminal the game takes all three sets of keys, resizes, and resumes after kill -9") {
    Home home;
    put_contents(home / "hall", "@.....>!");
    put_contents(home / "play", "echo $$ >pid; TERM=tmux-256color exec ./demo --map hall");
    Console console{home};
    console.keys("'sh play; sh play' Enter");
    CHECK_THAT(console.shows("turn 1"), says("\x1b[38;5;"));

    console.keys("Right l 6");
    console.shows("· · · @→");
    console.tmux("resize-window -x 60 -y 20");
    console.shows("80 by 24");
    console.tmux("resize-window -x 100 -y 30");
    console.shows("turn 4");

    REQUIRE(home.shell("kill -9 $(cat pid)") == 0);
    CHECK(yore::load(home / ".local/share/yore/caves-hall.yore").turn() == 4);
    console.shows("Resumed at turn 4");
    console.keys("'?'");
    console.shows("The time machine");
    console.keys("Space Left");
    console.shows("turn 5");
}

TEST_CASE("NO_COLOR is obeyed, and quitting or Ctrl-C leaves the terminal as it was") {
    Home home;
    Console console{home};
    console.keys("'stty -g >before; NO_COLOR=1 ./demo; stty -g >after; echo left$?' Enter");
    CHECK_THAT(console.shows("turn 1"), !says("\x1b[38;") && !says("\x1b[48;"));

    console.keys(GENERATE("C-c", "q"));

    CHECK_THAT(console.shows("left0"), says("Your run is saved") && !says("Cave 1"));
    CHECK(contents_of(home / "after") == contents_of(home / "before"));
}

TEST_CASE("a damaged save is reported and kept") {
    Home home;
    yore::save(caves::rules().start(), home / "run");
    auto bytes = contents_of(home / "run");
    bytes[bytes.size() / 2] ^= 1;
    put_contents(home / "run", bytes);
    Console console{home};

    console.keys("'./demo --save run; echo left$?' Enter");

    CHECK_THAT(console.shows("left2"), says("damaged"));
    CHECK(contents_of(home / "run") == bytes);
}

TEST_CASE("with no terminal the bot plays, saves with pruning, and may do so again") {
    Home home;

    CHECK(home.shell("./demo --turns 1 && ./demo --turns 210") == 0);

    CHECK_THAT(home.said, says("Played 210 turns") && says("The health of") && says("world matches"));
    const auto saved = yore::load(home / ".local/share/yore/bot.yore");
    CHECK(saved.turn() == 211);
    CHECK_THROWS_AS(saved.as_of(1).at(yore::Id{1}, caves::position), yore::Pruned);
}

TEST_CASE("the bot plays all its turns on a MovingAI map", "[.outside-data]") {
    const auto map = outside_file("maps/random-32-32-10.map");
    if (!map) return;
    Home home;
    std::filesystem::copy_file(*map, home / "map");

    CHECK(home.shell("./demo --map map --bot --turns 1000 --save run") == 0);

    CHECK(yore::load(home / "run").turn() == 1001);
}

TEST_CASE("the bot never overwrites a player's run") {
    Home home;
    const auto game = caves::rules();
    yore::save(game.after(game.start(), {}), home / "run");
    const auto bytes = contents_of(home / "run");

    CHECK(home.shell("./demo --bot --save run") == 2);
    CHECK_THAT(home.said, says("a player's run"));
    CHECK(home.shell("./demo --bot --record run") == 2);

    CHECK(contents_of(home / "run") == bytes);
}

TEST_CASE("bad options and maps are refused with their cause") {
    const auto [words, cause] = GENERATE(table<std::string, std::string>({{"--turns ten", "\"ten\""},
                                                                          {"--turns 0", "from 1"},
                                                                          {"--frob", "--help"},
                                                                          {"--map absent", "absent"},
                                                                          {"--map solid", "no ground"},
                                                                          {"--map twins", "several heroes"}}));
    Home home;
    put_contents(home / "solid", "##");
    put_contents(home / "twins", "@.@");

    CHECK(home.shell("./demo " + words) == 2);
    CHECK_THAT(home.said, says(cause));
}

}  // namespace

#include "autoplay.hpp"
#include "screen/session.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <getopt.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>

namespace caves {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view usage = R"(The Caves of Yore: a small roguelike with a time machine.

Usage: yore-demo [OPTIONS]

  --map FILE     a MovingAI or plain ASCII map for the first cave
  --prefabs FILE the prefabs of a new run, and those that the key r reads
  --save FILE    the run to resume or start; by default in ~/.local/share/yore
  --seed N       the seed of a new run
  --bot          let the bot play, as it does when there is no terminal: it prints
                 some frames, saves, loads, and exits 0 only if the world matches
  --turns N      how many turns the bot plays; 300 by default
  --record FILE  write a replay of the run on leaving
  --check FILE   play a replay again, and exit 0 only if every turn agrees
  --help         show this
)";

struct Options {
    fs::path map, prefabs, save, record, check;
    std::optional<std::uint64_t> seed;
    int turns = 300;
    bool bot = isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0;
    bool help = false;
};

template <class Number>
Number number_for(std::string_view option, std::string_view text, Number least) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc{} && end == text.data() + text.size() && number >= least) return number;
    throw yore::Error{fmt::format("{} needs a whole number from {} to {}, found {}", option, least,
                                  std::numeric_limits<Number>::max(), yore::quote(text))};
}

Options parse(int count, char** words) {
    const std::array<option, 10> known{{{"map", required_argument, nullptr, 'm'},
                                        {"prefabs", required_argument, nullptr, 'p'},
                                        {"save", required_argument, nullptr, 's'},
                                        {"seed", required_argument, nullptr, 'e'},
                                        {"bot", no_argument, nullptr, 'b'},
                                        {"turns", required_argument, nullptr, 't'},
                                        {"record", required_argument, nullptr, 'r'},
                                        {"check", required_argument, nullptr, 'c'},
                                        {"help", no_argument, nullptr, 'h'}}};
    Options options;
    for (int letter = 0; (letter = getopt_long(count, words, "h", known.data(), nullptr)) != -1;) {
        switch (letter) {
            case 'm': options.map = optarg; break;
            case 'p': options.prefabs = optarg; break;
            case 's': options.save = optarg; break;
            case 'r': options.record = optarg; break;
            case 'c': options.check = optarg; break;
            case 'e': options.seed = number_for<std::uint64_t>("--seed", optarg, 0); break;
            case 't': options.turns = number_for("--turns", optarg, 1); [[fallthrough]];
            case 'b': options.bot = true; break;
            case 'h': options.help = true; break;
            default: throw yore::Error{"--help lists the options"};
        }
    }
    if (optind < count) throw yore::Error{yore::quote(words[optind]) + " is no option; --help lists them"};
    return options;
}

/// The bot, and each map, have a file of their own.
fs::path default_save(const Options& options) {
    const auto setting = [](const char* called) { return fs::path{std::getenv(called) ? std::getenv(called) : ""}; };
    fs::path data = setting("XDG_DATA_HOME");
    if (!data.is_absolute()) data = setting("HOME") / ".local/share";
    if (!data.is_absolute()) throw yore::Error{"HOME is not set, so there is no data folder; give --save a file"};
    fs::create_directories(data / "yore");
    const std::string map = options.map.empty() ? "" : '-' + options.map.stem().string();
    return data / "yore" / ((options.bot ? "bot" : "caves") + map + ".yore");
}

/// A replay may replace only a replay.
void require_replay_or_nothing(const fs::path& path) {
    if (has_contents(path)) static_cast<void>(yore::load_replay(path));
}

void record(const yore::World& world, const fs::path& path) {
    if (path.empty()) return;
    require_replay_or_nothing(path);
    yore::save(yore::replay_of(world), path);
    fmt::print("Recorded {} turns in {} ({} bytes).\n", world.turn(), yore::printable(path.string()),
               fs::file_size(path));
}

yore::Timeline open_run(const Game& game, const fs::path& path, std::optional<std::uint64_t> seed,
                        const RunFiles& files) {
    try {
        return game.open(path, {.seed = seed}, has_contents(path) ? yore::Inputs{} : files.for_new_run());
    } catch (const yore::UnreadableSave& error) {
        throw yore::Error{
            fmt::format("{}\nThe file is untouched. To play meanwhile, give --save another.", error.what())};
    }
}

int run(const Options& options) {
    if (options.help) {
        fmt::print("{}", usage);
        return 0;
    }
    const Game game = rules();
    if (!options.check.empty()) {
        const auto check = game.check(yore::load_replay(options.check));
        fmt::print("{}\n", check.message);
        return check ? 0 : 1;
    }
    const fs::path save = options.save.empty() ? default_save(options) : options.save;
    require_replay_or_nothing(options.record);
    RunFiles files{.prefabs = options.prefabs, .map = options.map};
    if (options.bot) {
        require_bots_own(save);
        const yore::World start = game.start(options.seed.value_or(0), files.for_new_run());
        const yore::World world = autoplay(game, start, options.turns);
        require_bots_own(save);
        const bool same = survives_saving(world, save);
        record(world, options.record);
        return same ? 0 : 1;
    }
    files.bones = fs::path{save} += ".bones";
    Session session{game, open_run(game, save, options.seed, files), files};
    run_in_terminal(session);
    record(session.scene().tip, options.record);
    fmt::print("Your run is saved in {}\n", yore::printable(save.string()));
    return 0;
}

}  // namespace
}  // namespace caves

int main(int count, char** words) {
    try {
        return caves::run(caves::parse(count, words));
    } catch (const std::exception& error) {
        fmt::print(stderr, "yore-demo: {}\n", error.what());
    }
    return 2;
}

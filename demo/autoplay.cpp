#include "autoplay.hpp"

#include "screen/run_files.hpp"
#include "screen/scene.hpp"

#include <yore/save/save.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace caves {
namespace {

constexpr int frames = 4;
constexpr yore::Turn turns_saved = 200;

/// Of all the monsters that ever lived, the one whose health changed most often.
std::optional<Id> most_storied(const View& world) {
    std::optional<Id> best;
    std::ptrdiff_t most = 0;
    for (Id id{1}, last = world.ids().back(); id <= last; id = Id{id.number() + 1}) {
        if (world[id].history(habit).empty()) continue;
        const auto changes = std::ranges::distance(world[id].changes(health));
        if (changes >= most) std::tie(best, most) = std::tuple{id, changes};
    }
    return best;
}

void print_history(const View& world, Id id) {
    fmt::print("The health of {}, newest first:\n", label(world, id));
    const auto histories = histories_of(world, id, 20);
    for (const auto& [turn, value, cause] : histories.front().entries) {
        fmt::print("  turn {:<6}{:>4}  {}\n", turn, value, cause);
    }
}

}  // namespace

yore::World autoplay(const Game& game, yore::World world, int turns) {
    const yore::Turn start = world.turn();
    for (std::int64_t played = 0; played < turns; ++played) {
        const Command command = bot_command(world);
        const bool died = world.at(global, fate) == Fate::dead;
        const auto inputs = died ? yore::Inputs{bones(world.extract(hero_of(world)))} : yore::Inputs{};
        world = game.after(std::move(world), command, inputs);
        if ((played + 1) * frames / turns > played * frames / turns) {
            fmt::print("{}\n", draw({.world = world, .tip = world, .notice = " "}).text());
        }
    }
    if (const auto monster = most_storied(world)) print_history(world, *monster);
    const auto fates = world[global].history(fate);
    fmt::print("\nPlayed {} turns. Wins: {}. Deaths: {}.\n", world.turn() - start,
               std::count(fates.begin(), fates.end(), Fate::won), std::count(fates.begin(), fates.end(), Fate::dead));
    return world;
}

void require_bots_own(const std::filesystem::path& path) {
    if (!has_contents(path)) return;
    if (!yore::load(path, schema()).get_or(global, order, {}).by_bot) {
        throw yore::Error{yore::printable(path.string()) +
                          " is a player's run, which the bot will not overwrite; give --save another file"};
    }
}

bool survives_saving(const yore::World& world, const std::filesystem::path& path) {
    yore::save(world, path, {.keep = yore::Keep::turns(turns_saved)});
    const yore::World loaded = yore::load(path, schema());
    const yore::Turn oldest = std::max<yore::Turn>(world.turn() - turns_saved, 0);
    const bool same = loaded.turn() == world.turn() && loaded.hash() == world.hash() &&
                      yore::diff(world, loaded).empty() && loaded.as_of(oldest).hash() == world.as_of(oldest).hash();
    fmt::print("Saved turns {} to {} in {} ({} bytes).\nThe loaded world {}.\n", oldest, world.turn(),
               yore::printable(path.string()), std::filesystem::file_size(path), same ? "matches" : "DIFFERS");
    return same;
}

}  // namespace caves

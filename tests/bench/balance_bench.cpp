#include "bench/child.hpp"
#include "bench/compare.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/harness/balance.hpp>
#include <yore/harness/playtest.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace {

using yore::Draft;
using yore::World;

const yore::Var<int> health{"health"};
const yore::Var<int> might{"might"};
const yore::Input<yore::Prefabs> monsters{"monsters"};

constexpr int monsters_at_once = 30;

/// The command is the monster to strike. All of them bite each other, and a new one comes for each that dies.
yore::Game<int> melee() {
    const auto refill = [](Draft& next) {
        next.because("arrival");
        while (next.size() < monsters_at_once) next.spawn(monsters.at(next)[next.rng().pick({"orc", "rat"})]);
    };
    const auto play = [refill](Draft& next, int target) {
        const auto ids = next.ids();
        next.because("blow");
        next.update(ids[static_cast<std::size_t>(target)], health, [](int left) { return left - 10; });
        for (const auto [id, bite] : next.query(might)) {
            next.because("bite", id);
            const int damage = next.rng().range(0, bite);
            next.update(next.rng().pick(ids), health, [&](int left) { return left - damage; });
        }
        next.because("death");
        for (const auto [id, left] : next.query(health)) {
            if (left <= 0) next.destroy(id);
        }
        refill(next);
    };
    return {.setup = refill, .play = play, .inputs = {monsters}};
}

std::vector<int> targets(const World& /*world*/) { return {0, 1, 2, 3, 4, 5, 6, 7}; }

yore::Inputs bestiary() {
    return {monsters(yore::parse_prefabs(
        R"({"orc": {"name": "orc", "health": 40, "might": 5}, "rat": {"name": "rat", "health": 9, "might": 2}})"))};
}

void balance_on(unsigned threads) {
    static_cast<void>(
        yore::balance(melee(), {.commands = targets,
                                .measures = {{"eldest", [](const World& world) { return world.ids()[0].number(); }}},
                                .runs = 400,
                                .turns = 200,
                                .inputs = bestiary(),
                                .threads = threads,
                                .progress = [](std::uint64_t, std::uint64_t) {}}));
}

void playtest_on(unsigned threads) {
    const auto report = yore::playtest(
        melee(), {.commands = targets, .runs = 60, .turns = 100, .inputs = bestiary(), .threads = threads});
    if (!report) throw yore::Error{report.failure->message};
}

/// By the clock on the wall, the best of three. One thread goes first, while the process has never had a second. The
/// two cannot take turns, so a busy moment of the machine hits only one: this is the median of seven processes.
double share_of_time_on_two(void (*play_on)(unsigned)) {
    const auto best = [&](unsigned threads) {
        auto least = std::chrono::duration<double>::max();
        for (int round = 0; round < 3; ++round) {
            const auto start = std::chrono::steady_clock::now();
            play_on(threads);
            least = std::min<std::chrono::duration<double>>(least, std::chrono::steady_clock::now() - start);
        }
        return least;
    };
    std::array<double, 7> shares{};
    for (double& share : shares) {
        share = bench::in_a_child([&] {
            const auto on_one = best(1);
            return 100 * best(2) / on_one;
        });
        if (std::isnan(share)) return share;
    }
    std::ranges::sort(shares);
    return shares[shares.size() / 2];
}

const bench::Rows rows{[] {
    constexpr double goal = 100 / 1.8;
    const std::string unit = "% of the time on one";
    bench::add(bench::Figure{"balance runs on two cores", unit, goal, [] { return share_of_time_on_two(balance_on); }});
    bench::add(bench::Figure{"playtests on two cores", unit, goal, [] { return share_of_time_on_two(playtest_on); }});
}};

}  // namespace

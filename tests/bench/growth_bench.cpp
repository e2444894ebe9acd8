// Whether anything costs more because of what it does not touch: more entities, more variables or other forks.

#include "fixture.hpp"

#include <sstream>

namespace bench {
namespace {

using T = Int2;
using yore::Timeline;

struct Crowding {
    int size = 2'000;
    int more_variables = 0;
    int forks = 0;
};

struct Scene {
    Yore<T> side;
    std::vector<World> forks;
    std::optional<Timeline> game;

    Scene(Crowding crowding, int turns_kept) : side{{crowding.size}} {
        World world = std::move(side.world).step([&](Draft& next) {
            for (int n = 0; n < crowding.more_variables; ++n) next.set(side.ids[n], "extra " + std::to_string(n), n);
        });
        forks.reserve(crowding.forks);
        for (int n = 0; n < crowding.forks; ++n) forks.push_back(world.step([](Draft& next) { nudge(next); }));
        game.emplace(std::move(world), yore::TimelineOptions{.keep = Keep::turns(turns_kept)});
        for (int n = 0; n <= turns_kept; ++n) turn();
    }

    std::uint64_t turn(void (*make)(Draft&) = nudge) {
        game->step(make);
        return game->latest();
    }
};

/// Its result is the same in any scene.
struct Job {
    const char* name;
    bool whole_world;  ///< Its work is every entity, and not a few.
    std::uint64_t (*run)(Scene&);
};

const std::array jobs{
    Job{"a turn of 20 changes", false, [](Scene& scene) { return scene.turn(); }},
    Job{"a turn and its hash", false,
        [](Scene& scene) { return scene.turn() + (scene.game->world().hash() != 0 ? 1 : 0); }},
    Job{"undo and redo", false,
        [](Scene& scene) -> std::uint64_t { return scene.game->undo() && scene.game->redo() ? 1 : 0; }},
    Job{"a fork of 20 changes", false,
        [](Scene& scene) -> std::uint64_t {
            return scene.game->world().step([](Draft& next) { nudge(next); }).turn();
        }},
    Job{"a turn of 20 spawns and deaths", false,
        [](Scene& scene) {
            return scene.turn([](Draft& next) {
                for (int n = 0; n < 20; ++n) next.destroy(Yore<T>::spawn(next, n, true));
            });
        }},
    Job{"write everything", true,
        [](Scene& scene) {
            scene.turn([](Draft& next) { next.update_all(var<T, 0>, [](T value) { return advanced(value); }); });
            return digest(scene.game->world().at(Id{1}, var<T, 1>));
        }},
    Job{"save and load", true,
        [](Scene& scene) {
            std::stringstream bytes;
            yore::save(scene.game->world(), bytes, {.keep = Keep::current()});
            return digest(yore::load(bytes).at(Id{1}, var<T, 1>));
        }},
};

/// `times` evens out the work of the two sides.
std::function<Work()> repeating(const Job& job, Crowding crowding, int times) {
    return [=]() -> Work {
        return [=, scene = std::make_shared<Scene>(crowding, job.whole_world ? 1 : 100)] {
            for (int n = 1; n < times; ++n) job.run(*scene);
            return job.run(*scene);
        };
    };
}

const Rows rows{[] {
    for (const Job& job : jobs) {
        const auto row = [&](std::string_view among, const char* peer, Crowding more, Crowding usual) {
            add({fmt::format("{} among {}", job.name, among), peer, 0.5, job.whole_world ? more.size : 1.0,
                 repeating(job, more, 1), repeating(job, usual, job.whole_world ? more.size / usual.size : 1)});
        };
        row("10,000,000 entities", "among 1,000,000", {.size = 10'000'000}, {.size = 1'000'000});
        if (!job.whole_world) row("1,000 variables", "among 5", {.more_variables = 995}, {});
        row("10,000 forks", "among none", {.forks = 10'000}, {});
    }
}};

}  // namespace
}  // namespace bench

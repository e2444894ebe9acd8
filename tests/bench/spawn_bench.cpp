#include "fixture.hpp"

namespace bench {
namespace {

/// Each call plays some turns, keeping their history, and then lets it go.
template <class T>
void add_spawn_and_destroy(Shape shape) {
    constexpr int turns = 200;
    constexpr int count = 100;
    const auto yore = on<Yore<T>>(shape, [](Yore<T>& side) {
        return [&side] {
            for (int turn = 0; turn < turns; ++turn) {
                side.world = std::move(side.world).step([&](Draft& next) {
                    for (int n = turn * count; n < (turn + 1) * count; ++n) {
                        Id& victim = side.ids[draw(n) % side.ids.size()];
                        next.destroy(victim);
                        victim = Yore<T>::spawn(next, n, true);
                    }
                });
            }
            side.world = std::move(side.world).pruned(Keep::current());
            return digest(side.world.at(side.ids[0], var<T, 0>));
        };
    });
    const auto peer = on<Entt<T>>(shape, [](Entt<T>& side) {
        return [&side] {
            std::vector<entt::entity> lives;
            std::array<std::vector<Undo<T>>, 5> logs;
            for (int n = 0; n < turns * count; ++n) {
                auto& victim = side.ids[draw(n) % side.ids.size()];
                std::apply(
                    [&](const auto*... parts) {
                        std::size_t i = 0;
                        (((parts != nullptr ? logs.at(i).push_back({victim, parts->value}) : void()), ++i), ...);
                    },
                    side.registry.template try_get<Part<T, 0>, Part<T, 1>, Part<T, 2>, Part<T, 3>, Part<T, 4>>(victim));
                lives.push_back(victim);
                side.registry.destroy(victim);
                lives.push_back(victim = side.spawn(n, true));
            }
            return digest(side.registry.template get<Part<T, 0>>(side.ids[0]).value);
        };
    });
    add({title<T>("spawn and destroy", shape), "undo log", 1, turns * count, yore, peer});
}

const Rows rows{[] { for_every_world([]<class T>(Shape shape) { add_spawn_and_destroy<T>(shape); }); }};

}  // namespace
}  // namespace bench

#include "fixture.hpp"

namespace bench {
namespace {

/// Each call plays this many turns, and keeps all of their history until it ends.
int turns_for(int changes_a_turn) { return std::clamp(2'000'000 / changes_a_turn, 2, 2'000); }

/// A history that only grows is always written to memory that the process has not touched. So after each call a side
/// gives its history back to the system, untimed.
void let_go(const std::function<void()>& action) {
    untimed([&] {
        action();
        malloc_trim(0);
    });
}

/// `play(world)` takes the world through the turns of one call.
template <class T, class Play>
auto played(Yore<T>& side, const Play& play) {
    return [&side, play] {
        play(side.world);
        let_go([&] { side.world = std::move(side.world).pruned(Keep::all().except(var<T, 0>, Keep::current())); });
        return digest(side.world.at(side.ids[0], var<T, 0>));
    };
}

template <class Turn>
auto stepping(int turns, Turn turn) {
    return [=](World& world) {
        for (int n = 0; n < turns; ++n) world = std::move(world).step([&](Draft& next) { turn(next, n); });
    };
}

template <class Turn>
auto stepping_a_timeline(int turns, Turn turn) {
    return [=](World& world) {
        yore::Timeline game{std::move(world)};
        for (int n = 0; n < turns; ++n) game.step([&](Draft& next) { turn(next, n); });
        world = game.world();
    };
}

template <class T, class Turn>
auto logged(Entt<T>& side, int turns, const Turn& turn) {
    return [&side, turns, turn, log = std::vector<Undo<T>>{}]() mutable {
        std::vector<std::size_t> starts;
        for (int n = 0; n < turns; ++n) {
            starts.push_back(log.size());
            turn(log, n);
        }
        let_go([&] { log = std::vector<Undo<T>>{}; });
        return digest(side.registry.template get<Part<T, 0>>(side.ids[0]).value);
    };
}

template <class T>
constexpr auto advance = [](const T& value) { return advanced(value); };

template <class T>
void write_all(Entt<T>& side, std::vector<Undo<T>>& log) {
    side.registry.template view<Part<T, 0>>().each([&](entt::entity id, Part<T, 0>& part) {
        log.push_back({id, std::exchange(part.value, advanced(part.value))});
    });
}

template <class T>
void add_write_all(Shape shape) {
    const int turns = turns_for(shape.size * (std::is_same_v<T, std::string> ? 10 : 1));
    const auto row = [&](std::string_view work, auto turn) {
        add({title<T>(work, shape), "undo log", 2, 1.0 * turns * shape.size,
             on<Yore<T>>(shape, [=](Yore<T>& side) { return played(side, stepping(turns, turn)); }),
             on<Entt<T>>(shape, [=](Entt<T>& side) {
                 return logged(side, turns, [&side](auto& log, int) { write_all(side, log); });
             })});
    };
    const auto bulk = [](Draft& next, int) { next.update_all(var<T, 0>, advance<T>); };
    row("write everything", bulk);
    row("write everything as a for loop", [](Draft& next, int) {
        for (const auto& [id, value] : next.query(var<T, 0>)) next.set(id, var<T, 0>, advanced(value));
    });

    // Both sides now write to memory that they have used before.
    static constexpr int kept = 2;
    add({title<T>("write everything, keeping 2 turns", shape), "ring of undo logs", 0, (kept + 1.0) * shape.size,
         on<Yore<T>>(shape,
                     [=](Yore<T>& side) {
                         const auto game = std::make_shared<yore::Timeline>(
                             std::move(side.world),
                             yore::TimelineOptions{.keep = Keep::all().except(var<T, 0>, Keep::turns(kept))});
                         return [&side, game, bulk] {
                             for (int n = 0; n <= kept; ++n) game->step([&](Draft& next) { bulk(next, n); });
                             return digest(game->world().at(side.ids[0], var<T, 0>));
                         };
                     }),
         on<Entt<T>>(shape, [](Entt<T>& side) {
             return [&side, ring = std::array<std::vector<Undo<T>>, kept + 1>{}]() mutable {
                 for (auto& log : ring) {
                     log.clear();
                     write_all(side, log);
                 }
                 return digest(side.registry.template get<Part<T, 0>>(side.ids[0]).value);
             };
         })});
}

/// A turn that calls `write(next, id)` for one entity in a hundred.
template <class T, class Write>
auto sparse_turn(const Yore<T>& side, int turns, Write write) {
    const std::size_t count = side.ids.size() / 100;
    return [=, ids = picks(side.ids, turns * count)](Draft& next, int n) {
        for (std::size_t i = 0; i < count; ++i) write(next, ids[(n * count) + i]);
    };
}

template <class T>
void add_write_some(Shape shape) {
    const int count = shape.size / 100;
    const int turns = turns_for(count * 10);
    const auto undo_log = on<Entt<T>>(shape, [=](Entt<T>& side) {
        return logged(side, turns, [&side, count, ids = picks(side.ids, 1UL * turns * count)](auto& log, int n) {
            for (int i = 0; i < count; ++i) {
                const auto id = ids[(n * count) + i];
                auto& value = side.registry.template get<Part<T, 0>>(id).value;
                log.push_back({id, std::exchange(value, advanced(value))});
            }
        });
    });
    const auto in_a_world = [=](int how_many, auto write) {
        return on<Yore<T>>(
            shape, [=](Yore<T>& side) { return played(side, stepping(how_many, sparse_turn(side, how_many, write))); });
    };
    const auto row = [&](std::string_view work, std::function<Work()> yore) {
        add({title<T>(work, shape), "undo log", 1, 1.0 * turns * count, std::move(yore), undo_log});
    };
    const auto by_var = [](Draft& next, Id id) { next.update(id, var<T, 0>, advance<T>); };
    row("write 1%", in_a_world(turns, by_var));
    row("write 1% through Timeline", on<Yore<T>>(shape, [=](Yore<T>& side) {
            return played(side, stepping_a_timeline(turns, sparse_turn(side, turns, by_var)));
        }));
    row("write 1% by name",
        in_a_world(turns, [](Draft& next, Id id) { next.update<T>(id, first_name<T>, advance<T>); }));
    row("write 1% through Ent", in_a_world(turns, [](Draft& next, Id id) {
            next.put(next[id].extend(var<T, 0>, advanced(next.at(id, var<T, 0>))));
        }));

    const int few = shape.size > 100'000 ? 2 : 8;
    add({title<T>("write 1%", shape), "copy a turn", 50, 1.0 * few * count, in_a_world(few, by_var),
         on<Entt<T>>(shape, [=](Entt<T>& side) {
             return [&side, few, count, ids = picks(side.ids, 1UL * few * count)] {
                 std::vector<entt::registry> past;
                 for (int n = 0; n < few; ++n) {
                     past.push_back(side.copy());
                     for (int i = 0; i < count; ++i) {
                         auto& value = side.registry.template get<Part<T, 0>>(ids[(n * count) + i]).value;
                         value = advanced(value);
                     }
                 }
                 return digest(side.registry.template get<Part<T, 0>>(side.ids[0]).value);
             };
         })});
}

const Rows rows{[] {
    for_every_world([]<class T>(Shape shape) {
        add_write_all<T>(shape);
        add_write_some<T>(shape);
    });
}};

}  // namespace
}  // namespace bench

#include "fixture.hpp"

#include <malloc.h>

#include <any>
#include <map>

namespace bench {
namespace {

/// What a hand-made undo log holds.
template <class T>
struct Undo {
    entt::entity id;
    T old;
};

/// Each call plays this many turns, keeping all of their history, and then lets it go.
int turns_for(int changes_a_turn) { return std::clamp(2'000'000 / changes_a_turn, 4, 2'000); }

/// A history that only grows is always written to memory that the process has not touched, so unless `reuse`
/// says otherwise, each side gives what it freed back to the system.
template <class T, class Turn>
auto played(Yore<T>& side, int turns, bool reuse, const Turn& turn) {
    return [&side, turns, reuse, turn]() mutable {
        for (int n = 0; n < turns; ++n) side.world = std::move(side.world).step([&](Draft& next) { turn(next, n); });
        side.world = std::move(side.world).pruned(Keep::current().except(var<T, 1>, Keep::all()));
        if (!reuse) malloc_trim(0);
        return digest(side.world.at(side.ids[0], var<T, 0>));
    };
}

/// With `reuse`, the log keeps its memory from call to call, as if it had been sized for the whole game.
template <class T, class Turn>
auto logged(Entt<T>& side, int turns, bool reuse, const Turn& turn) {
    return [&side, turns, reuse, turn, log = std::vector<Undo<T>>{}]() mutable {
        std::vector<std::size_t> starts;
        for (int n = 0; n < turns; ++n) {
            starts.push_back(log.size());
            turn(log, n);
        }
        log.clear();
        if (!reuse) log.shrink_to_fit();
        if (!reuse) malloc_trim(0);
        return digest(side.registry.template get<Part<T, 0>>(side.ids[0]).value);
    };
}

template <class T>
void add_write_all(Shape shape, bool every_way) {
    const int turns = turns_for(shape.size * (std::is_same_v<T, std::string> ? 10 : 1));
    const double changes = 1.0 * turns * shape.size;
    const auto peer = [=](bool reuse) {
        return on<Entt<T>>(shape, [=](Entt<T>& side) {
            return logged(side, turns, reuse, [&side](auto& log, int) {
                side.registry.template view<Part<T, 0>>().each([&](entt::entity id, Part<T, 0>& part) {
                    log.push_back({id, std::exchange(part.value, advanced(part.value))});
                });
            });
        });
    };
    const auto loop = on<Yore<T>>(shape, [=](Yore<T>& side) {
        return played(side, turns, false, [](Draft& next, int) {
            for (const auto& [id, value] : next.query(var<T, 0>)) next.set(id, var<T, 0>, advanced(value));
        });
    });
    const auto bulk = [=](bool reuse) {
        return on<Yore<T>>(shape, [=](Yore<T>& side) {
            return played(side, turns, reuse, [](Draft& next, int) {
                next.update_all(var<T, 0>, [](const T& value) { return advanced(value); });
            });
        });
    };
    add({title<T>("write everything", shape), "undo log", 2, changes, bulk(false), peer(false)});
    if (!every_way) return;
    add({title<T>("write everything, as a for loop", shape), "undo log", 2, changes, loop, peer(false)});
    add({title<T>("write everything, into memory used before", shape), "undo log", 0, changes, bulk(true), peer(true)});
}

template <class T>
void add_write_some(Shape shape) {
    const int count = shape.size / 100;
    const auto sparse = [=](int turns) {
        return on<Yore<T>>(shape, [=](Yore<T>& side) {
            return played(
                side, turns, turns < 100, [count, ids = picks(side.ids, 1UL * turns * count)](Draft& next, int n) {
                    for (int i = 0; i < count; ++i)
                        next.update(ids[(n * count) + i], var<T, 0>, [](const T& value) { return advanced(value); });
                });
        });
    };
    const int turns = turns_for(count * 10);
    add({title<T>("write 1%", shape), "undo log", 1, 1.0 * turns * count, sparse(turns),
         on<Entt<T>>(shape, [=](Entt<T>& side) {
             return logged(side, turns, false,
                           [&side, count, ids = picks(side.ids, 1UL * turns * count)](auto& log, int n) {
                               for (int i = 0; i < count; ++i) {
                                   const auto id = ids[(n * count) + i];
                                   auto& value = side.registry.template get<Part<T, 0>>(id).value;
                                   log.push_back({id, std::exchange(value, advanced(value))});
                               }
                           });
         })});
    static constexpr int few = 8;
    add({title<T>("write 1%", shape), "copy a turn", 50, 1.0 * few * count, sparse(few),
         on<Entt<T>>(shape, [=](Entt<T>& side) {
             return [&side, count, ids = picks(side.ids, 1UL * few * count)] {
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

void add_fork(Shape shape) {
    using T = Int2;
    const int forks = shape.size > 10'000 ? 2 : 32;
    const auto yore = on<Yore<T>>(shape, [=](Yore<T>& side) {
        return [&side, forks, ids = picks(side.ids, 8UL * forks)] {
            std::uint64_t sum = 0;
            for (int fork = 0; fork < forks; ++fork) {
                const World tried = side.world.step([&](Draft& next) {
                    for (int i = 0; i < 8; ++i) next.set(ids[(fork * 8) + i], var<T, 0>, {fork, i});
                });
                sum += digest(tried.at(ids[fork * 8], var<T, 0>));
            }
            return sum;
        };
    });
    const auto peer = on<Entt<T>>(shape, [=](Entt<T>& side) {
        return [&side, forks, ids = picks(side.ids, 8UL * forks)] {
            std::uint64_t sum = 0;
            for (int fork = 0; fork < forks; ++fork) {
                auto tried = side.copy();
                for (int i = 0; i < 8; ++i) tried.get<Part<T, 0>>(ids[(fork * 8) + i]).value = {fork, i};
                sum += digest(tried.get<Part<T, 0>>(ids[fork * 8]).value);
            }
            return sum;
        };
    });
    const double target = shape.size == 2'000 ? 15 : (shape.size == 100'000 ? 100 : 0);
    add({title<T>("fork and 8 writes", shape), "copy", target, 1.0 * forks, yore, peer});
}

void add_spawn_and_destroy(Shape shape) {
    using T = Int2;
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
                    side.registry.try_get<Part<T, 0>, Part<T, 1>, Part<T, 2>, Part<T, 3>, Part<T, 4>>(victim));
                lives.push_back(victim);
                side.registry.destroy(victim);
                lives.push_back(victim = side.spawn(n, true));
            }
            return digest(side.registry.get<Part<T, 0>>(side.ids[0]).value);
        };
    });
    add({title<T>("spawn and destroy", shape), "undo log", 1, turns * count, yore, peer});
}

void add_extend() {
    add({"extend a lone Ent of 10 variables", "copy a map of any", 2, 1000,
         [] {
             yore::Ent ent;
             for (int n = 0; n < 10; ++n) ent = ent.extend("struct" + std::to_string(n), value_from<Int2>(n));
             return [ent] {
                 std::uint64_t sum = 0;
                 for (int n = 0; n < 1000; ++n) sum += digest(ent.extend(var<Int2, 3>, {n, 0}).at(var<Int2, 3>));
                 return sum;
             };
         },
         [] {
             std::map<std::string, std::any> ent;
             for (int n = 0; n < 10; ++n) ent["struct" + std::to_string(n)] = value_from<Int2>(n);
             return [ent] {
                 std::uint64_t sum = 0;
                 for (int n = 0; n < 1000; ++n) {
                     auto copy = ent;
                     sum += digest(std::any_cast<Int2>(copy["struct3"] = Int2{n, 0}));
                 }
                 return sum;
             };
         }});
}

const Rows rows{[] {
    for (const Shape shape : shapes) add_write_all<Int2>(shape, shape.size == 2'000 || shape.size == 100'000);
    for (const Shape shape : usual_shapes) {
        add_write_all<std::int64_t>(shape, false);
        add_write_all<std::string>(shape, false);
    }
    for (const Shape shape : shapes) add_write_some<Int2>(shape);
    for (const Shape shape : usual_shapes) add_write_some<std::string>(shape);
    for (const Shape shape : shapes) add_fork(shape);
    for (const Shape shape : shapes) {
        if (!shape.churned) add_spawn_and_destroy(shape);
    }
    add_extend();
}};

}  // namespace
}  // namespace bench

#pragma once

#include "compare.hpp"

#include <yore/yore.hpp>

#include <fmt/format.h>
#include <malloc.h>
#include <entt/entity/registry.hpp>

#include <string>
#include <vector>

namespace bench {

using yore::Draft;
using yore::Id;
using yore::Int2;
using yore::Keep;
using yore::World;

/// EnTT tells components apart by type, so variable N of type T is `Part<T, N>` there.
template <class T, int N>
struct Part {
    T value;
};

template <class T>
constexpr const char* type_name =
    std::is_same_v<T, Int2> ? "struct" : (std::is_same_v<T, std::string> ? "string" : "integer");

template <class T, int N>
inline const yore::Var<T> var{type_name<T> + std::to_string(N)};

/// The name of variable 0, as a literal.
template <class T>
constexpr const char* first_name =
    std::is_same_v<T, Int2> ? "struct0" : (std::is_same_v<T, std::string> ? "string0" : "integer0");

inline std::uint64_t draw(std::uint64_t index) { return yore::detail::splitmix(2024, index); }

template <class T>
T value_from(std::uint64_t bits) {
    if constexpr (std::is_same_v<T, Int2>) {
        return {static_cast<int>(bits % 200), static_cast<int>(bits / 200 % 200)};
    } else if constexpr (std::is_same_v<T, std::string>) {
        return "a goblin named number " + std::to_string(bits % 1000);
    } else {
        return static_cast<T>(bits % 1000);
    }
}

inline std::uint64_t digest(Int2 value) { return static_cast<std::uint32_t>(value.x + value.y); }
inline std::uint64_t digest(std::int64_t value) { return value; }
inline std::uint64_t digest(const std::string& value) { return value.size(); }

inline Int2 advanced(Int2 value) { return value + Int2{1, 2}; }
inline std::int64_t advanced(std::int64_t value) { return value + 1; }
inline std::string advanced(std::string value) {
    value[0] ^= 1;
    return value;
}

/// Which world to build. Every entity has variables 0 to 3, and one in ten has variable 4 too.
struct Shape {
    int size = 0;
    bool churned = false;  ///< After a million deaths of random entities, each followed by a spawn.

    [[nodiscard]] std::string name() const { return fmt::format("{}{}", size, churned ? " churned" : ""); }
};

inline constexpr std::array<Shape, 8> shapes{
    {{100}, {2'000}, {100'000}, {1'000'000}, {100, true}, {2'000, true}, {100'000, true}, {1'000'000, true}}};

/// Calls `add.operator()<T>(shape)` for each type of value, in each shape of world.
template <class Add>
void for_every_world(Add add) {
    [&]<class... T>(std::type_identity<T>...) {
        const auto for_every_shape = [&]<class One>(std::type_identity<One>) {
            for (const Shape shape : shapes) add.template operator()<One>(shape);
        };
        (for_every_shape(std::type_identity<T>{}), ...);
    }(std::type_identity<Int2>{}, std::type_identity<std::int64_t>{}, std::type_identity<std::string>{});
}

/// Calls `spawn(n)` and `kill(handle)` in the same order for both sides, inside calls of `turn(work)`.
template <class Handle, class Turn, class Spawn, class Kill>
void populate(Shape shape, std::vector<Handle>& living, Turn turn, Spawn spawn, Kill kill) {
    living.reserve(shape.size);
    turn([&] {
        for (int n = 0; n < shape.size; ++n) living.push_back(spawn(n));
    });
    for (int first = shape.size; shape.churned && first < shape.size + 1'000'000; first += 100) {
        turn([&] {
            for (int n = first; n < first + 100; ++n) {
                auto& victim = living[draw(n) % living.size()];
                kill(victim);
                victim = spawn(n);
            }
        });
    }
}

/// Unless told otherwise it keeps the whole history of the churn, which is the default and the harder case.
template <class T>
struct Yore {
    World world;
    std::vector<Id> ids;

    explicit Yore(Shape shape, const Keep& keep = Keep::all()) {
        Draft* draft = nullptr;
        const auto turn = [&](auto work) {
            world = std::move(world)
                        .step([&](Draft& next) {
                            draft = &next;
                            work();
                        })
                        .pruned(keep);
        };
        populate(
            shape, ids, turn, [&](int n) { return spawn(*draft, n, draw(n) % 10 == 0); },
            [&](Id id) { draft->destroy(id); });
    }

    static Id spawn(Draft& next, int n, bool fifth) {
        const Id id = next.spawn();
        next.set(id, var<T, 0>, value_from<T>(draw(n) >> 8U));
        next.set(id, var<T, 1>, value_from<T>(draw(n) >> 16U));
        next.set(id, var<T, 2>, value_from<T>(draw(n) >> 24U));
        next.set(id, var<T, 3>, value_from<T>(draw(n) >> 32U));
        if (fifth) next.set(id, var<T, 4>, value_from<T>(draw(n) >> 40U));
        return id;
    }
};

template <class T>
struct Entt {
    entt::registry registry;
    std::vector<entt::entity> ids;

    explicit Entt(Shape shape) {
        populate(
            shape, ids, [](auto work) { work(); }, [&](int n) { return spawn(n, draw(n) % 10 == 0); },
            [&](entt::entity id) { registry.destroy(id); });
    }

    entt::entity spawn(int n, bool fifth) {
        const auto id = registry.create();
        registry.emplace<Part<T, 0>>(id, value_from<T>(draw(n) >> 8U));
        registry.emplace<Part<T, 1>>(id, value_from<T>(draw(n) >> 16U));
        registry.emplace<Part<T, 2>>(id, value_from<T>(draw(n) >> 24U));
        registry.emplace<Part<T, 3>>(id, value_from<T>(draw(n) >> 32U));
        if (fifth) registry.emplace<Part<T, 4>>(id, value_from<T>(draw(n) >> 40U));
        return id;
    }

    /// A registry has no copy constructor; inserting whole ranges is the quickest way that its docs give.
    [[nodiscard]] entt::registry copy() {
        entt::registry twin;
        const auto& entities = registry.storage<entt::entity>();
        twin.storage<entt::entity>().push(entities.rbegin(), entities.rend());
        twin.storage<entt::entity>().free_list(entities.free_list());
        [&]<int... N>(std::integer_sequence<int, N...>) {
            const auto insert = [&]<class P>(entt::storage_for_t<P>& from) {
                const entt::sparse_set& owners = from;
                twin.storage<P>().reserve(from.size());
                twin.insert<P>(owners.rbegin(), owners.rend(), from.rbegin());
            };
            (insert.template operator()<Part<T, N>>(registry.storage<Part<T, N>>()), ...);
        }(std::make_integer_sequence<int, 5>{});
        return twin;
    }
};

/// What a hand-made undo log holds.
template <class T>
struct Undo {
    entt::entity id;
    T old;
};

/// `count` random picks among the living, the same on both sides.
template <class Handle>
std::vector<Handle> picks(const std::vector<Handle>& living, std::size_t count) {
    std::vector<Handle> picked(count);
    for (std::size_t i = 0; i < count; ++i) picked[i] = living[draw(i + 7'000'000) % living.size()];
    return picked;
}

/// One turn of 20 changes to entities picked at random among `count`.
template <class IdAt>
void nudge(Draft& next, std::size_t count, IdAt id_at) {
    for (std::uint64_t i = 0; i < 20; ++i) {
        next.update(id_at(draw((next.turn() * 20) + i) % count), var<Int2, 0>,
                    [](Int2 value) { return advanced(value); });
    }
}

/// For a world in which nobody has died. It needs no list of ids, whose own cache misses would be timed too.
inline void nudge(Draft& next) {
    nudge(next, next.size(), [](std::size_t n) { return Id{static_cast<std::uint32_t>(n + 1)}; });
}

/// Mapped blocks would count the slack of their alignment, which is never touched, so all come from the heap.
inline double heap_bytes() {
    mallopt(M_MMAP_MAX, 0);
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// The heap that the result of `make` holds.
template <class Make>
double bytes_held(Make make) {
    const double before = heap_bytes();
    [[maybe_unused]] const auto made = make();
    return heap_bytes() - before;
}

/// What the row's setting has built, until a side takes it.
template <class Fixture>
inline std::shared_ptr<Fixture> built;

template <class Fixture>
std::shared_ptr<Fixture> take(Shape shape) {
    return built<Fixture> ? std::move(built<Fixture>) : std::make_shared<Fixture>(shape);
}

/// A side of a row: `prepare(fixture)` runs once, untimed, and returns the work.
template <class Fixture, class Prepare>
std::function<Work()> on(Shape shape, const Prepare& prepare) {
    return [=]() -> Work {
        auto fixture = take<Fixture>(shape);
        return [fixture, work = prepare(*fixture)]() mutable -> std::uint64_t { return work(); };
    };
}

/// For a row whose sides are both in worlds of that shape.
template <class T>
Title title(std::string_view work, Shape shape) {
    const auto setting = fmt::format("{}, {}", type_name<T>, shape.name());
    Title made{fmt::format("{}, {}", work, setting)};
    made.setting = setting;
    made.build = [shape] {
        built<Yore<T>> = std::make_shared<Yore<T>>(shape);
        built<Entt<T>> = std::make_shared<Entt<T>>(shape);
    };
    return made;
}

}  // namespace bench

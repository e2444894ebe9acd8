#include "fixture.hpp"

namespace bench {
namespace {

constexpr std::size_t reads = 100'000;

template <class T, class Read>
std::function<Work()> yore_reads(Shape shape, Read read) {
    return on<Yore<T>>(shape, [=](Yore<T>& side) {
        return [&side, read, ids = picks(side.ids, reads)] {
            std::uint64_t sum = 0;
            for (const Id id : ids) {
                if (const auto value = read(side.world, id)) sum += digest(*value);
            }
            return sum;
        };
    });
}

template <class T>
void add_reads(Shape shape, bool every_way) {
    const auto try_get = on<Entt<T>>(shape, [](Entt<T>& side) {
        return [&side, ids = picks(side.ids, reads)] {
            std::uint64_t sum = 0;
            for (const auto id : ids) {
                if (const auto* part = side.registry.template try_get<Part<T, 0>>(id)) sum += digest(part->value);
            }
            return sum;
        };
    });
    const auto by_var = yore_reads<T>(shape, [](const World& world, Id id) {
        if constexpr (std::is_same_v<T, std::string>) {
            return world.find(id, var<T, 0>);
        } else {
            return world.get(id, var<T, 0>);
        }
    });
    add({title<T>("random read", shape), "try_get", 2, reads, by_var, try_get});
    if constexpr (std::is_same_v<T, Int2>) {
        if (!every_way) return;
        add({title<T>("random read through Ent", shape), "try_get", 2, reads,
             yore_reads<T>(shape, [](const World& world, Id id) { return world[id].get(var<T, 0>); }), try_get});
        add({title<T>("random read through Draft", shape), "try_get", 2, reads,
             on<Yore<T>>(shape,
                         [](Yore<T>& side) {
                             return [&side, ids = picks(side.ids, reads)] {
                                 std::uint64_t sum = 0;
                                 side.world = std::move(side.world).step([&](Draft& next) {
                                     std::uint64_t total = 0;
                                     for (const Id id : ids) {
                                         if (const auto value = next.get(id, var<T, 0>)) total += digest(*value);
                                     }
                                     sum = total;
                                 });
                                 return sum;
                             };
                         }),
             try_get});
        add({title<T>("read by name", shape), "read by Var", 0.25, reads,
             yore_reads<T>(shape, [](const World& world, Id id) { return world.get<T>(id, "struct0"); }), by_var});
    }
}

template <class T, int... N>
void add_scan(Shape shape, std::string_view what, bool with_group = false) {
    const auto view = on<Entt<T>>(shape, [](Entt<T>& side) {
        return [&side] {
            std::uint64_t sum = 0;
            side.registry.template view<const Part<T, N>...>().each(
                [&](const Part<T, N>&... parts) { sum += (digest(parts.value) + ...); });
            return sum;
        };
    });
    const auto each = on<Yore<T>>(shape, [](Yore<T>& side) {
        return [&side] {
            std::uint64_t sum = 0;
            side.world.query(var<T, N>...).each([&](Id, const auto&... values) { sum += (digest(values) + ...); });
            return sum;
        };
    });
    const auto rows = static_cast<double>(shape.size) / (((N == 4) || ...) ? 10 : 1);
    add({title<T>(fmt::format("scan of {}", what), shape), "view", 2, rows, each, view});
    if constexpr (sizeof...(N) == 2 && std::is_same_v<T, Int2>) {
        if (!with_group) return;
        add({title<T>(fmt::format("scan of {}, as a for loop", what), shape), "view", 2, rows,
             on<Yore<T>>(shape,
                         [](Yore<T>& side) {
                             return [&side] {
                                 std::uint64_t sum = 0;
                                 for (const auto [id, a, b] : side.world.query(var<T, N>...))
                                     sum += digest(a) + digest(b);
                                 return sum;
                             };
                         }),
             view});
        add({title<T>(fmt::format("scan of {}", what), shape), "owning group", 0, rows, each,
             on<Entt<T>>(shape, [](Entt<T>& side) {
                 return [group = side.registry.template group<Part<T, N>...>()] {
                     std::uint64_t sum = 0;
                     group.each([&](const Part<T, N>&... parts) { sum += (digest(parts.value) + ...); });
                     return sum;
                 };
             })});
    }
}

/// One entity among `crowd` is read as it was `back` of its own changes ago; all of them change every turn.
std::function<Work()> as_of_reads(int crowd, int back) {
    return on<Yore<std::int64_t>>({crowd}, [=](Yore<std::int64_t>& side) {
        const auto& counter = var<std::int64_t, 0>;
        for (int turn = 2; turn <= 100'100; ++turn) {
            side.world = std::move(side.world).step([&](Draft& next) {
                for (const Id id : side.ids) next.set(id, counter, turn);
            });
        }
        return [&side, &counter, back] {
            std::uint64_t right = 0;
            for (int i = 0; i < 1000; ++i) {
                const auto turn = side.world.turn() - back;
                right += side.world.get_as_of(side.ids[i % side.ids.size()], counter, turn) == turn ? 1 : 0;
            }
            return right;
        };
    });
}

const Rows rows{[] {
    for (const Shape shape : shapes)
        add_reads<Int2>(shape, !shape.churned && shape.size % 2000 == 0 && shape.size < 1'000'000);
    for (const Shape shape : usual_shapes) {
        add_reads<std::int64_t>(shape, false);
        add_reads<std::string>(shape, false);
    }
    for (const Shape shape : shapes) add_scan<Int2, 0, 1>(shape, "2", shape.size == 2'000 || shape.size == 100'000);
    for (const Shape shape : usual_shapes) {
        add_scan<Int2, 0>(shape, "1");
        add_scan<Int2, 0, 1, 2, 3>(shape, "4");
        add_scan<Int2, 0, 4>(shape, "2, 10% overlap");
        add_scan<Int2, 0, 1, 2, 4>(shape, "4, 10% overlap");
        add_scan<std::int64_t, 0, 1>(shape, "2");
        add_scan<std::string, 0, 1>(shape, "2");
    }
    for (const int crowd : {1, 100}) {
        add({fmt::format("as-of read, 100,000 changes back, {}", crowd), "10 back", 0.2, 1000,
             as_of_reads(crowd, 100'000), as_of_reads(crowd, 10)});
    }
}};

}  // namespace
}  // namespace bench

#include "fixture.hpp"

namespace bench {
namespace {

constexpr std::size_t reads = 100'000;

/// A string is read where it lies, as `try_get` reads it.
template <class T>
[[gnu::always_inline]] inline std::uint64_t digest_of(const auto& source, const auto&... what) {
    if constexpr (std::is_same_v<T, std::string>) {
        const T* value = source.template find<T>(what...);
        return value != nullptr ? digest(*value) : 0;
    } else {
        if (const auto value = source.template get<T>(what...)) return digest(*value);
        return 0;
    }
}

template <class Read>
std::uint64_t sum_over(const std::vector<Id>& ids, Read read) {
    std::uint64_t sum = 0;
    for (const Id id : ids) sum += read(id);
    return sum;
}

/// `read_all(world, ids)` makes every read.
template <class T, class ReadAll>
std::function<Work()> yore_reads(Shape shape, ReadAll read_all) {
    return on<Yore<T>>(shape, [=](Yore<T>& side) {
        return [&side, read_all, ids = picks(side.ids, reads)] { return read_all(side.world, ids); };
    });
}

template <class T>
void add_reads(Shape shape) {
    const auto try_get = on<Entt<T>>(shape, [](Entt<T>& side) {
        return [&side, ids = picks(side.ids, reads)] {
            std::uint64_t sum = 0;
            for (const auto id : ids) {
                if (const auto* part = side.registry.template try_get<Part<T, 0>>(id)) sum += digest(part->value);
            }
            return sum;
        };
    });
    const auto by_var = [](const yore::View& world, const std::vector<Id>& ids) {
        return sum_over(ids, [&](Id id) { return digest_of<T>(world, id, var<T, 0>); });
    };
    const auto by_name = [](const World& world, const std::vector<Id>& ids) {
        return sum_over(ids, [&](Id id) { return digest_of<T>(world, id, first_name<T>); });
    };
    const auto through_draft = [=](World& world, const std::vector<Id>& ids) {
        std::uint64_t sum = 0;
        world = std::move(world).step([&](Draft& next) { sum = by_var(next, ids); });
        return sum;
    };
    const auto through_ent = [](const World& world, const std::vector<Id>& ids) {
        return sum_over(ids, [&](Id id) { return digest_of<T>(world[id], var<T, 0>); });
    };
    const auto through_timeline = [](const World& world, const std::vector<Id>& ids) {
        const yore::Timeline game{world};
        return sum_over(ids, [&](Id id) { return digest_of<T>(game.world(), id, var<T, 0>); });
    };
    const auto against_entt = [&](std::string_view work, auto read_all) {
        add({title<T>(work, shape), "try_get", 2, reads, yore_reads<T>(shape, read_all), try_get});
    };
    against_entt("random read", by_var);
    against_entt("random read through Draft", through_draft);
    against_entt("random read through world[id]", through_ent);
    against_entt("random read through game.world()", through_timeline);
    add({title<T>("read by name", shape), "read by Var", 0.25, reads, yore_reads<T>(shape, by_name),
         yore_reads<T>(shape, by_var)});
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
    for_every_world([]<class T>(Shape shape) { add_reads<T>(shape); });
    for (const int crowd : {1, 100}) {
        add({fmt::format("as-of read 100,000 changes back, among {}", crowd), "10 back", 0.2, 1000,
             as_of_reads(crowd, 100'000), as_of_reads(crowd, 10)});
    }
}};

}  // namespace
}  // namespace bench

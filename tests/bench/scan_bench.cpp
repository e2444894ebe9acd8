#include "fixture.hpp"

namespace bench {
namespace {

template <class T, int... N>
void add_scan(Shape shape, std::string_view what) {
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
    if constexpr (sizeof...(N) == 2 && ((N != 4) && ...)) {
        add({title<T>(fmt::format("scan of {} as a for loop", what), shape), "view", 2, rows,
             on<Yore<T>>(shape,
                         [](Yore<T>& side) {
                             return [&side] {
                                 std::uint64_t sum = 0;
                                 for (const auto& [id, a, b] : side.world.query(var<T, N>...))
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

const Rows rows{[] {
    for_every_world([]<class T>(Shape shape) {
        add_scan<T, 0>(shape, "1");
        add_scan<T, 0, 1>(shape, "2");
        add_scan<T, 0, 1, 2, 3>(shape, "4");
        add_scan<T, 0, 4>(shape, "2 with 10% overlap");
        add_scan<T, 0, 1, 2, 4>(shape, "4 with 10% overlap");
    });
}};

}  // namespace
}  // namespace bench

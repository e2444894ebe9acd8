#include "fixture.hpp"

#include <any>
#include <map>

namespace bench {
namespace {

template <class T>
void add_fork(Shape shape) {
    const int forks = shape.size > 10'000 ? 2 : 32;
    const auto yore = on<Yore<T>>(shape, [=](Yore<T>& side) {
        return [&side, forks, ids = picks(side.ids, 8UL * forks)] {
            std::uint64_t sum = 0;
            for (int fork = 0; fork < forks; ++fork) {
                const World tried = side.world.step([&](Draft& next) {
                    for (int i = 0; i < 8; ++i) next.set(ids[(fork * 8) + i], var<T, 0>, value_from<T>(fork + i));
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
                for (int i = 0; i < 8; ++i)
                    tried.template get<Part<T, 0>>(ids[(fork * 8) + i]).value = value_from<T>(fork + i);
                sum += digest(tried.template get<Part<T, 0>>(ids[fork * 8]).value);
            }
            return sum;
        };
    });
    const double target = shape.size == 2'000 ? 15 : (shape.size == 100'000 ? 100 : 0);
    add({title<T>("fork and 8 writes", shape), "copy", target, 1.0 * forks, yore, peer});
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
    for_every_world([]<class T>(Shape shape) { add_fork<T>(shape); });
    add_extend();
}};

}  // namespace
}  // namespace bench

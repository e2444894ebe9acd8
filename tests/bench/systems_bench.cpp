#include "bench/compare.hpp"

#include <yore/systems/schedule.hpp>

namespace {

using yore::Draft;
using yore::Id;
using yore::Int2;

const yore::Var<Int2> position{"position"};
const yore::Var<Int2> velocity{"velocity"};

/// A turn of `step` in a world of that many moving entities, which keeps no past.
template <class Step>
bench::Work playing(int count, Step step) {
    auto world = yore::World{}.step([&](Draft& next) {
        for (int i = 0; i < count; ++i) next.spawn(yore::Ent{}.extend(position, {i, 0}).extend(velocity, {1, i % 3}));
    });
    return [world = std::move(world), step, count]() mutable -> std::uint64_t {
        world = std::move(world).step(step).pruned(yore::Keep::current());
        return std::hash<Int2>{}(world.at(Id{static_cast<std::uint32_t>(count)}, position));
    };
}

void by_hand(Draft& next) {
    next.because("drift");
    for (auto [id, at, speed] : next.query(position, velocity)) next.set(id, position, at + speed);
}

yore::Schedule scheduled() {
    return yore::Schedule{}.add("drift", yore::rows(position, velocity),
                                [](Draft& next, Id id, Int2 at, Int2 speed) { next.set(id, position, at + speed); });
}

const bench::Rows rows{[] {
    for (const int count : {2'000, 100'000}) {
        bench::add(bench::Row{.name = "scheduled system, " + std::to_string(count),
                              .peer = "the same loop by hand",
                              .target = 0.91,
                              .operations = static_cast<double>(count),
                              .make_yore = [=] { return playing(count, scheduled()); },
                              .make_peer = [=] { return playing(count, by_hand); }});
    }
}};

}  // namespace

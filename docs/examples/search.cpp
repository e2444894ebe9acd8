#include <yore/yore.hpp>

#include <future>
#include <unordered_map>

namespace {

// Players take turns to take one, two or three stones, and whoever takes the last wins.
const yore::Var<int> stones{"stones"};

yore::World after(const yore::World& world, int take) {
    return world.step([&](yore::Draft& next) { next.update(yore::global, stones, [&](int& left) { left -= take; }); });
}

bool mover_wins(const yore::World& world, std::unordered_map<std::uint64_t, bool>& known) {
    if (const auto found = known.find(world.hash()); found != known.end()) return found->second;
    bool wins = false;
    for (int take = 1; take <= std::min(3, world.at(yore::global, stones)) && !wins; ++take) {
        wins = !mover_wins(after(world, take), known);
    }
    return known[world.hash()] = wins;
}

bool merges() {
    const yore::World empty{yore::Schema{}.merge(stones, yore::policy::add)};
    const yore::World base = empty.step([](yore::Draft& next) { next.set(yore::global, stones, 10); });
    const yore::World both = yore::merge(base, after(base, 3), after(base, 1));  // 6 stones are left

    return both.at(yore::global, stones) == 6;
}

}  // namespace

int main() {
    const auto start = yore::World{}.step([](yore::Draft& next) { next.set(yore::global, stones, 41); });

    const auto is_good = [start](int take) {
        std::unordered_map<std::uint64_t, bool> known;
        return !mover_wins(after(start, take), known);
    };
    auto one = std::async(std::launch::async, is_good, 1);
    auto two = std::async(std::launch::async, is_good, 2);

    // Whoever leaves a multiple of four wins.
    return one.get() && !two.get() && start.at(yore::global, stones) == 41 && merges() ? 0 : 1;
}

#include <yore/yore.hpp>

struct Stats {
    int might = 1;
    int wits = 1;
};
YORE_STRUCT(Stats, might, wits);

inline const yore::Var<int> health{"health"};
inline const yore::Var<std::string> name{"name"};
inline const yore::Var<Stats> stats{"stats"};

int main() {
    const auto world = yore::World{}.step([](yore::Draft& next) {
        const auto orc = next.spawn();
        next.set(orc, health, 10);
        next.set(orc, name, "orc");
        next.set(orc, stats, {2, 3});
    });
    int total = 0;
    for (const auto& [id, hp, called, has] : world.query(health, name, stats)) {
        total += hp + has.might + static_cast<int>(called.size()) + world.get(id, health).value_or(0);
    }
    return total;
}

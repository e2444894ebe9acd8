#include <entt/entity/registry.hpp>

#include <string>

struct Stats {
    int might = 1;
    int wits = 1;
};

int main() {
    entt::registry registry;
    const auto orc = registry.create();
    registry.emplace<int>(orc, 10);
    registry.emplace<std::string>(orc, "orc");
    registry.emplace<Stats>(orc, 2, 3);
    int total = 0;
    for (const auto& [id, hp, called, has] : registry.view<int, std::string, Stats>().each()) {
        const int* found = registry.try_get<int>(id);
        total += hp + has.might + static_cast<int>(called.size()) + (found != nullptr ? *found : 0);
    }
    return total;
}

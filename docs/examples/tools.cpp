#include <yore/tools.hpp>

#include <iostream>
#include <sstream>

struct Stats {
    int might = 1;
    int wits = 1;
};
YORE_STRUCT(Stats, might, wits);

int main() {
    using yore::AnyType;

    const auto number = AnyType::of(yore::TypeKind::i32);
    const auto stats_type = AnyType::record("Stats", {{"might", number}, {"wits", number}});
    const yore::AnyVar stats{"stats", stats_type};
    const yore::Value strong = stats_type.from_parts({number.from_number(9), number.from_number(2)});

    yore::World world;
    yore::Transaction step{world};
    yore::Draft& next = step.draft();
    next.because("a new game");
    const yore::Id orc = next.spawn();
    stats.set(next, orc, strong);
    step.commit();

    std::stringstream file;
    yore::save(world, file);

    const auto save = yore::SaveFile::open(file, "run.yore");
    const auto changes = yore::changes_in_turn(save.world(), 1);
    for (const yore::AnyChange& change : changes)
        std::cout << change.id << ' ' << change.var.label() << " = " << change.after << ": " << change.cause << '\n';

    const bool same_as_cpp = stats_type == AnyType::of<Stats>() && save.world().at<Stats>(orc, "stats").might == 9;
    return same_as_cpp && changes.size() == 2 && yore::equal_values(changes[1].after, strong) ? 0 : 1;
}

#include <yore/boost.hpp>
#include <yore/yore.hpp>

#include <iostream>
#include <random>

struct Stats {
    int might = 1;
    int wits = 1;
};
YORE_STRUCT(Stats, might, wits);

enum class Faction { orc, elf };
YORE_ENUM(Faction, orc, elf);

namespace {

const yore::Var<int> health{"health"};
const yore::Var<Stats> stats{"stats"};
const yore::Var<Faction> faction{"faction"};
const yore::Var<const char*> sprite{"sprite"};
constexpr yore::Id orc{1};

void spawn_orc(yore::Draft& next) {
    next.spawn(yore::Ent{}.extend(health, 100).extend(stats, {3, 1}).extend(faction, Faction::orc));
}

void poison(yore::Draft& next) {
    next.update(orc, health, [](int hp) { return hp - 1; });
}

bool saves(const yore::World& world) {
    yore::save(world, "run.yore");
    yore::save(world, "small.yore", {.keep = yore::Keep::last(20)});  // prunes the file, not the world
    const yore::World back = yore::load("run.yore");

    return back.hash() == world.hash() && yore::load("small.yore").at(orc, stats).might == 3;
}

bool migrates() {
    yore::Schema schema{"cave", 3};
    schema.transient(sprite);
    schema.migration(0, [](yore::Migration& save) { save.rename("health", "life"); });
    schema.migration(1, [](yore::Migration& save) {
        const auto fraction = [](int percent) { return percent / 100.0; };
        save.retype<int, double>("life", fraction);
    });
    schema.migration(2, [](yore::Migration& save) {
        save.rename_member("Stats", "strength", "might");
        save.rename_enumerator("Faction", "goblin", "orc");
        save.derive<int, int, yore::Int2>({"x", "y"}, "position", [](std::optional<int> x, std::optional<int> y) {
            return yore::Int2{x.value_or(0), y.value_or(0)};
        });
        save.drop("x");
        save.drop("y");
    });
    const yore::World world = yore::load("run.yore", schema);

    return world.get<double>(orc, "life") == 1.0;
}

bool plays() {
    auto game = yore::Timeline::open("game.yore", {.keep = yore::Keep::turns(1000)});
    if (game.world().turn() == 0) game.step(spawn_orc);
    game.rest();
    game.step(poison);
    game.step(poison);
    game.undo();      // one turn back
    game.rollback();  // to the rest point

    return yore::load("game.yore").at(orc, health) == 100 && game.seek(3) && game.world().at(orc, health) == 98;
}

bool observes(const yore::World& world) {
    int shown = 0;
    yore::Timeline game{world};
    game.on_commit([&](const yore::Commit& commit) {
        if (commit.changed(health)) shown = commit.world.at(orc, health);
    });

    return game.step(poison) && shown == 99 && game.undo() && shown == 100;
}

bool archives(const yore::World& world) {
    std::stringstream stream;
    {
        boost::archive::text_oarchive out{stream};
        out << world;
    }
    boost::archive::text_iarchive in{stream};
    yore::World back;
    in >> back;

    return back.hash() == world.hash();
}

}  // namespace

int main() {
    yore::on_warning([](std::string_view line) { std::clog << "yore: " << line << '\n'; });

    namespace fs = std::filesystem;
    const auto folder = fs::temp_directory_path() / ("yore-saving-" + std::to_string(std::random_device{}()));
    fs::create_directory(folder);
    fs::current_path(folder);

    const auto world = yore::World{}.step(spawn_orc);
    const bool ok = saves(world) && migrates() && plays() && observes(world) && archives(world);

    fs::current_path(folder.parent_path());
    fs::remove_all(folder);
    return ok ? 0 : 1;
}

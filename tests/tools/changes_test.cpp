#include "tools/built.hpp"

namespace game {
namespace {

std::string line_of(const yore::AnyChange& change) {
    std::ostringstream line;
    line << change.turn << ' ' << change.id.number() << ' '
         << (change.var == AnyVar::alive() ? "alive" : change.var.name()) << ": " << change.before << " -> "
         << change.after;
    if (!change.cause.empty()) line << ", " << change.cause;
    if (change.by != Id{}) line << " by " << change.by.number();
    if (change.pruned) line << ", pruned";
    return line.str();
}

Strings lines_of(const std::vector<yore::AnyChange>& changes) {
    Strings lines(changes.size());
    std::ranges::transform(changes, lines.begin(), line_of);
    return lines;
}

void brawl(Draft& next) {
    next.because("bite", orc);
    next.set(elf, health, 10);
    next.set(elf, health, 0);
    next.rng().bits();
    next.because("death");
    next.destroy(elf);
    next.set(next.spawn(), armour, 1);
}

}  // namespace

TEST_CASE("a turn's changes come in the order of their causes, now and after later turns and a save") {
    const Strings wanted{"2 2 health: 50 -> 10, bite by 1", "2 2 health: 10 -> 0, bite by 1",
                         "2 3 alive: none -> set, death",   "2 3 armour: none -> 1, death",
                         "2 2 health: 0 -> none, death",    "2 2 player: set -> none, death",
                         "2 2 alive: set -> none, death"};
    const World world = arena().step([&](Draft& next) {
        brawl(next);
        CHECK(lines_of(yore::changes_in_turn(next, 2)) == wanted);
    });
    std::stringstream file;
    yore::save(poisoned(3, world), file);
    CHECK(lines_of(yore::changes_in_turn(yore::load(file), 2)) == wanted);
    CHECK(yore::changes_in_turn(world, 0).empty());
    CHECK_THROWS_AS(yore::changes_in_turn(world, 3), yore::Error);
}

TEST_CASE("an entity's changes come newest first, and end in a pruned one") {
    CHECK(lines_of(yore::changes_of(arena().step(brawl)[elf], AnyVar::alive())) ==
          Strings{"2 2 alive: set -> none, death", "1 2 alive: none -> set"});
    CHECK(lines_of(yore::changes_of(poisoned(3).pruned(Keep::turns(1))[orc], health)) ==
          Strings{"4 1 health: 98 -> 97, poison", "3 1 health: none -> 98, pruned"});
}

TEST_CASE("a variable's past comes oldest first, after the values that are older than its log") {
    Strings lines;
    yore::each_change(poisoned(3).pruned(Keep::turns(2)), health,
                      [&](const yore::AnyChange& change) { lines.push_back(line_of(change)); });
    CHECK(lines == Strings{"2 1 health: none -> 99, pruned", "2 2 health: none -> 50, pruned",
                           "3 1 health: 99 -> 98, poison", "4 1 health: 98 -> 97, poison"});
}

TEST_CASE("an idle turn has no changes, but one that only draws does") {
    const World world = arena().step([](Draft&) {}).step([](Draft& next) { next.rng().bits(); });
    CHECK(yore::turns_with_changes(poisoned(1, world)) == std::vector<yore::Turn>{1, 3, 4});
}

}  // namespace game

// Cost follows the change, and not the value or the past. These count bytes, and never time.

#include "faults/allocations.hpp"
#include "support/game.hpp"

using namespace game;
using yore::Timeline;

namespace growth {

/// It has padding, so only a count of its members shows that it saves them all.
struct Message {
    Int2 place;
    int turn = 0;
    std::string text;
    void serialize(auto& archive, unsigned /*version*/) { archive & place & turn & text; }
};
class Diary {
public:
    void add(Message message) { messages_.push_back(std::move(message)); }
    void serialize(auto& archive, unsigned /*version*/) { archive & messages_; }

private:
    std::vector<Message> messages_;
};

}  // namespace growth

YORE_TYPE(growth::Diary);

namespace {

/// The most that the heap grows by while `action` runs.
template <class Action>
std::int64_t peak_bytes(Action action) {
    allocations::peak = allocations::held = 0;
    action();
    return allocations::peak;
}

std::string line_for(int turn) { return "The orc hits you for " + std::to_string(turn * 7919 % 1000); }

struct AddsLine {
    using Value = Strings;
    static void add(Value& value, int turn) { value.push_back(line_for(turn)); }
};
struct AddsEntry {
    using Value = std::map<int, std::string>;
    static void add(Value& value, int turn) { value[turn * 7919 % 10007] = line_for(turn); }
};
struct AddsText {
    using Value = std::string;
    static void add(Value& value, int turn) { value += line_for(turn); }
};
struct AddsBesideGrid {
    using Value = std::pair<yore::Grid<char>, Strings>;
    static void add(Value& value, int turn) {
        value.first = turn == 0 ? yore::Grid{200, 200, '.'} : value.first.with({turn % 200, turn / 4}, '#');
        value.second.push_back(line_for(turn));
    }
};
struct ScrollsInside {
    using Value = std::pair<int, std::deque<std::string>>;
    static void add(Value& value, int turn) {
        value.first = turn;
        value.second.push_back(line_for(turn));
        if (value.second.size() > 300) value.second.pop_front();
    }
};

}  // namespace

TEMPLATE_TEST_CASE("a container that gains an item a turn costs that item, in memory and in a save", "", AddsLine,
                   AddsEntry, AddsText, AddsBesideGrid, ScrollsInside) {
    constexpr int turns = 800;
    const yore::Var<typename TestType::Value> var{"growing"};
    const auto store = std::make_shared<yore::MemoryStore>();
    World world;
    const auto peak = peak_bytes([&] {
        auto game = Timeline::open(store);
        game.step([&](Draft& next) { next.set(yore::global, var, {}); });
        for (int turn = 0; turn < turns; ++turn) {
            game.step(
                [&](Draft& next) { next.update(yore::global, var, [&](auto& value) { TestType::add(value, turn); }); });
        }
        world = game.world();
    });
    CHECK(peak < turns * 1500);
    CHECK(store->size() < turns * 120);
    CHECK(peak_bytes([&] { CHECK(Timeline::open(store).world().hash() == world.hash()); }) < turns * 1500);
}

TEST_CASE("so does undoing and redoing it a turn at a time") {
    constexpr int turns = 500;
    const yore::Var<Strings> lines{"lines"};
    Timeline game{holding("lines", Strings{})};
    for (int turn = 0; turn < turns; ++turn)
        game.step([&](Draft& next) { next.update(yore::global, lines, [&](auto& all) { AddsLine::add(all, turn); }); });
    const Strings all = game.world().at(yore::global, lines);
    const auto peak = peak_bytes([&] {
        for (int turn = 1; turn < turns; ++turn) game.undo();
        for (int turn = 1; turn < turns; ++turn) game.redo();
    });
    CHECK(peak < turns * 1500);
    CHECK(game.world().at(yore::global, lines) == all);
    CHECK(game.world().get_as_of(yore::global, lines, 301) == Strings(all.begin(), all.begin() + 300));
}

TEST_CASE("so does a class that saves all its members") {
    constexpr int turns = 300;
    const yore::Var<growth::Diary> diary{"diary"};
    const auto peak = peak_bytes([&] {
        World world = holding("diary", growth::Diary{});
        for (int turn = 0; turn < turns; ++turn) {
            world = std::move(world).step([&](Draft& next) {
                next.update(yore::global, diary, [&](auto& own) { own.add({{}, turn, std::string(200, 'a')}); });
            });
        }
    });
    CHECK(peak < turns * 4000);
}

TEST_CASE("a game that undoes a spawn in every turn stays the same size") {
    const auto peak = peak_bytes([] {
        Timeline game{arena(), {.keep = Keep::turns(5)}};
        Id last = elf;
        for (int turn = 0; turn < 30'000; ++turn) {
            game.step([](Draft& next) { next.spawn(); });
            game.undo();
            game.step([&](Draft& next) { next.destroy(std::exchange(last, next.spawn())); });
        }
    });
    CHECK(peak < 600'000);
}

TEST_CASE("a grid that is edited cell by cell in one step costs those cells") {
    constexpr int side = 150;
    World world;
    const auto peak = peak_bytes([&] {
        world = std::move(world).step([](Draft& next) {
            next.set(yore::global, tiles, {side, side, '#'});
            for (int n = 0; n < side * side; ++n)
                next.update(yore::global, tiles, [&](auto& grid) { grid = grid.with({n % side, n / side}, '.'); });
        });
    });
    CHECK(peak < side * side * 150);
    CHECK(loaded(bytes_of(world)).at(yore::global, tiles) == yore::Grid{side, side, '.'});
}

TEST_CASE("an event costs itself, even while a snapshot is alive and each has its own cause") {
    constexpr int count = 5000;
    const yore::Event<int> hurt{"hurt"};
    World world = arena();
    allocations::total = 0;
    world = std::move(world).step([&](Draft& next) {
        for (int n = 0; n < count; ++n) {
            const Ent snapshot = next[orc];
            next.because("bite", n % 2 == 0 ? orc : elf);
            hurt.emit(next, n);
        }
    });
    CHECK(allocations::total < count * 4000);
    CHECK(hurt.in(world).size() == count);
    CHECK(std::ranges::is_sorted(hurt.in(world)));
}

TEST_CASE("clones of clones keep no more history than the Keep allows") {
    Timeline game{arena(), {.keep = Keep::turns(20)}};
    Id slime = orc;
    for (int turn = 0; turn < 500; ++turn) {
        game.step([&](Draft& next) {
            next.set(slime, health, turn);
            if (turn % 5 == 4) next.destroy(std::exchange(slime, next.spawn(next[slime])));
        });
    }
    const auto kept = listed(game.world()[slime].history(health));
    CHECK(kept.size() <= 20);
    CHECK(Ints(kept.begin(), kept.begin() + 3) == Ints{499, 498, 497});
}

TEST_CASE("thousands of random streams each go on from their own place, through undo and saves") {
    constexpr int count = 3000;
    const auto draw_all = [](Draft& next) {
        std::uint64_t sum = 0;
        for (int n = 0; n < count; ++n) sum += next.rng(std::to_string(n)).bits();
        next.set(yore::global, "sum", sum);
    };
    std::uint64_t second_draws = 0;
    for (int n = 0; n < count; ++n) {
        static_cast<void>(World{}.step([&](Draft& next) {
            auto alone = next.rng(std::to_string(n));
            static_cast<void>(alone.bits());
            second_draws += alone.bits();
        }));
    }
    Timeline game;
    game.step(draw_all);
    game.undo();
    game.step(draw_all);
    const World world = GENERATE_REF(game.world(), loaded(bytes_of(game.world())));
    CHECK(world.step(draw_all).get<std::uint64_t>(yore::global, "sum") == second_draws);
}

TEST_CASE("one prune gives back the room of a long history") {
    World world = arena();
    const auto before = allocations::held;
    for (int turn = 0; turn < 100; ++turn) {
        world = std::move(world).step([](Draft& next) {
            for (int n = 0; n < 2000; ++n) next.set(orc, health, n);
        });
    }
    world = std::move(world).step([](Draft& next) { next.set(orc, health, 1); }).pruned(Keep::turns(1));
    CHECK(allocations::held - before < 20'000);
    CHECK(world.get_as_of(orc, health, world.turn() - 1) == 1999);
}

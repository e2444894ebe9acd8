#include "faults/allocations.hpp"
#include "support/files.hpp"
#include "support/links.hpp"
#include "support/saves.hpp"

using namespace game;
using yore::Timeline;

namespace {

/// Takes the blocks that yore has cached, so that each of its allocations is one that can fail.
class EmptyBlockCache {
public:
    EmptyBlockCache() {
        for (std::size_t bytes = 8; bytes <= 1032; bytes += 16) {
            for (const auto before = allocations::total; allocations::total == before;)
                blocks_.emplace_back(yore::detail::allocate_block(bytes), bytes);
        }
    }
    EmptyBlockCache(const EmptyBlockCache&) = delete;
    EmptyBlockCache& operator=(const EmptyBlockCache&) = delete;
    ~EmptyBlockCache() {
        for (const auto& [block, bytes] : blocks_) yore::detail::free_block(block, bytes);
    }

private:
    std::vector<std::pair<void*, std::size_t>> blocks_ = [] {
        std::vector<std::pair<void*, std::size_t>> room;
        room.reserve(4096);
        return room;
    }();
};

/// Runs `action` on a fresh `start()` with the first allocation failing, then the second, and so on.
/// `check` learns whether the action got through.
template <class Start, class Action, class Check>
void fail_every_allocation(Start start, Action action, Check check) {
    for (std::int64_t spared = 0;; ++spared) {
        CAPTURE(spared);
        auto subject = start();
        bool done = false;
        const EmptyBlockCache uncached;
        allocations::left = spared;
        try {
            action(subject);
            done = true;
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): `done` says so
        }
        const bool struck = std::exchange(allocations::left, -1) < 0;
        check(subject, done);
        if (struck) continue;
        REQUIRE(done);
        REQUIRE(spared > 3);
        return;
    }
}

void upheaval(Draft& next) {
    next.because("upheaval");
    for (int n = 0; n < 70; ++n) next.spawn(Ent{}.extend(position, {n % 3, 0}));
    const Ent snapshot = next[elf];
    next.set(elf, tiles, yore::Grid{20, 20, '.'}.with({9, 9}, '#'));
    next.set(elf, health, next.rng("fate").range(1, 9));
    next.set(elf, desc, "an elf with a long description");
    next.destroy(Id{3});
}

World indexed_arena() { return poisoned(62, arena(World{yore::Schema{}.index(position)})); }

}  // namespace

TEST_CASE("when any allocation fails, a step, an undo or a redo happens whole or not at all") {
    const std::array turns{indexed_arena(), indexed_arena().step(upheaval)};
    const int move = GENERATE(0, 1, 2);
    CAPTURE(move);
    std::shared_ptr<yore::MemoryStore> store;
    fail_every_allocation(
        [&] {
            store = std::make_shared<yore::MemoryStore>();
            auto game = Timeline::open(store, {.schema = turns[0].schema()});
            game.restore(move == 1 ? turns[1] : indexed_arena());
            if (move == 2) static_cast<void>(game.step(upheaval) && game.undo());
            return game;
        },
        [&](Timeline& game) { return move == 0 ? game.step(upheaval) : (move == 1 ? game.undo() : game.redo()); },
        [&](Timeline& game, bool done) {
            const World& expected = turns.at(done != (move == 1) ? 1 : 0);
            REQUIRE(bytes_of(game.world()) == bytes_of(expected));
            REQUIRE(game.world().where(position, {1, 0}) == expected.where(position, {1, 0}));
            game.flush();
            REQUIRE(Timeline::open(store).world().hash() == expected.hash());
        });
}

TEST_CASE("when any allocation fails, links are found as they are") {
    const auto rummage = [](Draft& next) {
        for (int n = 0; n < 9; ++n) next.set(next.spawn(), linked::inside, linked::chest);
        next.clone(linked::bag);
        next.destroy(linked::bag);
    };
    const std::array turns{linked::hoard(), linked::hoard().step(rummage)};
    const int move = GENERATE(0, 1, 2);
    CAPTURE(move);
    World shared;
    fail_every_allocation(
        [&] {
            Timeline game{linked::hoard()};
            if (move > 0) game.step(rummage);
            if (move == 2) game.undo();
            shared = game.world();
            return game;
        },
        [&](Timeline& game) { return move == 0 ? game.step(rummage) : (move == 1 ? game.undo() : game.redo()); },
        [&](Timeline& game, bool done) {
            const World& expected = turns.at(done != (move == 1) ? 1 : 0);
            REQUIRE(game.world().descendants(linked::chest, linked::inside) ==
                    expected.descendants(linked::chest, linked::inside));
            REQUIRE(game.world().linked_to(linked::bag, linked::foes) == expected.linked_to(linked::bag, linked::foes));
            game.step(linked::destroying(linked::chest));
            REQUIRE(game.world().ids() == Ids{linked::hero, linked::thief});
        });
}

TEST_CASE("when any allocation fails, a save leaves the old file or the new, and a load throws") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    const std::array turns{arena(), arena().step(upheaval)};
    yore::save(turns[0], path);
    fail_every_allocation([] { return 0; }, [&](int) { yore::save(turns[1], path, {.keep = Keep::last(1)}); },
                          [&](int, bool done) {
                              const auto hash = yore::load(path).hash();
                              REQUIRE((hash == turns[1].hash() || (!done && hash == turns[0].hash())));
                          });
    fail_every_allocation(
        [] { return World{}; }, [&](World& world) { world = yore::load(path); },
        [&](const World& world, bool done) { REQUIRE(world.hash() == (done ? turns[1] : World{}).hash()); });
}

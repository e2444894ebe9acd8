// Faults that other entity libraries and games have shipped.

#include "faults/process.hpp"
#include "support/game.hpp"

#include <pthread.h>

#include <thread>

using namespace game;
using yore::Timeline;

namespace {

/// Spawns, kills and moves at random.
void bustle(Draft& next) {
    auto rng = next.rng("bustle");
    next.spawn(Ent{}.extend(health, rng.dice("2d6")).extend(position, {0, 0}).extend(desc, "a rat, at some length"));
    const auto ids = next.ids();
    if (ids.size() > 8) next.destroy(rng.pick(ids));
    for (const auto [id, at] : next.query(position)) next.set(id, position, {rng.range(0, 2), at.x});
}

}  // namespace

TEST_CASE("a save and load after every turn ends in the same ids, order and hash") {
    World straight;
    World reloaded;
    for (int turn = 0; turn < 200; ++turn) {
        straight = std::move(straight).step(bustle);
        reloaded = loaded(bytes_of(reloaded.step(bustle), {.keep = Keep::turns(3)}));
    }

    CHECK(reloaded.ids() == straight.ids());
    CHECK(reloaded.hash() == straight.hash());
}

TEST_CASE("undo and then the same commands equals never having undone") {
    Timeline game{World{yore::Schema{}.index(position)}};
    for (int turn = 0; turn < 20; ++turn) game.step(bustle);
    const auto midway = game.world();
    for (int turn = 0; turn < 20; ++turn) game.step(bustle);
    const auto straight = bytes_of(game.world());

    REQUIRE(game.seek(20));
    CHECK(bytes_of(game.world()) == bytes_of(midway));
    CHECK(game.world().where(position, {1, 1}) == loaded(bytes_of(midway)).where(position, {1, 1}));
    for (int turn = 0; turn < 20; ++turn) game.step(bustle);
    CHECK(bytes_of(game.world()) == straight);
}

TEST_CASE("one snapshot is restored 100 times, and never changes") {
    const auto snapshot = arena().step(bustle);
    const auto bytes = bytes_of(snapshot);
    Timeline game;
    for (int round = 0; round < 100; ++round) {
        game.restore(snapshot);
        REQUIRE(bytes_of(game.world()) == bytes);
        game.step(bustle);
        game.seek(round % 3);
    }
}

TEST_CASE("the id of a dead entity survives pruning, saving and loading, and reads as absent") {
    const auto world = holding("foe", orc, arena().step([](Draft& next) { next.destroy(orc); }));
    const auto back = loaded(bytes_of(world, {.keep = Keep::current()})).step(bustle);

    CHECK(back.get<Id>(yore::global, "foe") == orc);
    CHECK_FALSE(back.alive(orc));
    CHECK_FALSE(back.get(orc, health));
}

TEST_CASE("recorded draws and hashes hold on every compiler and standard library") {
    World world{{}, UINT64_MAX};
    for (int turn = 0; turn < 50; ++turn) world = std::move(world).step(bustle);
    Ints cards{1, 2, 3, 4, 5, 6};
    world = holding("mixed",
                    std::tuple{0.1, 'x', Stats{}, Faction::elf,
                               std::unordered_map<std::string, long long>{{"a", 1}, {"b", 2}, {"c", 3}}},
                    world)
                .step([&](Draft& next) { next.rng("cards").shuffle(cards); });

    CHECK(cards == Ints{6, 3, 2, 4, 1, 5});
    CHECK(world.hash() == 0x4de5258dbf763950U);
}

TEST_CASE("under a standing Keep, memory and file size are flat while entities die") {
    const auto store = std::make_shared<yore::MemoryStore>();
    auto game = Timeline::open(
        store, {.seed = 1, .schema = yore::Schema{}.index(position), .keep = GENERATE(Keep::turns(20), Keep::last(3))});
    const auto peaks = [&](int turns) {
        std::pair<std::size_t, std::size_t> most;
        for (int turn = 0; turn < turns; ++turn) {
            game.step(bustle);
            most = {std::max<std::size_t>(most.first, store->size()), std::max(most.second, heap_in_use())};
        }
        return most;
    };
    const auto [early_file, early_heap] = peaks(1000);
    const auto [late_file, late_heap] = peaks(5000);

    CHECK(late_file < early_file * 11 / 10);
    CHECK(late_heap <= early_heap + 50'000);
}

TEST_CASE("single edits to a large world add bytes in proportion to the edits") {
    World world = World{}.step([](Draft& next) {
        for (int n = 0; n < 20'000; ++n) next.set(next.spawn(), health, next.rng("hp").range(1, 1'000'000));
    });
    const auto start = bytes_of(world).size();

    CHECK(bytes_of(poisoned(1000, world)).size() < start + (1000 * 16));
}

namespace {

void on_a_small_stack(std::function<void()> action) {
    const auto run = [](void* given) -> void* {
        (*static_cast<std::function<void()>*>(given))();
        return nullptr;
    };
    pthread_attr_t small_stack;
    pthread_t thread{};
    pthread_attr_init(&small_stack);
    REQUIRE(pthread_attr_setstacksize(&small_stack, 256 * 1024) == 0);
    REQUIRE(pthread_create(&thread, &small_stack, run, &action) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&small_stack);
}

}  // namespace

TEST_CASE("a million changes to one variable are made, read, saved, loaded and freed on a 256 KB stack") {
    static constexpr int changes = 1'000'000;
    std::ptrdiff_t seen = 0;
    on_a_small_stack([&] {
        Ent ent;
        for (int n = 0; n < changes; ++n) ent = std::move(ent).extend(health, n);
        const auto back = loaded(bytes_of(World{}.step([&](Draft& next) { next.spawn(ent); })));
        const auto history = back[orc].history(health);
        seen = std::distance(history.begin(), history.end()) + back.as_of(0).size();
    });

    CHECK(seen == changes);
}

TEST_CASE("a chain of 100,000 links is made, walked, copied, loaded and destroyed on a 256 KB stack") {
    static constexpr std::size_t depth = 100'000;
    const yore::Var<Id> inside{"inside"};
    std::vector<std::size_t> sizes;
    on_a_small_stack([&] {
        const World chain = World{yore::Schema{}.link(inside, yore::OnDestroy::cascade)}.step([&](Draft& next) {
            for (Id last = next.spawn(); last.number() <= depth;) last = next.spawn(Ent{}.extend(inside, last));
        });
        const World copy = loaded(bytes_of(chain.extract(Id{2})));
        sizes = {chain.descendants(Id{1}, inside).size(), chain.ancestors(Id{depth + 1}, inside).size(), copy.size(),
                 copy.step([](Draft& next) { next.destroy(Id{1}); }).size()};
    });

    CHECK(sizes == std::vector<std::size_t>{depth, depth, depth, 0});
}

TEST_CASE("causes can be given by threads that come and go, and as the program ends") {
    const auto last_cause = [] {
        const auto world = arena().step([](Draft& next) {
            for (int n = 0; n < 500; ++n) {
                next.because(std::to_string(n));
                next.set(orc, health, n);
            }
        });
        return (*world[orc].changes(health).begin()).cause;
    };
    for (int round = 0; round < 50; ++round) {
        std::array<std::string, 4> causes;
        std::vector<std::thread> threads;
        threads.reserve(causes.size());
        for (auto& cause : causes) threads.emplace_back([&] { cause = last_cause(); });
        for (auto& thread : threads) thread.join();
        REQUIRE(std::ranges::count(causes, "499") == 4);
    }

    static const auto at_the_end = last_cause;
    CHECK(at_the_end() == "499");
    REQUIRE(std::atexit([] {
                if (at_the_end() != "499") std::abort();
            }) == 0);
}

// Large values lie packed in history and patched in saves. A plain list of whole copies says what they must read as.

#include "property/model.hpp"
#include "support/game.hpp"

#include <random>

using namespace game;

namespace {

struct Journal {
    Strings lines;
    std::map<int, std::string> notes;
    friend bool operator==(const Journal&, const Journal&) = default;
};

}  // namespace

YORE_STRUCT(Journal, lines, notes);

namespace {

using Random = std::mt19937;

int below(Random& random, std::size_t count) { return static_cast<int>(random() % count); }

void edit(std::string& text, Random& random) {
    text.replace(below(random, text.size() + 1), below(random, 20), below(random, 90),
                 static_cast<char>('a' + (random() % 26)));
}
void edit(Journal& journal, Random& random) {
    if (random() % 50 == 0) journal = {};
    if (random() % 4 == 0 && !journal.lines.empty()) journal.lines.erase(journal.lines.begin());
    edit(random() % 2 == 0 ? journal.lines.emplace_back() : journal.notes[below(random, 30)], random);
}
void edit(yore::Grid<int>& grid, Random& random) {
    if (grid.width() == 0 || random() % 100 == 0) grid = {20 + below(random, 3), 20, 0};
    grid = grid.with({below(random, 20), below(random, 20)}, below(random, 1000));
}

using Level = std::pair<yore::Grid<int>, Journal>;
void edit(Level& level, Random& random) {
    if (random() % 2 == 0) edit(level.first, random);
    for (int left = below(random, 4); left > 0; --left) edit(level.second, random);
}

/// One entity's changes, oldest first.
template <class T>
using Changes = std::vector<std::pair<yore::Turn, std::optional<T>>>;

template <class T>
bool agrees(const World& world, const yore::Var<T>& var, const Changes<T>& model, yore::Turn pruned_through) {
    auto expected = model.rbegin();
    while (expected != model.rend() && expected->first > world.turn()) ++expected;
    if (world.get(orc, var) != (expected != model.rend() ? expected->second : std::nullopt)) return false;
    for (const auto& change : world[orc].changes(var)) {
        if (expected == model.rend() || change.value != expected->second) return false;
        if (!change.pruned && change.turn != expected->first) return false;
        ++expected;
    }
    return expected == model.rend() || expected->first <= pruned_through;
}

}  // namespace

TEMPLATE_TEST_CASE("a large value has the same past through undo, failed steps, forks, pruning and autosaves", "",
                   std::string, Journal, yore::Grid<int>, Level) {
    const auto seed = GENERATE(range(0, model::seed_count(4)));
    CAPTURE(seed);
    Random random(seed);
    const yore::Var<TestType> var{"large"};
    const auto store = std::make_shared<yore::MemoryStore>();
    const yore::TimelineOptions options{.keep = seed % 2 == 0 ? Keep::all() : Keep::turns(40)};
    auto game = yore::Timeline::open(store, options);
    game.restore(arena());
    game.barrier();
    Changes<TestType> model;
    World held = game.world();
    yore::Turn furthest = 0;
    for (int round = 0; round < 150; ++round) {
        const auto choice = random() % 16;
        if (choice == 0) {
            game.seek(std::max(game.earliest(), game.latest() - below(random, 10)));
        } else if (choice == 1) {
            game = yore::Timeline{};
            game = yore::Timeline::open(store, options);
        } else if (choice == 2) {
            held = game.world();
        } else {
            Changes<TestType> made;
            const bool stepped = game.step([&](Draft& next) {
                for (int left = 1 + below(random, 3); left > 0; --left) {
                    auto value = next.get_or(orc, var, {});
                    const TestType* lent = random() % 2 == 0 ? next.find(orc, var) : nullptr;
                    const TestType was = value;
                    edit(value, random);
                    const bool erases = random() % 80 == 0 && next.has(orc, var);
                    erases ? next.erase(orc, var) : next.set(orc, var, value);
                    made.emplace_back(next.turn(), erases ? std::nullopt : std::optional{value});
                    REQUIRE((lent == nullptr || *lent == was));
                }
                if (choice == 3) next.cancel();
            });
            if (stepped) std::erase_if(model, [&](const auto& change) { return change.first >= made[0].first; });
            if (stepped) model.insert(model.end(), made.begin(), made.end());
        }
        furthest = std::max(furthest, game.latest());
        if (round % 10 != 9) continue;
        REQUIRE(agrees(game.world(), var, model, furthest - 40));
        REQUIRE(game.world().hash() == loaded(bytes_of(game.world())).hash());
        REQUIRE(agrees(loaded(bytes_of(game.world())), var, model, furthest - 40));
    }
}

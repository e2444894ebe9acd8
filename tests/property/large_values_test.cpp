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

using Dice = std::mt19937;

int below(Dice& dice, std::size_t count) { return static_cast<int>(dice() % count); }

void edit(std::string& text, Dice& dice) {
    text.replace(below(dice, text.size() + 1), below(dice, 20), below(dice, 90),
                 static_cast<char>('a' + (dice() % 26)));
}
void edit(Journal& journal, Dice& dice) {
    if (dice() % 50 == 0) journal = {};
    if (dice() % 4 == 0 && !journal.lines.empty()) journal.lines.erase(journal.lines.begin());
    edit(dice() % 2 == 0 ? journal.lines.emplace_back() : journal.notes[below(dice, 30)], dice);
}
void edit(yore::Grid<int>& grid, Dice& dice) {
    if (grid.width() == 0 || dice() % 100 == 0) grid = {20 + below(dice, 3), 20, 0};
    grid = grid.with({below(dice, 20), below(dice, 20)}, below(dice, 1000));
}

/// One entity's changes, oldest first.
template <class T>
using Changes = std::vector<std::pair<yore::Turn, std::optional<T>>>;

template <class T>
bool agrees(const World& world, const yore::Var<T>& var, const Changes<T>& model) {
    auto expected = model.rbegin();
    while (expected != model.rend() && expected->first > world.turn()) ++expected;
    if (world.get(orc, var) != (expected != model.rend() ? expected->second : std::nullopt)) return false;
    for (const auto& change : world[orc].changes(var)) {
        if (expected == model.rend() || change.value != expected->second) return false;
        if (!change.pruned && change.turn != expected->first) return false;
        ++expected;
    }
    return expected == model.rend() || expected->first <= world.turn() - 20;
}

}  // namespace

TEMPLATE_TEST_CASE("a large value has the same past through undo, failed steps, forks, pruning and autosaves", "",
                   std::string, Journal, yore::Grid<int>) {
    const auto seed = GENERATE(range(0, model::seed_count(4)));
    CAPTURE(seed);
    Dice dice(seed);
    const yore::Var<TestType> var{"large"};
    const auto store = std::make_shared<yore::MemoryStore>();
    const yore::TimelineOptions options{.keep = seed % 2 == 0 ? Keep::all() : Keep::turns(40)};
    auto game = yore::Timeline::open(store, options);
    game.restore(arena());
    game.barrier();
    Changes<TestType> model;
    World held = game.world();
    for (int round = 0; round < 150; ++round) {
        const auto choice = dice() % 16;
        if (choice == 0) {
            game.seek(std::max(game.earliest(), game.latest() - below(dice, 10)));
        } else if (choice == 1) {
            game = yore::Timeline{};
            game = yore::Timeline::open(store, options);
        } else if (choice == 2) {
            held = game.world();
        } else {
            Changes<TestType> made;
            const bool stepped = game.step([&](Draft& next) {
                for (int left = 1 + below(dice, 3); left > 0; --left) {
                    auto value = next.get_or(orc, var, {});
                    const TestType* lent = dice() % 2 == 0 ? next.find(orc, var) : nullptr;
                    const TestType was = value;
                    edit(value, dice);
                    const bool erases = dice() % 80 == 0 && next.has(orc, var);
                    erases ? next.erase(orc, var) : next.set(orc, var, value);
                    made.emplace_back(next.turn(), erases ? std::nullopt : std::optional{value});
                    REQUIRE((lent == nullptr || *lent == was));
                }
                if (choice == 3) next.cancel();
            });
            if (stepped) std::erase_if(model, [&](const auto& change) { return change.first >= made[0].first; });
            if (stepped) model.insert(model.end(), made.begin(), made.end());
        }
        if (round % 10 != 9) continue;
        REQUIRE(agrees(game.world(), var, model));
        REQUIRE(game.world().hash() == loaded(bytes_of(game.world())).hash());
        REQUIRE(agrees(loaded(bytes_of(game.world())), var, model));
    }
}

#include <yore/conflict/resolve.hpp>

int main() {
    const yore::Id ogre{1};
    const yore::Id goblin{2};
    const std::vector<yore::Unit<>> units{
        {.id = ogre, .at = {0, 0}, .to = yore::Int2{1, 0}, .strength = 30},
        {.id = goblin, .at = {1, 0}},
    };
    const yore::Board<> board{.size = yore::Int2{3, 2}, .wall = [](yore::Int2 cell) { return cell.x == 2; }};

    const auto outcomes = yore::resolve(units, yore::Rules::preset("roguelike"), board, {.seed = 7, .turn = 1});
    // outcomes[1] is {goblin, {1, 1}, Result::forced, Reason::displaced, ogre}

    yore::Rules underdogs;
    underdogs.judge = [](std::span<const yore::Contender> rivals) -> std::optional<std::size_t> {
        const auto weakest = std::ranges::min_element(rivals, {}, &yore::Contender::strength);
        return weakest - rivals.begin();
    };

    auto race = units;
    race[0].to = race[1].to = yore::Int2{0, 1};
    const yore::Outcome<> pushed{goblin, {1, 1}, yore::Result::forced, yore::Reason::displaced, ogre};
    return outcomes[1] == pushed && yore::resolve(race, underdogs)[1].result == yore::Result::moved ? 0 : 1;
}

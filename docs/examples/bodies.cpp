#include <yore/harness/verify.hpp>
#include <yore/yore.hpp>

#include <algorithm>

namespace {

bool a_charge() {
    const yore::Id ogre{1};
    const yore::Id goblin{2};
    const yore::Id crate{3};
    const std::vector<yore::Unit<>> units{
        {.id = ogre, .at = {0, 0}, .to = yore::Int2{2, 0}, .strength = 5, .body = {2, 2}},
        {.id = goblin, .at = {3, 1}},
        {.id = crate, .at = {4, 1}},
    };
    const auto outcomes = yore::resolve(units, {.occupied = yore::Occupied::shove, .knockback = 3, .sweep = true});
    // The ogre charges to {2, 0}, and sends the goblin to {6, 1} and the crate to {7, 1}.
    return outcomes[0].at == yore::Int2{2, 0} && outcomes[1].at == yore::Int2{6, 1} &&
           outcomes[2].at == yore::Int2{7, 1};
}

bool in_a_world() {
    const yore::Var<yore::Int2> position{"position"};
    const yore::Var<yore::Body> body = yore::body_of(position);
    const yore::Movement<> movement{.rules = {.occupied = yore::Occupied::shove, .sweep = true}};

    bool holds = false;
    static_cast<void>(yore::World{}.step([&](yore::Draft& next) {
        const yore::Id ogre = next.spawn(yore::Ent{}.extend(position, {0, 0}).extend(body, {2, 2}));
        const yore::Id crate = next.spawn(yore::Ent{}.extend(position, {3, 1}).extend(movement.hold, 0));
        movement.move(next, ogre, {2, 0});                // two steps, of which the second shoves the crate
        const auto found = next.where(position, {3, 1});  // the ogre, whose position is {2, 0}
        holds = found == std::vector{ogre} && next.at(crate, position) == yore::Int2{4, 1};
    }));
    return holds;
}

bool with_an_invariant() {
    const auto nobody_falls = [](const yore::Scenario&, const yore::Answer& answer) {
        return std::ranges::count(answer, yore::Result::prone, &yore::Answer::value_type::result) == 0;
    };
    const auto boards = yore::Boards::exhaustive({3, 1}, {.occupied = yore::Occupied::shove}, {.bodies = true});
    const auto verdict = yore::verify(yore::own_resolver, boards, {.invariants = {{"nobody falls", nobody_falls}}});
    return static_cast<bool>(verdict);
}

}  // namespace

int main() { return a_charge() && in_a_world() && with_an_invariant() ? 0 : 1; }

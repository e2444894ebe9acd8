#include "fixture.hpp"

#include <queue>
#include <set>

namespace bench {
namespace {

constexpr int actions_per_turn = 200;
constexpr std::size_t undoable_turns = 100;

yore::Ticks delay_of(std::uint32_t actor) { return 50 + static_cast<yore::Ticks>(draw(actor) % 151); }

Work on_the_clock(std::uint32_t actors) {
    const yore::Clock clock;
    const auto game =
        std::make_shared<yore::Timeline>(World{}, yore::TimelineOptions{.keep = Keep::turns(undoable_turns)});
    game->step([&](Draft& next) {
        for (std::uint32_t actor = 1; actor <= actors; ++actor) clock.schedule(next, next.spawn(), delay_of(actor));
    });
    return [=] {
        std::uint64_t seen = 0;
        game->step([&](Draft& next) {
            for (int action = 0; action < actions_per_turn; ++action) {
                const Id actor = clock.advance(next).value();
                seen = (seen * 31) + actor.number();
                clock.schedule(next, actor, delay_of(actor.number()));
            }
        });
        return seen;
    };
}

struct Waiting {
    yore::Ticks time;
    std::uint64_t order;
    std::uint32_t actor;

    friend auto operator<=>(const Waiting&, const Waiting&) = default;
};

/// What cancelling and undoing need: a set, each actor's entry in it, and a ring of the entries that were replaced.
Work in_a_set(std::uint32_t actors) {
    std::set<Waiting> queue;
    std::vector<Waiting> entries(1);
    for (std::uint32_t actor = 1; actor <= actors; ++actor)
        queue.insert(entries.emplace_back(Waiting{delay_of(actor), actor, actor}));
    return [=, order = std::uint64_t{actors}, turn = std::size_t{0},
            undo = std::vector<std::vector<Waiting>>(undoable_turns)]() mutable {
        std::uint64_t seen = 0;
        auto& replaced = undo[turn++ % undo.size()];
        replaced.clear();
        for (int action = 0; action < actions_per_turn; ++action) {
            auto node = queue.extract(queue.begin());
            const Waiting first = replaced.emplace_back(node.value());
            seen = (seen * 31) + first.actor;
            node.value() = entries[first.actor] = {first.time + delay_of(first.actor), ++order, first.actor};
            queue.insert(std::move(node));
        }
        return seen;
    };
}

Work in_a_heap(std::uint32_t actors) {
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
    for (std::uint32_t actor = 1; actor <= actors; ++actor) queue.push({delay_of(actor), actor, actor});
    return [=, order = std::uint64_t{actors}]() mutable {
        std::uint64_t seen = 0;
        for (int action = 0; action < actions_per_turn; ++action) {
            const Waiting first = queue.top();
            queue.pop();
            seen = (seen * 31) + first.actor;
            queue.push({first.time + delay_of(first.actor), ++order, first.actor});
        }
        return seen;
    };
}

const Rows rows{[] {
    for (const std::uint32_t actors : {100U, 100'000U}) {
        const auto name = fmt::format("advance and schedule, {}", actors);
        const auto ours = [=] { return on_the_clock(actors); };
        add({name, "std::set with an undo ring", 1, actions_per_turn, ours, [=] { return in_a_set(actors); }});
        add({name, "priority_queue, with no undo or cancel", 0, actions_per_turn, ours,
             [=] { return in_a_heap(actors); }});
    }
}};

}  // namespace
}  // namespace bench

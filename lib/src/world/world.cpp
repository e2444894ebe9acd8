#include "world/access.hpp"
#include "world/pinned_values.hpp"

#include <fmt/format.h>

namespace yore {
namespace {

/// A turn's first cause has the order 1. Writes that join a turn that is over come after all of its own.
std::uint32_t last_order(const detail::State& state) {
    std::uint32_t order = 0;
    for (const detail::Column* column : state.changed_after(state.turn - 1))
        order = std::max(order, column->log.last_mark()->order);
    return order;
}

}  // namespace

World::World() : View{detail::Ref<detail::State>{new detail::State}} {}

World::World(Schema schema, std::uint64_t seed) : World{} {
    state_.own().seed = seed;
    detail::adopt(state_.own(), std::make_shared<const Schema>(std::move(schema)));
}

World World::pruned(const Keep& keep) const& { return World{*this}.pruned(keep); }

World World::pruned(const Keep& keep) && {
    if (!detail::keeps_all(keep)) detail::prune(detail::Access::own(*this), keep);
    return std::move(*this);
}

bool World::advance(detail::Callback<void(Draft&)> make) { return detail::Access::transact(*this, 1, make); }

World detail::Access::snapshot(const View& view) {
    World world{view.shared()};
    if (world.state_->events_split) gather_events(world.state_.own());
    return world;
}

bool detail::Access::transact(World& world, Turn turns, Callback<void(Draft&)> make) {
    const Turn start = world.turn();
    if (start + turns > turn_limit) throw Error{fmt::format("a world cannot go past turn {}", turn_limit)};
    const std::uint32_t order = turns == 0 ? last_order(*world.state_) : 0;
    Ref<StepLink> link{new StepLink};
    // A shared state is left whole anyway. One that is not is written in place, and its log is the way back.
    Ref<State> original = world.state_.sole() == nullptr || turns == 0 ? world.state_ : Ref<State>{};
    const Lineage lineage = world.state_->lineage;
    world.state_.own().turn += turns;
    Draft draft{std::move(world.state_), std::move(link), order};
    const auto take_back = [&] {
        // Unwinding may allocate, as when a snapshot of the draft is alive. If that fails, the world stays unusable.
        if (!original) {
            static const std::vector<PackedOriginal> none;
            State& own = draft.own_state();
            rewind(own, start, nullptr, draft.pinned_ ? &draft.pinned_->originals : &none);
            own.lineage = lineage;
            ++own.token;
        }
        world.state_ = std::move(original ? original : draft.state_);
    };
    try {
        if (turns != 0 && draft.state_->has_per_turn) erase_per_turn(draft);
        make(draft);
        if (!draft.cancelled_) {
            if (draft.state_->events_split) gather_events(draft.own_state());
            if (draft.state_->schema && turns != 0) enforce(draft, start);
            State& own = draft.own_state();
            restore_indexes(own);
            for (const auto [key, entity] : draft.thinned_) own.own(own.columns.place_of(key)).cells.trim(entity);
            ++own.token;
            world.state_ = std::move(draft.state_);
            return true;
        }
    } catch (...) {
        take_back();
        throw;
    }
    take_back();
    return false;
}

}  // namespace yore

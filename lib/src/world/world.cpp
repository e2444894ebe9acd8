#include "world/access.hpp"

#include <fmt/format.h>

namespace yore {
namespace {

void pack_pages(detail::State& state) {
    state.each_with_history([&](std::uint32_t slot) {
        auto& column = state.columns[slot];
        if (column->thinned) column.own().pack_from(column->log.records_through(state.turn - 1));
    });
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

bool detail::Access::transact(World& world, Turn turns, Callback<void(Draft&)> make) {
    const Turn start = world.turn();
    if (start + turns > turn_limit) throw Error{fmt::format("a world cannot go past turn {}", turn_limit)};
    // A shared state is left whole anyway. One that is not is written in place, and its log is the way back.
    Ref<State> original = world.state_.sole() == nullptr || turns == 0 ? world.state_ : Ref<State>{};
    State& own = world.state_.own();
    own.turn += turns;
    ++own.token;
    Draft draft{std::move(world.state_)};
    const auto take_back = [&] {
        // Unwinding may allocate, as when a snapshot of the draft is alive. If that fails, the world stays unusable.
        if (!original) rewind(draft.state_.own(), start);
        world.state_ = std::move(original ? original : draft.state_);
    };
    try {
        if (turns != 0) erase_fleeting(draft);
        make(draft);
        if (!draft.cancelled_) {
            if (draft.state_->schema) {
                if (turns != 0) enforce(draft, start);
                restore_indexes(draft.state_.own());
            }
            if (draft.destroyed_) pack_pages(draft.state_.own());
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

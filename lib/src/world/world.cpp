#include "world/links/broken_links.hpp"
#include "world/open_step.hpp"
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
    if (view.step_ != nullptr && !links_are_closed(*world.state_)) close_links(world.state_.own());
    return world;
}

bool detail::Access::transact(World& world, Turn turns, Callback<void(Draft&)> make) {
    OpenStep step{world, turns};
    step.run(make);
    return step.commit();
}

namespace detail {

Draft Access::OpenStep::take_state(World& world, Turn turns) {
    if (world.turn() + turns > turn_limit) throw Error{fmt::format("a world cannot go past turn {}", turn_limit)};
    const std::uint32_t order = turns == 0 ? last_order(*world.state_) : 0;
    Ref<StepLink> link{new StepLink};
    world.state_.own().turn += turns;
    return Draft{std::move(world.state_), std::move(link), order};
}

Access::OpenStep::OpenStep(World& world, Turn turns)
    : world_{world},
      start_{world.turn()},
      turns_{turns},
      original_{world.state_.sole() == nullptr || turns == 0 ? world.state_ : Ref<State>{}},
      lineage_{world.state_->lineage},
      draft_{take_state(world, turns)} {
    if (turns != 0 && draft_.state_->has_per_turn) run(erase_per_turn);
}

bool Access::OpenStep::commit() {
    if (draft_.cancelled_) {
        take_back();
        return false;
    }
    run([&](Draft& draft) {
        if (draft.state_->events_split) gather_events(draft.own_state());
        if (draft.state_->schema && turns_ != 0) enforce(draft, start_);
        if (!links_in(*draft.state_).empty() && turns_ != 0) enforce_links(draft, start_);
        State& own = draft.own_state();
        restore_indexes(own);
        for (const auto [key, entity] : draft.thinned_) own.own(own.columns.place_of(key)).cells.trim(entity);
    });
    draft_.step_->revoke();
    world_.state_ = std::move(draft_.state_);
    return true;
}

void Access::OpenStep::take_back() {
    draft_.step_->revoke();
    // Unwinding may allocate, as when a snapshot of the draft is alive. If that fails, the world stays unusable.
    if (!original_) {
        static const std::vector<PackedOriginal> none;
        State& own = draft_.own_state();
        rewind(own, start_, nullptr, draft_.pinned_ ? &draft_.pinned_->originals : &none);
        own.lineage = lineage_;
    }
    world_.state_ = std::move(original_ ? original_ : draft_.state_);
}

void Access::OpenStep::disable_draft() noexcept {
    draft_.step_->end();
    draft_.state_ = {};
    draft_.pinned_.reset();
    original_ = {};
}

}  // namespace detail
}  // namespace yore

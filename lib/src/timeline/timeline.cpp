#include "save/loading/loading.hpp"
#include "timeline/timeline_game.hpp"

#include <yore/save/file_store.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace yore {

using detail::Access;

namespace {

/// Sets the store's save aside, and is true, if meeting a schema has migrated it or left some of it out.
bool keep_original(Store& store, int version, detail::Origin origin, const World& now) {
    const bool differs = now.schema().version() != version || Access::state(now).origin != origin;
    if (differs) store.keep_copy(fmt::format("v{}", version));
    return differs;
}

}  // namespace

void Timeline::Close::operator()(Game* game) const noexcept {
    game->observers.stop();
    // The file is free at once, so that an observer can open it again. Half a step cannot be saved, so that waits.
    if (!Access::busy(game->timeline.world)) game->close_store();
    game->release();
}

Timeline::Timeline(World world, const TimelineOptions& options) {
    if (options.seed && world.turn() == 0) Access::own(world).seed = *options.seed;
    detail::TimelineState timeline{.world = std::move(world)};
    if (options.schema)
        timeline =
            detail::meet_schema(std::move(timeline), std::make_shared<const Schema>(*options.schema), "the world");
    game_.reset(new Game{std::move(timeline), options});
    world_ = &game_->timeline.world;
}

Timeline::Timeline(std::unique_ptr<Game> game) : game_{game.release()}, world_{&game_->timeline.world} {}
Timeline::Timeline(Timeline&& other) noexcept = default;
Timeline& Timeline::operator=(Timeline&& other) noexcept = default;
Timeline::~Timeline() = default;

Timeline Timeline::open(const std::filesystem::path& path, const TimelineOptions& options) {
    return open(std::make_shared<FileStore>(path), options);
}

Timeline Timeline::open(std::shared_ptr<Store> store, const TimelineOptions& options) {
    const auto contents = store->load();
    const auto fresh = [&] {
        const auto drawn = [] {
            std::random_device entropy;
            return std::uint64_t{entropy()} << 32U | entropy();
        };
        return detail::TimelineState{
            .world = World{options.schema.value_or(Schema{}), options.seed ? *options.seed : drawn()}};
    };
    const Schema* schema = options.schema ? &*options.schema : nullptr;
    auto loaded =
        contents ? detail::load_to_continue(*contents, store->name(), schema) : detail::LoadedTimeline{fresh()};
    auto game = std::make_unique<Game>(std::move(loaded.timeline), options);
    const bool altered =
        contents && keep_original(*store, contents->header.schema_version, detail::Origin::save, game->timeline.world);
    detail::Autosaver saver{store, options.autosave};
    !contents || altered ? saver.rewrite(game->timeline) : saver.loaded(game->timeline, loaded.is_as_saved);
    game->store = std::move(store);
    game->saver = std::move(saver);
    game->just_loaded = contents.has_value();
    return Timeline{std::move(game)};
}

bool Timeline::meet(Schema schema) {
    Game& own = game();
    const Game::InUse in_use{own};
    const World before = own.timeline.world;
    auto timeline = detail::meet_schema(own.timeline.copy(), std::make_shared<const Schema>(std::move(schema)),
                                        own.store ? own.store->name() : "the world");
    if (own.store) keep_original(*own.store, before.schema().version(), Access::state(before).origin, timeline.world);
    own.replace(std::move(timeline));
    return !own.observers.stopped();
}

Timeline::Game& Timeline::game() const {
    if (!game_) refuse_moved();
    static_cast<void>(game_->timeline.world.turn());  // Throws in the middle of a step.
    return *game_;
}

void Timeline::refuse_moved() { throw StaleHandle{"this timeline was moved from"}; }

bool Timeline::advance(detail::Callback<void(Draft&)> make) {
    Game& own = game();
    const Game::InUse in_use{own};
    if (!Access::advance(own.timeline.world, make)) return false;
    own.finish_step();
    return true;
}

void Timeline::Game::finish_step() {
    std::optional<detail::UndoneTurns> future;
    detail::Observers::Prepared notice;
    try {
        notice = observers.prepare(timeline.world, timeline.world.turn() - 1);
        future = timeline.branch();
        if (saver) saver->stepped(timeline);
    } catch (...) {
        timeline.unbranch(future ? *std::move(future)
                                 : detail::UndoneTurns{std::move(timeline.ahead), timeline.tip, {}});
        throw;
    }
    prune();
    announce(Commit::Cause::step, notice);
}

bool Timeline::undo() { return game().go(game().timeline.world.turn() - 1); }

bool Timeline::redo() { return game().go(game().timeline.world.turn() + 1); }

bool Timeline::seek(Turn turn) {
    Game& own = game();
    const Game::InUse in_use{own};
    if (turn >= 0) own.go(turn);
    return own.timeline.world.turn() == turn;
}

bool Timeline::rollback() {
    const auto& timeline = game().timeline;
    const auto later = std::ranges::upper_bound(timeline.rests, timeline.world.turn());
    if (later == timeline.rests.begin() && !timeline.barrier) return false;
    return game().go(later != timeline.rests.begin() ? later[-1] : 0, true);
}

Turn Timeline::earliest() const {
    return std::max(game().timeline.barrier.value_or(0), detail::earliest_whole(game().timeline.world));
}

Turn Timeline::latest() const { return game().timeline.tip; }

void Timeline::rest() {
    auto& timeline = game().timeline;
    const auto before = timeline.rests.size();
    timeline.add_rest(timeline.world.turn());
    game().saving([&](auto& to) { to.rested(timeline); },
                  [&] {
                      if (timeline.rests.size() > before) std::erase(timeline.rests, timeline.world.turn());
                  });
}

void Timeline::barrier() {
    auto& timeline = game().timeline;
    const auto before = timeline.barrier;
    timeline.set_barrier(timeline.world.turn());
    game().saving([&](auto& to) { to.barred(timeline); }, [&] { timeline.set_barrier(before); });
}

void Timeline::restore(World world) {
    Game& own = game();
    const Game::InUse in_use{own};
    const auto schema = Access::state(own.timeline.world).schema;
    const bool has_own = detail::is_given(world.schema()) || Access::state(world).origin != detail::Origin::this_build;
    detail::TimelineState timeline{.world = std::move(world)};
    // With no schema from the game there is nothing to migrate to, so a world that has a version keeps it.
    if (schema && (detail::is_given(*schema) || !has_own))
        timeline = detail::meet_schema(std::move(timeline), schema, "the world");
    if (own.timeline.barrier > timeline.barrier) timeline.set_barrier(std::min(*own.timeline.barrier, timeline.tip));
    own.replace(std::move(timeline));
}

void Timeline::flush() {
    if (game().saver) game().saver->flush(game().timeline);
}

void Timeline::on_commit(std::function<void(const Commit&)> observer) {
    Game& own = game();
    own.observers.add(std::move(observer));
    if (!own.just_loaded) return;
    auto notice = own.observers.prepare_for_newest(own.timeline.world);
    own.announce(Commit::Cause::load, notice);
}

}  // namespace yore

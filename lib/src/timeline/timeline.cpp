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
    if (!Access::busy(game->line.world)) game->close_store();
    game->release();
}

Timeline::Timeline(World world, const TimelineOptions& options) {
    if (options.seed && world.turn() == 0) Access::own(world).seed = *options.seed;
    detail::Line line{.world = std::move(world)};
    if (options.schema)
        line = detail::meet_schema(std::move(line), std::make_shared<const Schema>(*options.schema), "the world");
    game_.reset(new Game{std::move(line), options});
    world_ = &game_->line.world;
}

Timeline::Timeline(std::unique_ptr<Game> game) : game_{game.release()}, world_{&game_->line.world} {}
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
        return detail::Line{.world = World{options.schema.value_or(Schema{}), options.seed ? *options.seed : drawn()}};
    };
    const Schema* schema = options.schema ? &*options.schema : nullptr;
    auto game =
        std::make_unique<Game>(contents ? detail::load_line(*contents, store->name(), schema) : fresh(), options);
    const bool altered =
        contents && keep_original(*store, contents->header.schema_version, detail::Origin::save, game->line.world);
    detail::Autosaver saver{store, options.autosave};
    if (!contents || altered) saver.rewrite(game->line);
    game->store = std::move(store);
    game->saver = std::move(saver);
    game->just_loaded = contents.has_value();
    return Timeline{std::move(game)};
}

bool Timeline::meet(Schema schema) {
    Game& own = game();
    const Game::InUse in_use{own};
    const World before = own.line.world;
    auto line = detail::meet_schema(own.line.copy(), std::make_shared<const Schema>(std::move(schema)),
                                    own.store ? own.store->name() : "the world");
    if (own.store) keep_original(*own.store, before.schema().version(), Access::state(before).origin, line.world);
    own.replace(std::move(line));
    return !own.observers.stopped();
}

Timeline::Game& Timeline::game() const {
    if (!game_) refuse_moved();
    static_cast<void>(game_->line.world.turn());  // Throws in the middle of a step.
    return *game_;
}

void Timeline::refuse_moved() { throw StaleHandle{"this timeline was moved from"}; }

bool Timeline::advance(detail::Callback<void(Draft&)> make) {
    Game& own = game();
    const Game::InUse in_use{own};
    if (!Access::advance(own.line.world, make)) return false;
    own.finish_step();
    return true;
}

void Timeline::Game::finish_step() {
    std::optional<detail::Future> future;
    detail::Observers::Prepared notice;
    try {
        notice = observers.prepare(line.world, line.world.turn() - 1);
        future = line.branch();
        if (saver) saver->stepped(line);
    } catch (...) {
        line.unbranch(future ? *std::move(future) : detail::Future{std::move(line.ahead), line.tip, {}});
        throw;
    }
    prune();
    announce(Commit::Cause::step, notice);
}

bool Timeline::undo() { return game().go(game().line.world.turn() - 1); }

bool Timeline::redo() { return game().go(game().line.world.turn() + 1); }

bool Timeline::seek(Turn turn) {
    Game& own = game();
    const Game::InUse in_use{own};
    if (turn >= 0) own.go(turn);
    return own.line.world.turn() == turn;
}

bool Timeline::rollback() {
    const auto& line = game().line;
    const auto later = std::ranges::upper_bound(line.rests, line.world.turn());
    if (later == line.rests.begin() && !line.barrier) return false;
    return game().go(later != line.rests.begin() ? later[-1] : 0, true);
}

Turn Timeline::earliest() const {
    return std::max(game().line.barrier.value_or(0), detail::earliest_whole(game().line.world));
}

Turn Timeline::latest() const { return game().line.tip; }

void Timeline::rest() {
    auto& line = game().line;
    const auto before = line.rests.size();
    line.add_rest(line.world.turn());
    game().saving([&](auto& to) { to.rested(line); },
                  [&] {
                      if (line.rests.size() > before) std::erase(line.rests, line.world.turn());
                  });
}

void Timeline::barrier() {
    auto& line = game().line;
    const auto before = line.barrier;
    line.set_barrier(line.world.turn());
    game().saving([&](auto& to) { to.barred(line); }, [&] { line.set_barrier(before); });
}

void Timeline::restore(World world) {
    Game& own = game();
    const Game::InUse in_use{own};
    const auto schema = Access::state(own.line.world).schema;
    const bool has_own = detail::is_given(world.schema()) || Access::state(world).origin != detail::Origin::this_build;
    detail::Line line{.world = std::move(world)};
    // With no schema from the game there is nothing to migrate to, so a world that has a version keeps it.
    if (schema && (detail::is_given(*schema) || !has_own))
        line = detail::meet_schema(std::move(line), schema, "the world");
    if (own.line.barrier > line.barrier) line.set_barrier(std::min(*own.line.barrier, line.tip));
    own.replace(std::move(line));
}

void Timeline::flush() {
    if (game().saver) game().saver->flush(game().line);
}

void Timeline::on_commit(std::function<void(const Commit&)> observer) {
    Game& own = game();
    own.observers.add(std::move(observer));
    if (!own.just_loaded) return;
    auto notice = own.observers.prepare_for_newest(own.line.world);
    own.announce(Commit::Cause::load, notice);
}

}  // namespace yore

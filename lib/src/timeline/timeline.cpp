#include "save/loading/loading.hpp"
#include "timeline/autosaver.hpp"
#include "types/system/log.hpp"

#include <yore/save/file_store.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace yore {

using detail::Access;

struct Timeline::Game {
    detail::Line line;
    Keep keep;
    std::optional<detail::Autosaver> saver;
    std::deque<std::function<void(const Commit&)>> observers;  // A deque, so that an observer may add another.
    bool just_loaded = false;

    Game(detail::Line start, const TimelineOptions& options) : line{std::move(start)}, keep{options.keep} {
        if (options.autosave.every < 0) throw Error{"an autosave cannot come every negative number of turns"};
        prune();
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() {
        try {
            if (saver) saver->flush(line);
        } catch (const std::exception& error) {
            detail::warn(error.what());
        }
    }

    /// Saves a change to the line, or takes it back.
    template <class Save, class TakeBack>
    void saving(Save save, TakeBack take_back) {
        try {
            if (saver) save(*saver);
        } catch (...) {
            take_back();
            throw;
        }
    }

    void prune() {
        try {
            detail::prune(Access::own(line.world), keep, true);
            if (line.rests.size() > 1) line.forget_rests_before(detail::earliest_whole(line.world));
        } catch (const std::bad_alloc&) {
            return;  // The step stands, and the next one prunes for both.
        }
    }

    /// The variables with a change after that turn, if anybody is listening. All of them for -1.
    [[nodiscard]] std::vector<const detail::Variable*> changed_after(Turn turn) const {
        if (observers.empty()) return {};
        const detail::State& state = Access::state(line.world);
        auto columns = turn < 0 ? state.all_columns() : state.changed_after(turn);
        std::erase_if(columns, [](const auto* column) { return column->variable->slot < detail::first_user_slot; });
        detail::sort_by_name(columns);
        std::vector<const detail::Variable*> variables(columns.size());
        std::ranges::transform(columns, variables.begin(), &detail::Column::variable);
        return variables;
    }

    void announce(Commit::Cause cause, std::vector<const detail::Variable*> variables, std::size_t first_observer = 0) {
        just_loaded = cause == Commit::Cause::load;
        if (observers.empty()) return;
        const Commit commit{cause, line.world, std::move(variables)};
        for (auto i = first_observer, end = observers.size(); i < end; ++i) observers[i](commit);
    }

    /// True if the cursor moved.
    bool go(Turn wanted, bool rollback = false) {
        const Turn start = line.world.turn();
        const Turn turn = std::max(wanted, line.barrier.value_or(0));
        if (turn == start || turn > line.tip || (turn < start && turn < detail::earliest_whole(line.world)))
            return false;
        auto variables = changed_after(std::min(start, turn));
        line.seek(turn);
        saving([&](auto& to) { to.moved(line); }, [&] { line.seek(start); });
        if (turn > start) variables = changed_after(start);
        announce(rollback ? Commit::Cause::rollback : (turn < start ? Commit::Cause::undo : Commit::Cause::redo),
                 std::move(variables));
        return true;
    }
};

std::vector<std::string> Commit::names() const {
    std::vector<std::string> all(variables.size());
    std::ranges::transform(variables, all.begin(), &detail::Variable::name);
    return all;
}

bool Commit::changed(const detail::Variable& variable) const {
    return cause == Cause::restore || std::ranges::count(variables, &variable) > 0;
}

Timeline::Timeline(World world, const TimelineOptions& options) {
    if (options.seed && world.turn() == 0) Access::own(world).seed = *options.seed;
    if (options.schema) detail::adopt(Access::own(world), std::make_shared<const Schema>(*options.schema));
    game_ = std::make_unique<Game>(detail::Line{.world = std::move(world)}, options);
}

Timeline::Timeline(std::unique_ptr<Game> game) : game_{std::move(game)} {}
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
    const bool migrated = contents && contents->header.schema_version != game->line.world.schema().version();
    if (migrated) store->keep_copy(fmt::format("v{}", contents->header.schema_version));
    detail::Autosaver saver{std::move(store), options.autosave};
    if (!contents || migrated) saver.rewrite(game->line);
    game->saver = std::move(saver);
    game->just_loaded = contents.has_value();
    return Timeline{std::move(game)};
}

Timeline::Game& Timeline::game() const {
    if (!game_) throw Error{"this timeline was moved from"};
    static_cast<void>(game_->line.world.turn());  // Throws in the middle of a step.
    return *game_;
}

World Timeline::world() const { return game().line.world; }

bool Timeline::advance(detail::Callback<void(Draft&)> make) {
    Game& own = game();
    detail::Line& line = own.line;
    if (!Access::advance(line.world, make)) return false;
    std::optional<detail::Future> future;
    std::vector<const detail::Variable*> variables;
    try {
        variables = own.changed_after(line.world.turn() - 1);
        future = line.branch();
        if (own.saver) own.saver->stepped(line);
    } catch (...) {
        line.unbranch(future ? *std::move(future) : detail::Future{std::move(line.ahead), line.tip, {}});
        throw;
    }
    own.prune();
    own.announce(Commit::Cause::step, std::move(variables));
    return true;
}

bool Timeline::undo() { return game().go(game().line.world.turn() - 1); }

bool Timeline::redo() { return game().go(game().line.world.turn() + 1); }

bool Timeline::seek(Turn turn) {
    if (turn >= 0) game().go(turn);
    return game().line.world.turn() == turn;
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
    if (const auto& schema = Access::state(own.line.world).schema) detail::adopt(Access::own(world), schema);
    detail::prune(Access::own(world), own.keep);
    detail::Line line{.world = std::move(world)};
    if (own.line.barrier > line.barrier) line.set_barrier(std::min(*own.line.barrier, line.tip));
    if (own.saver) own.saver->rewrite(line);
    own.line = std::move(line);
    own.announce(Commit::Cause::restore, own.changed_after(-1));
}

void Timeline::flush() {
    if (game().saver) game().saver->flush(game().line);
}

void Timeline::on_commit(std::function<void(const Commit&)> observer) {
    Game& own = game();
    own.observers.push_back(std::move(observer));
    if (own.just_loaded) own.announce(Commit::Cause::load, own.changed_after(-1), own.observers.size() - 1);
}

}  // namespace yore

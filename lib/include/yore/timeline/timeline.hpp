#pragma once

#include <yore/save/store.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

#include <filesystem>
#include <functional>

namespace yore {
namespace detail {
struct UntypedGame;
}

/// When a timeline writes to its store. `barrier`, `flush`, `restore` and closing always do.
struct Autosave {
    int every = 1;  ///< Steps and moves of the cursor between writes; 0 for none but at rest points.

    [[nodiscard]] static Autosave every_turn() { return {}; }
    [[nodiscard]] static Autosave every_turns(int count) { return {count}; }
    [[nodiscard]] static Autosave at_rest() { return {0}; }
};

/// How a `Timeline` starts, prunes and saves.
struct TimelineOptions {
    /// For a new game; a new save otherwise draws one. A save that exists, or a world past turn 0, keeps its own.
    std::optional<std::uint64_t> seed;
    std::optional<Schema> schema;
    /// Applied as the game goes. `Keep::last` is applied in batches, so a little more may be there at times.
    Keep keep;
    Autosave autosave;
};

/// What an observer is told after a timeline's world has changed. A copy can be kept, as for animating it later.
struct Commit {
    /// The call that changed it.
    enum class Cause : std::uint8_t { step, undo, redo, rollback, restore, load };

    Cause cause;
    World world;  ///< After the change.
    /// @cond
    std::vector<const detail::Variable*> variables;
    /// @endcond

    /// Of the variables that were written or taken back, in order. After a restore or a load, of them all.
    [[nodiscard]] YORE_API std::vector<std::string> names() const;
    template <class T>
    [[nodiscard]] bool changed(const Var<T>& var) const {
        return changed(var.variable());
    }

private:
    [[nodiscard]] YORE_API bool changed(const detail::Variable& variable) const;
};

/// A game in progress: a world that is stepped in place, a cursor that moves through its turns, and an autosave.
/// If a call cannot save what it did, it throws `SaveFailed` and has changed nothing.
class Timeline {
public:
    /// A timeline in memory. Of the options, all but `autosave` apply. The world meets the schema as in `load`: an
    /// older one is migrated, and a newer one or another game's throws `UnreadableSave`.
    explicit YORE_API Timeline(World world = {}, const TimelineOptions& options = {});

    /// Loads the file or starts it, and autosaves to it. Throws `UnreadableSave` and leaves the file alone if it
    /// cannot be read, and `SaveFailed` if another timeline has it. If the file is migrated, or loads without some of
    /// what it holds, the original is kept beside it.
    [[nodiscard]] static YORE_API Timeline open(const std::filesystem::path& path, const TimelineOptions& options = {});
    [[nodiscard]] static YORE_API Timeline open(std::shared_ptr<Store> store, const TimelineOptions& options = {});

    /// Moving, assigning to and destroying a timeline are safe in its own step, which then ends on the old game, and in
    /// its observers, of which no more are then called.
    YORE_API Timeline(Timeline&& other) noexcept;
    YORE_API Timeline& operator=(Timeline&& other) noexcept;
    /// Writes what is not yet saved, and logs a failure to. Call `flush` first to catch one instead.
    YORE_API ~Timeline();

    /// The world at the cursor, O(1). While a copy is alive, the next step copies the pages that it writes.
    [[nodiscard]] World world() const {
        if (!game_) refuse_moved();
        return *world_;
    }

    /// Makes the next turn in place, and discards the turns ahead of the cursor. False if it was cancelled.
    /// While it runs, the draft is the only way in: using this timeline throws.
    template <Step Fn>
    bool step(Fn&& make) {
        return advance([&](Draft& draft) { detail::run_step(make, draft); });
    }
    /// @cond Compilers show this line to whoever calls it.
    template <class Fn>
    void step(Fn&&) = delete;  // A step is a function that takes (yore::Draft&). A command goes to Game::step.
    /// @endcond

    /// These move the cursor in O(changes passed), and are false if there is nowhere to go. They stop at the barrier,
    /// and refuse a turn of which any saved variable has been pruned.
    YORE_API bool undo();
    YORE_API bool redo();
    /// True if the cursor is now at that turn.
    YORE_API bool seek(Turn turn);
    /// Back to the last rest point that is not ahead of the cursor.
    YORE_API bool rollback();

    /// The range of the cursor.
    [[nodiscard]] YORE_API Turn earliest() const;
    [[nodiscard]] YORE_API Turn latest() const;

    /// Makes this turn a rest point.
    YORE_API void rest();
    /// The cursor can never again go before this turn, though `as_of` still reads there. On disk when it returns.
    YORE_API void barrier();
    /// Plays on from another world, which meets this timeline's schema as in the constructor, and brings its barrier.
    /// The turns ahead and the rest points go.
    YORE_API void restore(World world);
    /// Everything so far is on disk when it returns.
    YORE_API void flush();

    /// Calls `observer` after each change, once it is saved; at once if this timeline has just been loaded.
    /// Every observer hears every change in order, even one that an observer makes. What it throws is logged.
    YORE_API void on_commit(std::function<void(const Commit&)> observer);

private:
    friend struct detail::UntypedGame;
    friend class Transaction;
    struct Game;
    struct Close {
        YORE_API void operator()(Game* game) const noexcept;
    };

    explicit YORE_API Timeline(std::unique_ptr<Game> game);
    /// False if an observer, on hearing of it, closed this timeline.
    YORE_API bool meet(Schema schema);
    YORE_API bool advance(detail::Callback<void(Draft&)> make);
    [[nodiscard]] YORE_API Game& game() const;
    [[noreturn]] static YORE_API void refuse_moved();

    std::unique_ptr<Game, Close> game_;
    const World* world_ = nullptr;  ///< In `game_`.
};

}  // namespace yore

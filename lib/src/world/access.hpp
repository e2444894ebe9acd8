#pragma once

#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

namespace yore {
struct Difference;
}

namespace yore::detail {

struct Access {
    static const State& state(const View& view) { return view.state(); }
    /// For changing a world that no user has seen yet, or in a way that cannot show.
    static State& own(World& world) {
        static_cast<void>(world.state());
        return world.state_.own();
    }
    /// A world that is what `view` is now.
    static World snapshot(const View& view) { return World{view.shared()}; }
    /// Whether it is in the middle of a step, or was moved from.
    static bool busy(const World& world) noexcept { return !world.state_; }
    /// Leaves `world` as one that was moved from, so that every use of it throws.
    static void spoil(World& world) noexcept { world.state_ = {}; }

    static Schema schema_from_save(std::string game, int version) {
        Schema schema{std::move(game), version};
        schema.from_save_ = true;
        return schema;
    }

    static bool advance(World& world, Callback<void(Draft&)> make) { return world.advance(make); }
    /// Runs `make` as a transaction whose writes are stamped `turns` after the world's turn.
    static bool transact(World& world, Turn turns, Callback<void(Draft&)> make);

    /// A null cell erases.
    static void write(Draft& draft, Id id, const Variable& variable, const void* cell) {
        draft.write(id, variable, cell);
    }
    static Column& open(Draft& draft, const Variable& variable) { return draft.open(variable); }
    static const Cause& cause(const Draft& draft) { return draft.cause_; }

    static auto& throws(auto& draft) { return draft.throws_; }
    static void draw(Draft& draft, std::uint64_t name_hash) { draft.draw(name_hash); }
    /// A draft of the same turn that reads what `base` does, but goes on from the id counter and streams of `later`.
    static Draft fork(const View& base, const Draft& later);

    /// An empty value erases.
    static void write(Ent& ent, const Variable& variable, Value value) { ent.write(variable, std::move(value)); }
    /// A world whose entity 1 has the values and history of `ent`.
    static World world_of(const Ent& ent);
};

/// The world's own columns, then the rest by name and type: the order wherever an order can show.
void sort_by_name(std::vector<const Column*>& columns);

/// Whether a column's values go into saves and the hash, if their type allows it.
[[nodiscard]] bool lasts(const State& state, const Variable& variable);

/// Whether `hash` would notice this difference.
[[nodiscard]] bool is_hashed(const State& state, const Difference& difference);

/// What a variable adds to a world's hash, which is a sum, if `global` alone has it and holds this cell.
[[nodiscard]] std::uint64_t share_of_hash(const Variable& variable, const void* cell);

/// Throws `SchemaViolation` if the schema declares this name, but only with other types. In any mode: a save with
/// such a variable could not be loaded.
void check_declared_type(const Schema& schema, const Variable& variable);

/// Gives an entity the defaults that its kinds need.
void give_defaults(Draft& draft, Id id);
/// Holds the changes after turn `since` to the schema, as a step ends.
void enforce(Draft& draft, Turn since);

/// The cause of the slot's newest change, if that is known.
[[nodiscard]] std::string_view last_cause(const Column& column, std::uint32_t slot);

/// Where a random stream lies or would lie, and how far it has come.
[[nodiscard]] std::pair<std::uint32_t, Stream> find_stream(const State& state, std::uint64_t name_hash);

/// Erases the events of the turn before.
void erase_fleeting(Draft& draft);

/// Gives a world its schema, and the indexes that the schema asks for. It checks no version: see `meet_schema`.
void adopt(State& state, std::shared_ptr<const Schema> schema);

/// Builds again any index that a column lacks.
void restore_indexes(State& state);

[[nodiscard]] inline bool keeps_all(const Keep& keep) {
    return keep.rule().mode == Keep::Mode::all && keep.exceptions().empty();
}
/// Prunes in place. With `lazily`, a `Keep::last` waits until enough has been added to pay for its pass.
void prune(State& state, const Keep& keep, bool lazily = false);

/// The changes that were undone, by `Variable::slot`.
using Ahead = std::vector<std::unique_ptr<Log>>;

/// Takes back every turn after `turn`, which must not be pruned, onto `ahead` if given.
void rewind(State& state, Turn turn, Ahead* ahead = nullptr);
/// Makes the turns on `ahead` again, up to `turn`.
void replay(State& state, Turn turn, Ahead& ahead);

/// "entity 12", or what stands for it.
[[nodiscard]] std::string subject_for(Id id);

}  // namespace yore::detail

#pragma once

#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

#include <algorithm>

namespace yore {
struct Difference;
}

namespace yore::detail {

struct Access {
    class OpenStep;
    struct ForTools;

    static const State& state(const View& view) { return view.state(); }
    /// The same, for working something out from it that is kept: a draft then writes nothing more without notice.
    static const State& settled(const View& view) { return *view.shared(); }
    /// For changing a world that no user has seen yet, or in a way that cannot show.
    static State& own(World& world) {
        static_cast<void>(world.state());
        return world.state_.own();
    }
    /// A world that is what `view` is now.
    static World snapshot(const View& view);
    /// Whether it is in the middle of a step, or was moved from.
    static bool busy(const World& world) noexcept { return !world.state_; }
    /// Leaves `world` as one that was moved from, so that every use of it throws.
    static void spoil(World& world) noexcept { world.state_ = {}; }

    static Schema schema_from_save(std::string game, int version) {
        Schema schema{std::move(game), version};
        schema.from_save_ = true;
        return schema;
    }

    /// A copy of the schema with just these links.
    static Schema with_links(Schema schema, std::span<const Link> links) {
        schema.links_.clear();
        for (const Link& link : links) schema.add_link(link);
        return schema;
    }

    static bool advance(World& world, Callback<void(Draft&)> make) { return world.advance(make); }
    /// Runs `make` as a transaction whose writes are stamped `turns` after the world's turn.
    static bool transact(World& world, Turn turns, Callback<void(Draft&)> make);

    /// A null cell erases.
    static void write(Draft& draft, Id id, const Variable& variable, const void* cell) {
        draft.write(id, variable, cell);
    }
    /// The same for an entity that is known to be alive.
    static void write_living(Draft& draft, Id id, const Variable& variable, const void* cell) {
        draft.write_to(draft.open(variable), id.number(), cell);
    }
    /// Leaves the links to it as they are.
    static void destroy_alone(Draft& draft, Id id) { draft.destroy_alone(id); }
    /// Null unless the view is a draft.
    static Draft* draft_of(const View& view) { return view.step_ != nullptr ? view.step_->draft : nullptr; }
    static Column& open(Draft& draft, const Variable& variable) { return draft.open(variable); }
    static State& own(Draft& draft) {
        draft.open_.clear();  // The caller may replace a column.
        return draft.own_state();
    }
    static const Cause& cause(const Draft& draft) { return draft.cause_; }
    static void set_cause(Draft& draft, const Cause& cause) noexcept { draft.set_cause(cause); }
    /// Sets a cause that has a place of its own in the turn's order, which is after that of any write so far.
    static void set_cause(Draft& draft, const Cause& cause, std::uint32_t order) noexcept {
        draft.set_cause(cause);
        draft.order_ = order;
        draft.cause_is_new_ = false;
    }
    /// The writes that follow are from this moment on, and those so far are before it.
    static Moment begin_moment(Draft& draft) {
        draft.set_cause(Cause{draft.cause_});
        return {static_cast<std::uint32_t>(draft.turn()), draft.order_ + 1};
    }
    /// The moment of the draft's next write, if that is of its last one too.
    static bool writes_at(const Draft& draft, Moment moment) {
        return !draft.cause_is_new_ && moment.turn == draft.turn() && moment.order == draft.order_;
    }
    static void erase_per_turn(Draft& draft);

    static auto& throws(auto& draft) { return draft.throws_; }
    static std::uint64_t& open_stream(Draft& draft, std::uint64_t name_hash) { return draft.open_stream(name_hash); }
    /// A draft of the same turn that reads what `base` does, but goes on from the id counter and streams of `later`.
    static Draft fork(const View& base, const Draft& later);

    /// An empty value erases.
    static void write(Ent& ent, const Variable& variable, Value value) { ent.write(variable, std::move(value)); }
    /// Those of which it has a value now, in order of name.
    static std::vector<const Variable*> variables(const Ent& ent) { return ent.variables(false); }
    static Value value(const Ent& ent, const Variable& variable) { return {*variable.type, ent.cell(variable)}; }
    /// Whether it is in no world, and has no past.
    static bool is_only_values(const Ent& ent) {
        const auto is_first = [](const Overlay::Entry& entry) { return !entry.newest->older && entry.newest->value; };
        return !ent.world_ && (!ent.overlay_ || std::ranges::all_of(ent.overlay_->entries, is_first));
    }
    /// A world in which only that id has anything: the values and history of `ent`. With the id that `ent` has, the
    /// two worlds agree on all ids.
    static World world_of(const Ent& ent, Id id);
    /// One entity of a world that holds nothing else, as an `Ent` that is in no world.
    static Ent lone(const World& world, Id id);
};

/// The world's own columns, then the rest by name and type: the order wherever an order can show.
void sort_by_name(std::vector<const Column*>& columns);

/// Those of them that are not the world's own, in that order.
[[nodiscard]] std::vector<const Column*> user_columns_by_name(std::vector<const Column*> columns);

/// Whether a column's values go into saves and the hash, if their type allows it.
[[nodiscard, YORE_ALWAYS_INLINE]] inline bool is_persistent(const State& state, const Variable& variable) {
    return !state.schema || !state.schema->is_transient(variable);
}

/// The column under another C++ type of its name and tag. It is converted once, and lasts until the column is written.
[[nodiscard]] const Column& bind(const Column& column, const Variable& variable);

/// A variable that has no C++ type takes that which the target has for it.
[[nodiscard]] const Variable& variable_in(const State& target, const Variable& variable);

enum class HashVersion : std::uint8_t;
[[nodiscard]] std::uint64_t hash_of(const View& world, HashVersion version);

/// Whether `hash` would notice this difference.
[[nodiscard]] bool is_hashed(const State& state, const Difference& difference);

/// What a variable adds to a world's hash, which is a sum, if `global` alone has it and holds this cell.
[[nodiscard]] std::uint64_t share_of_hash(const Variable& variable, const void* cell);

/// Throws `SchemaViolation` if the schema declares this name, but only with other types. In any mode: a save with
/// such a variable could not be loaded.
void check_declared_type(const Schema& schema, const Variable& variable);

/// Gives an entity the defaults that its kinds need.
void give_defaults(Draft& draft, Id id, bool just_spawned);
/// Holds the changes after turn `since` to the schema, as a step ends.
void enforce(Draft& draft, Turn since);

/// The cause of the entity's newest change, if that is known.
[[nodiscard]] std::string_view last_cause(const Column& column, std::uint32_t entity);

/// Makes each list of events whole again; see `State::events_split`.
void gather_events(State& state);

/// Gives a world its schema, and the indexes that the schema asks for. It checks no version: see `meet_schema`.
void adopt(State& state, std::shared_ptr<const Schema> schema);

/// Builds again any index that a column lacks, and brings those of links up to date.
void restore_indexes(State& state);

[[nodiscard]] inline bool keeps_all(const Keep& keep) {
    return keep.rule().mode == Keep::Mode::all && keep.exceptions().empty();
}
/// Prunes in place. With `lazily`, as for a standing Keep, logs keep their room, and a `Keep::last` waits until
/// enough has been added to pay for its pass.
void prune(State& state, const Keep& keep, bool lazily = false);

/// The changes to one variable that were undone, the latest first.
struct UndoneChanges {
    const Variable* variable;
    std::optional<ChangeLog> log;
};
/// Those of all variables, by `Variable::column_key`.
using RedoLog = std::map<std::uint32_t, UndoneChanges>;

/// Takes back every turn after `turn`, which must not be pruned, onto `redo` if given. See `Column::rewind`.
void rewind(State& state, Turn turn, RedoLog* redo = nullptr, const std::vector<PackedOriginal>* originals = nullptr);
/// Makes the turns on `redo` again, up to `turn`.
void replay(State& state, Turn turn, RedoLog& redo);
/// After an undo: erases the transient values that were set in later turns, but whose changes had been pruned.
void erase_undone_transients(State& state);

/// "entity 12", or what stands for it.
[[nodiscard]] std::string subject_for(Id id);

}  // namespace yore::detail

#pragma once

#include <yore/conflict/board_from.hpp>
#include <yore/conflict/detail/dice.hpp>
#include <yore/conflict/move.hpp>
#include <yore/conflict/resolve.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/body_of.hpp>
#include <yore/world/detail/per_turn.hpp>
#include <yore/world/draft.hpp>

namespace yore {
namespace detail {

/// Throws `SchemaViolation` if a strict schema lacks a variable that a system seldom writes, so that it shows at once.
YORE_API void require_declared(const View& world, const Variable& variable);

/// The entity's body, or one cell. Throws `Error` if it has one only under a name that goes with no position of its
/// own.
[[nodiscard]] YORE_API Body body_in(const View& world, Id id, const Variable& position);

}  // namespace detail

/// Applies `resolve` to the entities that have a position. It is a system: call it with the draft, or schedule it.
/// An entity's body is in `body_of(position)`.
/// Name only what differs from the defaults: `Movement<>{.rules = Rules::preset("roguelike"), .strength = might}`.
template <AnyPlace Place = Int2>
struct Movement {
    Rules rules;
    /// The walls and stackable places, asked for anew in each call; see `board_from`. Without it all ground is open.
    std::function<Board<Place>(const View&)> board;

    Var<Place> position{"position"};
    Var<Place> destination{"destination"};  ///< Where it wants to go. Erased once it has tried.
    /// These are the fields of `Unit`, and an entity that lacks one has that field's default.
    Var<int> strength{"strength"};
    Var<int> hold{"hold"};
    Var<int> rank{"rank"};
    Var<int> team{"team"};
    Var<bool> solid{"solid"};
    Var<Tag> prone{"prone"};  ///< Set and erased as units fall and get up.
    /// Names the variable that has an entity's own knock-back. Without it, the rule's holds for all.
    std::optional<Var<int>> knockback;

    /// What befell an entity in the latest turn, gone with the next step. One that was left as it was has none.
    Var<Move<Place>> outcome{detail::event_name(position.name())};

    /// Moves everybody at once, in O(entities with a position). Dice are drawn from the world's seed and turn, and an
    /// entity gets a new throw after each call that used one. A stacked unit that arrived in this turn tries to go
    /// back.
    void operator()(Draft& next) const {
        auto units = everybody(next);
        take_destinations(next, units, next.query(position, destination));
        const Settled ends = settled(next, units);
        for (std::size_t i = 0; i < units.size(); ++i) apply(next, units[i], ends, i);
    }

    /// The same for those on one level. With an index of `position`, other levels cost nothing, unless somebody wants
    /// to go there; those whom it meets there hold.
    void operator()(Draft& next, Id level) const
        requires std::same_as<Place, Location>
    {
        Units units;
        enlist_level(units, next, level);
        take_destinations(next, units, next.query(position, destination, on(position, level)));
        std::set<Location> entered;
        for (const auto& unit : units) {
            if (unit.to && unit.to->level != level) entered.insert(*unit.to);
        }
        Id last = level;
        for (const Location to : entered) {
            if (std::exchange(last, to.level) != to.level) enlist_level(units, next, to.level);
        }
        const Settled ends = settled(next, units);
        for (std::size_t i = 0; i < units.size(); ++i) {
            // A body or a shove reaches past the place that was entered.
            if (units[i].at.level == level || entered.contains(units[i].at) ||
                ends.outcomes[i].reason == Reason::displaced)
                apply(next, units[i], ends, i);
        }
    }

    /// Moves one entity now, while all others hold. It costs two `where`s, or if somebody must give way, O(entities);
    /// for `Location`s, those on the levels involved. With bodies, shoves, knock-back or sweeps, it costs a `where` for
    /// each cell that matters. Throws `MissingVar` if the entity has no position.
    Move<Place> move(Draft& next, Id id, const Place& to) const {
        if (id == global) throw NoSuchEntity{"yore::global is no entity and cannot move"};
        const Place from = next.at(id, position);
        detail::require_declared(next, prone.variable());
        Move<Place> plain{from, to, to, Result::moved};
        if (!settle_plainly(next, id, plain)) return contested_move(next, id, from, to);
        if (plain.result == Result::moved) next.set(id, position, to);
        next.set(id, outcome, plain);
        return plain;
    }

private:
    using Units = std::vector<Unit<Place>>;
    struct Settled {
        detail::Dice dice;
        std::vector<Outcome<Place>> outcomes;
    };

    /// Most moves are of one standing unit onto an empty place, or up against one that cannot be moved. These need no
    /// resolver, and a test holds them to it. False for any other.
    [[YORE_ALWAYS_INLINE]] bool settle_plainly(const Draft& next, Id id, Move<Place>& move) const {
        if (move.to == move.from || rules.reach < 0 || rules.die < 1 || next.has(id, prone) || !is_solid(next, id))
            return false;
        if (rules.sweep || (next.has_bodies() && detail::body_in(next, id, position.variable()) != Body{})) [[unlikely]]
            return false;
        bool plain = true;
        next.each_where(position, move.from, [&](Id other) {
            if (other != id) plain = plain && !is_solid(next, other) && !next.has(other, prone);
        });
        next.each_where(position, move.to, [&](Id other) {
            plain = plain && !next.has(other, prone);
            if (is_solid(next, other) && std::exchange(move.by, other) != Id{}) plain = false;
        });
        if (board && plain) {
            const auto ground = board(next);
            if (ground.stacks(move.to)) return false;
            if (!ground.open(move.to)) {
                move = {move.from, move.to, move.from, Result::blocked, Reason::wall};
                return true;
            }
        }
        if (move.by == Id{}) return plain;
        move = {move.from, move.to, move.from, Result::blocked, Reason::occupied, move.by};
        return plain && rules.occupied == Occupied::block;
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_solid(const View& world, Id id) const {
        return world.get(id, solid).value_or(true);
    }

    [[YORE_NOINLINE]] Move<Place> contested_move(Draft& next, Id id, const Place& from, const Place& to) const {
        if constexpr (GridPlace<Place>) {
            if (next.has_bodies() || knockback || detail::needs_steps(rules)) return move_in_steps(next, id, from, to);
        }
        std::vector<Id> involved = next.where(position, from);
        if (to != from) std::ranges::copy(next.where(position, to), std::back_inserter(involved));
        std::ranges::sort(involved);
        Units units;
        for (const Id one : involved) enlist(units, next, one, next.at(one, position));

        const auto attempt = [&] {
            std::ranges::find(units, id, &Unit<Place>::id)->to = to;
            return settled(next, units);
        };
        Settled ends = attempt();
        if (std::ranges::any_of(ends.outcomes, gave_way)) {
            units = everybody_near(next, from, to);  // It matters which places are free.
            ends = attempt();
        }
        Move<Place> own;
        for (std::size_t i = 0; i < units.size(); ++i) {
            if (std::ranges::binary_search(involved, units[i].id)) apply(next, units[i], ends, i);
            if (units[i].id == id) own = move_of(units[i], ends.outcomes[i]);
        }
        return own;
    }

    /// Gathers only the units that the resolver turns out to ask for. Defined for every `GridPlace`.
    YORE_API Move<Place> move_in_steps(Draft& next, Id id, const Place& from, const Place& to) const;

    /// Apart from `enlist`, so that a game with neither pays nothing for each unit.
    [[YORE_NOINLINE]] void read_body_and_knockback(const View& world, std::span<Unit<Place>> units) const {
        for (auto& unit : units) {
            if (world.has_bodies()) unit.body = detail::body_in(world, unit.id, position.variable());
            if (!knockback) continue;
            // Only `get_or` throws if it has one as another kind of number.
            const int cells = world.get_or(unit.id, *knockback, rules.knockback);
            if (cells != rules.knockback) unit.knockback = cells;
        }
    }

    static bool gave_way(const Outcome<Place>& end) {
        return end.reason == Reason::stacked || (end.reason == Reason::displaced && end.result != Result::dislodged);
    }
    static Move<Place> move_of(const Unit<Place>& unit, const Outcome<Place>& end) {
        return {unit.at, unit.to.value_or(unit.at), end.at, end.result, end.reason, end.by.value_or(Id{})};
    }

    /// Field by field and in place, which is quicker than copying a whole unit in.
    [[YORE_ALWAYS_INLINE]] void enlist(Units& units, const View& world, Id id, const Place& at) const {
        Unit<Place>& unit = units.emplace_back();
        unit.id = id;
        unit.at = at;
        unit.strength = world.get_or(id, strength, unit.strength);
        unit.hold = world.get(id, hold);
        unit.rank = world.get_or(id, rank, unit.rank);
        unit.team = world.get(id, team);
        // These throw if it has one only as another kind of number.
        if (detail::has_namesakes(hold)) static_cast<void>(world.get_or(id, hold, 0));
        if (detail::has_namesakes(team)) static_cast<void>(world.get_or(id, team, 0));
        unit.solid = is_solid(world, id);
        unit.prone = world.has(id, prone);
    }

    [[nodiscard]] Units everybody(const View& world) const {
        Units units;
        units.reserve(world.size());
        for (auto [id, at] : world.query(position)) enlist(units, world, id, at);
        return units;
    }

    void enlist_level(Units& units, const View& world, Id level) const {
        const auto rows = world.query(position, on(position, level));
        if (units.empty()) units.reserve(rows.count());
        for (auto [id, at] : rows) enlist(units, world, id, at);
    }

    /// All who could be in the way of one that gives way at either place.
    [[nodiscard]] Units everybody_near(const View& world, [[maybe_unused]] const Place& a,
                                       [[maybe_unused]] const Place& b) const {
        if constexpr (std::same_as<Place, Location>) {
            Units units;
            enlist_level(units, world, a.level);
            if (b.level != a.level) enlist_level(units, world, b.level);
            return units;
        } else {
            return everybody(world);
        }
    }

    /// `wishes` are rows of `(id, position, destination)` for some of the units, which are in id order.
    template <class Wishes>
    void take_destinations(Draft& next, Units& units, const Wishes& wishes) const {
        detail::require_declared(next, prone.variable());
        auto wish = units.begin();
        for (const auto& [id, at, to] : wishes) {
            while (wish->id != id) ++wish;
            wish->to = to;
        }
        // From the last, so that no value has to move up into a gap.
        for (auto unit = units.rbegin(); unit != units.rend(); ++unit) {
            if (unit->to) next.erase(unit->id, destination);
        }
    }

    /// Only this turn's writes are read, since any `Keep` may drop the rest. One that began the turn with no position
    /// has no way back: its history may be that of the entity it was cloned from, even in another world.
    [[nodiscard]] std::optional<Place> came_from(const Draft& next, Id id) const {
        if (!next.before(id, position)) return std::nullopt;
        const Ent unit = next[id];
        const Change<Place> arrival = *unit.changes(position).begin();
        return arrival.turn == next.turn() ? unit.previous(position) : std::nullopt;
    }

    /// Few units are ever stacked, so history is read only once it is known whose is needed. True if any has gained a
    /// way back.
    bool find_ways_back(const Draft& next, Units& units, const Settled& ends) const {
        bool any_back = false;
        for (std::size_t i = 0; i < units.size(); ++i) {
            if (ends.outcomes[i].reason != Reason::stacked || units[i].back) continue;
            units[i].back = came_from(next, units[i].id);
            any_back = any_back || units[i].back;
        }
        return any_back;
    }

    [[nodiscard]] Settled settled(const Draft& next, Units& units) const {
        const auto ground = board ? board(next) : Board<Place>{};
        if (next.has_bodies() || knockback) read_body_and_knockback(next, units);
        Settled ends{detail::dice_for(next, rules, units), {}};
        ends.outcomes = detail::resolve_with<Place, Id>(units, rules, ground, ends.dice);
        if (find_ways_back(next, units, ends))
            ends.outcomes = detail::resolve_with<Place, Id>(units, rules, ground, ends.dice);
        return ends;
    }

    void apply(Draft& next, const Unit<Place>& unit, const Settled& ends, std::size_t index) const {
        const Outcome<Place>& end = ends.outcomes[index];
        if (ends.dice.used(index)) detail::count_throw(next, unit.id);
        const bool lies = end.result == Result::prone;
        if (end.at != unit.at) next.set(unit.id, position, end.at);
        if (lies != unit.prone) lies ? next.set(unit.id, prone) : next.erase(unit.id, prone);
        const bool as_it_was = !unit.moves() && (end.result == Result::held || (lies && unit.prone));
        if (!as_it_was) next.set(unit.id, outcome, move_of(unit, end));
    }
};

}  // namespace yore

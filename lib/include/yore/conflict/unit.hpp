#pragma once

#include <yore/types/body.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/id.hpp>
#include <yore/types/location.hpp>
#include <yore/types/point.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace yore {

/// Units go by an entity's id or by a name.
template <class T>
concept UnitName = std::same_as<T, Id> || std::same_as<T, std::string>;

/// A cell of a grid.
template <class T>
concept GridPlace = std::same_as<T, Int2> || std::same_as<T, Int3> || std::same_as<T, Location>;

/// A cell of a grid, or a node of a graph: any ordered, hashable value, such as a string, a number or an `Id`.
template <class T>
concept AnyPlace = std::regular<T> && std::totally_ordered<T> && requires(const T& place) { std::hash<T>{}(place); };

/// Somebody who stands somewhere, and may want to be elsewhere.
template <AnyPlace Place = Int2, UnitName Name = Id>
struct Unit {
    Name id{};
    Place at{};
    std::optional<Place> to;    ///< The place it wants, adjacent or not. None, or its own, means that it holds.
    int strength = 1;           ///< In contests, attacks and head-on fights.
    std::optional<int> hold;    ///< In defence of its own place; its strength unless given.
    int rank = 0;               ///< Lower goes first; equal ranks go by id.
    std::optional<int> team;    ///< A unit never displaces its own team.
    bool solid = true;          ///< If not, only walls stop it, it affects nobody, and it is never prone.
    bool prone = false;         ///< It lies on its place without occupying it.
    std::optional<Place> back;  ///< Where it came from, tried first if it is stacked, unless that is on another level.
    Body body;                  ///< The cells that it covers on a grid, with `at` as their lowest corner.
    std::optional<int> knockback;  ///< How many cells it drives those whom it displaces; the rule's unless given.

    [[nodiscard]] bool moves() const { return to && *to != at; }

    friend bool operator==(const Unit&, const Unit&) = default;
};

/// What became of a unit.
enum class Result : std::uint8_t {
    held,       ///< It stands where it chose to stay.
    moved,      ///< It stands where it wanted to go.
    blocked,    ///< It tried to move, and stands where it was, or where its sweep was stopped.
    forced,     ///< It had to give way, and stands elsewhere.
    prone,      ///< It lies where it was.
    dislodged,  ///< Another took its place, and the game must move or remove it.
};

/// Why a unit neither moved nor held.
enum class Reason : std::uint8_t {
    none,
    wall,       ///< It headed into a wall or off the board.
    contest,    ///< It did not win the place that it wanted.
    head_on,    ///< It met a unit coming the other way.
    occupied,   ///< Somebody was on the place that it wanted, or stands where it lies.
    ring,       ///< It is in a ring that may not turn.
    displaced,  ///< A stronger unit took its place.
    stacked,    ///< It shared its place, and had the lesser claim.
    crossing,   ///< Its diagonal crossed another's, and it did not win.
    too_heavy,  ///< It is too weak for the row that it tried to shove.
    jammed,     ///< The row that it tried to shove could not move.
};

/// Where a unit ends, and why.
template <AnyPlace Place = Int2, UnitName Name = Id>
struct Outcome {
    Name id{};
    Place at{};
    Result result = Result::held;
    Reason reason = Reason::none;
    std::optional<Name> by;  ///< The unit that caused it, where one did.

    friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// The enumerator's name, as scenario files spell it.
[[nodiscard]] YORE_API std::string_view name_of(Result result);
[[nodiscard]] YORE_API std::string_view name_of(Reason reason);

YORE_API std::ostream& operator<<(std::ostream& out, Result result);
YORE_API std::ostream& operator<<(std::ostream& out, Reason reason);

}  // namespace yore

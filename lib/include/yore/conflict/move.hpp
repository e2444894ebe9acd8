#pragma once

#include <yore/conflict/unit.hpp>
#include <yore/types/detail/describe.hpp>

namespace yore {

/// What befell one entity when it moved, tried to, or was moved.
template <AnyPlace Place = Int2>
struct Move {
    Place from{};
    Place to{};  ///< Where it wanted to go; `from` if it meant to hold.
    Place at{};  ///< Where it ended.
    Result result = Result::held;
    Reason reason = Reason::none;
    Id by;  ///< The entity that caused it, or `Id{}`, which reads as absent.

    friend bool operator==(const Move&, const Move&) = default;
};

}  // namespace yore

/// @cond
YORE_ENUM(yore::Result, held, moved, blocked, forced, prone, dislodged);
YORE_ENUM(yore::Reason, none, wall, contest, head_on, occupied, ring, displaced, stacked, crossing, too_heavy, jammed);

// What YORE_STRUCT writes, for a template.
template <class Place>
struct YoreNamed<yore::Move<Place>> {
    static constexpr const char* name = "yore::Move";
    static constexpr bool is_record = true;
};

template <class Place>
struct boost::hana::accessors_impl<yore::Move<Place>> {
    template <auto Member, char... Name>
    static constexpr auto member = hana::make_pair(string_c<Name...>, [](auto& move) -> auto& { return move.*Member; });

    static constexpr auto apply() {
        using Move = yore::Move<Place>;
        return hana::make_tuple(member<&Move::from, 'f', 'r', 'o', 'm'>, member<&Move::to, 't', 'o'>,
                                member<&Move::at, 'a', 't'>, member<&Move::result, 'r', 'e', 's', 'u', 'l', 't'>,
                                member<&Move::reason, 'r', 'e', 'a', 's', 'o', 'n'>, member<&Move::by, 'b', 'y'>);
    }
};
/// @endcond

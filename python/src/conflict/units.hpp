#pragma once
// The rules, units and outcomes of `yore._conflict`, to and from the library's.

#include "values/fields.hpp"

#include <yore/conflict/rules.hpp>
#include <yore/conflict/unit.hpp>

namespace yore::python {

inline constinit Imported unit_class{"yore._conflict", "Unit"};
inline constinit Imported outcome_class{"yore._conflict", "Outcome"};

/// `None` gives the default rules.
[[nodiscard]] Rules rules_from(nb::handle given);
[[nodiscard]] nb::object to_python(const Rules& rules);

[[nodiscard]] Body body_from(nb::handle given);
[[nodiscard]] nb::object to_python(Body body);

[[nodiscard]] Result result_from(nb::handle given);
[[nodiscard]] Reason reason_from(nb::handle given);
[[nodiscard]] nb::object to_python(Result result);
[[nodiscard]] nb::object to_python(Reason reason);

/// Calls `use` with a zero of the kind of place that has this type. A graph's places are text.
template <class Use>
auto with_place_type(AnyType type, Use use) {
    if (type.is_location()) return use(Location{});
    if (type.is_point()) return type.length() == 2 ? use(Int2{}) : use(Int3{});
    if (type.kind() == TypeKind::string) return use(std::string{});
    throw TypeMismatch{"a place is an Int2, an Int3, a Location or a str, and not " + type.tag()};
}

template <class Place, class Name>
[[nodiscard]] Unit<Place, Name> unit_from(nb::handle given) {
    expect_class(given, unit_class);
    Unit<Place, Name> unit;
    read_field(given, "id", unit.id);
    read_field(given, "at", unit.at);
    read_field(given, "to", unit.to);
    read_field(given, "strength", unit.strength);
    read_field(given, "hold", unit.hold);
    read_field(given, "rank", unit.rank);
    read_field(given, "team", unit.team);
    read_field(given, "solid", unit.solid);
    read_field(given, "prone", unit.prone);
    read_field(given, "back", unit.back);
    read_field(given, "knockback", unit.knockback);
    if (const nb::object body = given.attr("body"); !body.is_none()) unit.body = body_from(body);
    return unit;
}

template <class Place, class Name>
[[nodiscard]] nb::object to_python(const Outcome<Place, Name>& end) {
    return named_tuple(*outcome_class, to_python(end.id), to_python(end.at), to_python(end.result),
                       to_python(end.reason), or_none(end.by));
}

}  // namespace yore::python

// `resolve`, on units and on arrays.

#include "conflict/board.hpp"
#include "values/packing.hpp"

#include <yore/conflict/resolve.hpp>

namespace yore::python {
namespace {

using namespace nb::literals;

template <class Place, class Name>
std::vector<Outcome<Place, Name>> resolved(const std::vector<Unit<Place, Name>>& units, nb::handle given_rules,
                                           nb::handle given_board, Luck luck) {
    const Rules rules = rules_from(given_rules);
    const PythonBoard<Place> ground{given_board};
    return without_gil_unless(ground.calls_python || rules.judge,
                              [&] { return resolve(units, rules, ground.board, luck); });
}

AnyType type_of_place(nb::handle place) {
    if (nb::isinstance<nb::str>(place)) return AnyType::of<std::string>();
    if (PySequence_Check(place.ptr()) == 0) refuse_argument("a place, which is a tuple or a str", place);
    if (nb::len(place) != 2) return AnyType::of<Int3>();
    const nb::object first = place[0];
    return Py_IS_TYPE(first.ptr(), id_type) ? AnyType::of<Location>() : AnyType::of<Int2>();
}

nb::object resolve_units(const nb::iterable& given, nb::handle rules, nb::handle board, std::uint64_t seed, Turn turn) {
    const nb::tuple all = items_of(given);
    if (all.empty()) return nb::list{};
    expect_class(all[0], unit_class);
    return with_place_type(type_of_place(all[0].attr("at")), [&]<class Place>(const Place& /*zero*/) {
        const auto by_name = [&]<class Name>(const Name& /*zero*/) {
            std::vector<Unit<Place, Name>> units;
            units.reserve(all.size());
            for (const nb::handle unit : all) units.push_back(unit_from<Place, Name>(unit));
            return list_of(resolved(units, rules, board, {seed, turn}), [](const auto& end) { return to_python(end); });
        };
        return nb::isinstance<nb::str>(all[0].attr("id")) ? by_name(std::string{}) : by_name(Id{});
    });
}

/// Sets one field of each unit from the array of that name, if there is one.
template <class T, class Place, class Field>
void read_column(const nb::dict& columns, const char* name, std::vector<Unit<Place>>& units,
                 Field Unit<Place>::* field) {
    if (!columns.contains(name)) return;
    const Buffer column{columns[name]};
    column.expect(units.size() * sizeof(T));
    for (std::size_t i = 0; i < units.size(); ++i) units[i].*field = unpacked<T>(column.data(), i);
}

template <class Place>
std::vector<Unit<Place>> units_in_columns(const nb::dict& columns) {
    using Row = Unit<Place>;
    std::vector<Row> units(nb::len(nb::object{columns["ids"]}));
    read_column<Id>(columns, "ids", units, &Row::id);
    read_column<Place>(columns, "at", units, &Row::at);
    read_column<Place>(columns, "to", units, &Row::to);
    read_column<Place>(columns, "back", units, &Row::back);
    read_column<int>(columns, "strength", units, &Row::strength);
    read_column<int>(columns, "hold", units, &Row::hold);
    read_column<int>(columns, "rank", units, &Row::rank);
    read_column<int>(columns, "team", units, &Row::team);
    read_column<int>(columns, "knockback", units, &Row::knockback);
    read_column<bool>(columns, "solid", units, &Row::solid);
    read_column<bool>(columns, "prone", units, &Row::prone);
    if (!columns.contains("sides")) return units;
    const Buffer sides{columns["sides"]};
    sides.expect(units.size() * sizeof(Int3));
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto box = unpacked<Int3>(sides.data(), i);
        units[i].body = {box.x, box.y, box.z};
    }
    return units;
}

template <class Ends, class Field>
nb::bytes packed_field(const Ends& ends, Field field) {
    std::vector<decltype(field(ends[0]))> column(ends.size());
    std::ranges::transform(ends, column.begin(), field);
    return nb::bytes{column.data(), column.size() * sizeof(column[0])};
}

/// Gives the bytes of each outcome's `at`, `result`, `reason` and `by`.
nb::tuple resolve_columns(nb::handle place, const nb::dict& columns, nb::handle rules, nb::handle board,
                          std::uint64_t seed, Turn turn) {
    return with_place_type(Converter::of(place).type(), [&]<class Place>(const Place& /*zero*/) -> nb::tuple {
        if constexpr (GridPlace<Place>) {
            const auto ends = resolved(units_in_columns<Place>(columns), rules, board, {seed, turn});
            return nb::make_tuple(packed_field(ends, [](const auto& end) { return end.at; }),
                                  packed_field(ends, [](const auto& end) { return end.result; }),
                                  packed_field(ends, [](const auto& end) { return end.reason; }),
                                  packed_field(ends, [](const auto& end) { return end.by.value_or(Id{}); }));
        } else {
            throw TypeMismatch{"arrays hold the places of a grid; for a graph, call resolve"};
        }
    });
}

}  // namespace

void bind_resolve(nb::module_& module) {
    module.def("resolve", resolve_units, "units"_a, "rules"_a = nb::none(), "board"_a = nb::none(), nb::kw_only{},
               "seed"_a = 0, "turn"_a = 0);
    module.def("_resolve_columns", resolve_columns, "place"_a, "columns"_a, "rules"_a.none(), "board"_a.none(),
               "seed"_a, "turn"_a);
}

}  // namespace yore::python

#include "conflict/units.hpp"
#include "games/sweeps.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

namespace yore::python {
namespace {

using namespace nb::literals;

nb::object unit_to_python(const Unit<Int2, std::string>& unit) {
    return named_tuple(*unit_class, to_python(unit.id), to_python(unit.at), or_none(unit.to), to_python(unit.strength),
                       or_none(unit.hold), to_python(unit.rank), or_none(unit.team), nb::cast(unit.solid),
                       nb::cast(unit.prone), or_none(unit.back),
                       unit.body != Body{} ? to_python(unit.body) : nb::none(), or_none(unit.knockback));
}

nb::object shown_to_python(const Scenario& scenario) {
    static constinit Imported scenario_class{"yore._verdicts", "Scenario"};
    const auto cells = [](const std::set<Int2>& all) { return checked(PyFrozenSet_New(list_of(all).ptr())); };
    return named_tuple(*scenario_class, list_of(scenario.units, unit_to_python), to_python(scenario.rules),
                       or_none(scenario.size), cells(scenario.walls), cells(scenario.stackable),
                       nb::cast(scenario.luck.seed), nb::cast(scenario.luck.turn));
}

nb::object shown_to_python(const Answer& answer) {
    return list_of(answer, [](const auto& end) { return to_python(end); });
}

Answer answer_from(nb::handle given) {
    Answer answer;
    for (const nb::handle item : items_of(given)) {
        expect_class(item, outcome_class);
        auto& end = answer.emplace_back();
        read_field(item, "id", end.id);
        read_field(item, "at", end.at);
        read_field(item, "by", end.by);
        end.result = result_from(item.attr("result"));
        end.reason = reason_from(item.attr("reason"));
    }
    return answer;
}

Resolver resolver_from(nb::handle function) {
    return [held = held_function(function)](const Scenario& scenario) {
        return call_back([&] { return answer_from(call(*held, shown_to_python(scenario))); });
    };
}

nb::object verdict_to_python(const Verdict& verdict) {
    static constinit Imported verdict_class{"yore._verdicts", "Verdict"};
    static constinit Imported failure_class{"yore._verdicts", "Failure"};
    nb::object failure = nb::none();
    if (const auto& found = verdict.failure) {
        failure = named_tuple(*failure_class, to_python(name_of(found->fault)), to_python(found->fault.message),
                              shown_to_python(found->scenario), shown_to_python(found->answer),
                              shown_to_python(found->other), nb::cast(found->board));
    }
    return call(*verdict_class, nb::cast(verdict.passed), failure, printed(verdict));
}

nb::object verify_resolver(nb::handle resolver, const Boards& boards, bool any_order, nb::handle reference,
                           const std::optional<nb::dict>& invariants, ShardPair shard, nb::handle progress) {
    const auto custom = [](std::string name, nb::handle holds) {
        return CustomInvariant{std::move(name),
                               held_predicate(holds, [](const auto& given) { return shown_to_python(given); })};
    };
    const Trial trial{any_order, reference.is_none() ? Resolver{} : resolver_from(reference),
                      sweep_from(shard, progress), named_functions(invariants, custom)};
    return verdict_to_python(interruptibly([&] { return verify(resolver_from(resolver), boards, trial); }));
}

nb::object compare_rules(const Boards& boards, nb::handle other, ShardPair shard, nb::handle progress) {
    const Rules rules = rules_from(other);
    const Sweep sweep = sweep_from(shard, progress);
    return verdict_to_python(interruptibly([&] { return without_gil([&] { return compare(boards, rules, sweep); }); }));
}

nb::object board_at(const Boards& boards, std::int64_t index) {
    const auto place = static_cast<std::uint64_t>(index) + (index < 0 ? boards.size() : 0);
    if (place >= boards.size()) raise(PyExc_IndexError, "there is no such board");
    return shown_to_python(boards[place]);
}

}  // namespace

void bind_verify(nb::module_& module) {
    nb::class_<Boards>{module, "Boards", nb::is_final{}}
        .def_static(
            "exhaustive",
            [](Int2 size, nb::handle rules, bool bodies, std::optional<int> most_units) {
                return Boards::exhaustive(size, rules_from(rules), {bodies, most_units});
            },
            "size"_a, "rules"_a = nb::none(), nb::kw_only{}, "bodies"_a = false, "most_units"_a = nb::none())
        .def_static(
            "random",
            [](std::uint64_t count, nb::handle rules, std::uint64_t seed, bool plain, bool bodies,
               std::optional<int> most_units) {
                return Boards::random(count, rules_from(rules), seed, plain ? Variety::plain : Variety::full,
                                      {bodies, most_units});
            },
            "count"_a, "rules"_a = nb::none(), nb::kw_only{}, "seed"_a = 0, "plain"_a = false, "bodies"_a = false,
            "most_units"_a = nb::none())
        .def("__len__", &Boards::size)
        .def("__getitem__", board_at)
        .def("__iter__", [](nb::handle self) { return checked(PySeqIter_New(self.ptr())); })
        .def("__repr__", [](const Boards& self) { return nb::str{"<{} Boards>"}.format(self.size()); });
    module.def("verify", verify_resolver, "resolver"_a, "boards"_a, nb::kw_only{}, "any_order"_a = true,
               "reference"_a = nb::none(), "invariants"_a = nb::none(), "shard"_a = ShardPair{1, 1},
               "progress"_a = nb::none());
    module.def("compare", compare_rules, "boards"_a, "other"_a, nb::kw_only{}, "shard"_a = ShardPair{1, 1},
               "progress"_a = nb::none());
}

}  // namespace yore::python

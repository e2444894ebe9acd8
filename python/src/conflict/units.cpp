#include "conflict/units.hpp"

#include <yore/conflict/move.hpp>
#include <yore/world/body_of.hpp>

namespace yore::python {
namespace {

using namespace nb::literals;

constinit Imported rules_class{"yore._conflict", "Rules"};
constinit Imported body_class{"yore._conflict", "Body"};

/// Each in the order of its enum.
const std::array<std::string, 4> contest_names{"strongest", "bounce", "first", "roll"};
const std::array<std::string, 2> swap_names{"block", "allow"};
const std::array<std::string, 3> follow_names{"always", "never", "earlier"};
const std::array<std::string, 4> occupied_names{"block", "push", "dislodge", "shove"};

template <class Enum>
void read_choice(nb::handle rules, const char* name, std::span<const std::string> names, Enum& field) {
    field = static_cast<Enum>(choice_of(name, text_from(nb::getattr(rules, name)), names));
}

template <class Enum>
nb::object choice_to_python(std::span<const std::string> names, Enum chosen) {
    return to_python(names[static_cast<std::size_t>(chosen)]);
}

template <class Enum>
const std::vector<std::string>& enumerators_of() {
    static const auto names = AnyType::of<Enum>().enumerators();
    return names;
}

nb::object contender_to_python(const Contender& rival) {
    static constinit Imported contender_class{"yore._conflict", "Contender"};
    return named_tuple(*contender_class, rival.id != Id{} ? to_python(rival.id) : to_python(rival.name),
                       nb::cast(rival.strength), to_python(rival.rank), or_none(rival.team), nb::cast(rival.index));
}

struct PythonJudge {
    Held function;

    std::optional<std::size_t> operator()(std::span<const Contender> rivals) const {
        return call_back([&]() -> std::optional<std::size_t> {
            const nb::object winner = call(*function, list_of(rivals, contender_to_python));
            if (winner.is_none()) return std::nullopt;
            return field_from<std::uint32_t>(winner, "a judge gives the winner's position among the rivals, or None");
        });
    }
};

Int3 offset_from(nb::handle given) {
    if (nb::len(given) == 3) return field_from<Int3>(given, "offset");
    const auto flat = field_from<Int2>(given, "offset");
    return {flat.x, flat.y, 0};
}

VarObject body_var_of(const VarObject& position) {
    return with_place_type(position->any.type(), [&]<class Place>(const Place& /*zero*/) {
        return VarObject{&VarAccess::of(body_of(typed_var<Place>(position)).name(), Converter::of(*body_class))};
    });
}

}  // namespace

Rules rules_from(nb::handle given) {
    Rules rules;
    if (given.is_none()) return rules;
    expect_class(given, rules_class);
    read_choice(given, "contest", contest_names, rules.contest);
    read_choice(given, "swap", swap_names, rules.swap);
    read_choice(given, "follow", follow_names, rules.follow);
    read_choice(given, "occupied", occupied_names, rules.occupied);
    read_field(given, "rotate", rules.rotate);
    read_field(given, "reach", rules.reach);
    read_field(given, "die", rules.die);
    read_field(given, "knockback", rules.knockback);
    read_field(given, "sweep", rules.sweep);
    if (const nb::object judge = given.attr("judge"); !judge.is_none()) rules.judge = PythonJudge{held_function(judge)};
    return rules;
}

nb::object to_python(const Rules& rules) {
    const auto* judge = rules.judge.target<PythonJudge>();
    return call(*rules_class, choice_to_python(contest_names, rules.contest), choice_to_python(swap_names, rules.swap),
                choice_to_python(follow_names, rules.follow), nb::bool_{rules.rotate},
                choice_to_python(occupied_names, rules.occupied), to_python(rules.reach), to_python(rules.die),
                to_python(rules.knockback), nb::bool_{rules.sweep},
                judge != nullptr ? nb::borrow(*judge->function) : nb::none());
}

Body body_from(nb::handle given) { return *Converter::of(*body_class).from_python(given, "body").as<Body>(); }

nb::object to_python(Body body) { return Converter::of(*body_class).to_python(Value::of(body)); }

Result result_from(nb::handle given) {
    return static_cast<Result>(choice_of("result", text_from(given), enumerators_of<Result>()));
}

Reason reason_from(nb::handle given) {
    if (given.is_none()) return Reason::none;
    return static_cast<Reason>(choice_of("reason", text_from(given), enumerators_of<Reason>()));
}

nb::object to_python(Result result) { return to_python(name_of(result)); }

nb::object to_python(Reason reason) { return reason == Reason::none ? nb::none() : to_python(name_of(reason)); }

void bind_units(nb::module_& module) {
    module.def("body_of", body_var_of, "position"_a);
    module.def("_preset", [](const nb::str& name) { return to_python(Rules::preset(text_from(name))); });
    module.def("_check_body", [](int width, int height, int depth) { static_cast<void>(Body{width, height, depth}); });
    module.def("_body_without", [](nb::handle body, nb::handle offset) {
        return to_python(body_from(body).without(offset_from(offset)));
    });
    module.def("_body_covers",
               [](nb::handle body, nb::handle offset) { return body_from(body).covers(offset_from(offset)); });
}

}  // namespace yore::python

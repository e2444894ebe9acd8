#include "values/fields.hpp"

#include <yore/tools/any_schema.hpp>

#include <nanobind/stl/string.h>

namespace yore::python {
namespace {

using namespace nb::literals;

/// By `Schema::Mode`.
const std::array<std::string, 3> mode_names{"open", "warn", "strict"};

void add_check(Schema& schema, const VarObject& var, const std::string& must_be, nb::handle passes) {
    AnySchema{schema}.check(var->any, must_be, held_predicate(passes, [var](const Value& value) {
                                return var->converter.to_python(value);
                            }));
}

void add_merge(Schema& schema, const VarObject& var, nb::handle policy) {
    if (nb::isinstance<nb::str>(policy)) {
        const std::array<std::string, 4> names{"add", "min", "max", "priority"};
        AnySchema{schema}.merge(var->any,
                                static_cast<AnySchema::Policy>(choice_of("policy", text_from(policy), names)));
        return;
    }
    AnySchema{schema}.merge(
        var->any, [var, settle = held_function(policy)](const Value& base, const Value& a, const Value& b) {
            return call_back([&] {
                const Converter& values = var->converter;
                return var->value_from(call(*settle, values.to_python(base), values.to_python(a), values.to_python(b)));
            });
        });
}

std::vector<AnyVar> vars_in(const nb::args& vars) {
    std::vector<AnyVar> all;
    for (const nb::handle var : vars) all.push_back(var_from(var).any);
    return all;
}

void declare_all(Schema& schema, const nb::args& vars) {
    for (const AnyVar var : vars_in(vars)) AnySchema{schema}.declare(var);
}

void add_transient(Schema& schema, const VarObject& var) { AnySchema{schema}.transient(var->any); }

void add_keep(Schema& schema, const VarObject& var, const Keep& keep) { AnySchema{schema}.keep(var->any, keep); }

void add_index(Schema& schema, const VarObject& var) { AnySchema{schema}.index(var->any); }

void add_default(Schema& schema, const VarObject& var, nb::handle value) {
    AnySchema{schema}.default_value(var->any, var->value_from(value));
}

void add_range(Schema& schema, const VarObject& var, nb::handle low, nb::handle high) {
    AnySchema{schema}.range(var->any, var->value_from(low), var->value_from(high));
}

void add_kind(Schema& schema, const VarObject& marker, const nb::args& needs) {
    AnySchema{schema}.kind(marker->any, vars_in(needs));
}

}  // namespace

void bind_schema(nb::module_& module) {
    const auto copy = [](const Schema& self) { return self; };
    nb::class_<Schema>{module, "Schema", nb::is_final{}}
        .def(
            "__init__",
            [](Schema* self, const std::string& game, int version, const std::string& mode) {
                Schema made{game, version};
                if (const auto chosen = choice_of("mode", mode, mode_names))
                    made.mode(static_cast<Schema::Mode>(chosen));
                new (self) Schema{std::move(made)};
            },
            "game"_a = "", "version"_a = 0, nb::kw_only{}, "mode"_a = "open")
        .def_prop_ro("game", [](const Schema& self) { return to_python(self.game()); })
        .def_prop_ro("version", &Schema::version)
        .def_prop_ro("mode", [](const Schema& self) { return mode_names.at(static_cast<std::size_t>(self.mode())); })
        .def("declare", chained(declare_all))
        .def("transient", chained(add_transient), "var"_a)
        .def("keep", chained(add_keep), "var"_a, "keep"_a)
        .def("index", chained(add_index), "var"_a)
        .def("default_value", chained(add_default), "var"_a, "value"_a.none())
        .def("range", chained(add_range), "var"_a, "low"_a, "high"_a)
        .def("check", chained(add_check), "var"_a, "must_be"_a, "passes"_a)
        .def("kind", chained(add_kind))
        .def("merge", chained(add_merge), "var"_a, "policy"_a)
        .def("__copy__", copy)
        .def("__deepcopy__", [](const Schema& self, nb::handle /*memo*/) { return self; })
        .def("__repr__", [](const Schema& self) {
            return nb::str{"<Schema {!r} at version {}, {}>"}.format(
                to_python(self.game()), self.version(), mode_names.at(static_cast<std::size_t>(self.mode())));
        });
}

}  // namespace yore::python

#include "world/query.hpp"

#include <yore/tools/any_cursor.hpp>
#include <yore/types/text.hpp>

namespace yore::python {
namespace {

using namespace nb::literals;

/// `yore.Maybe`.
struct MaybeObject {
    const VarAccess* var;
};

/// A query's iterator.
struct RowsObject {
    Owner<ViewObject> source;
    std::vector<QueryObject::Column> columns;
    AnyCursor cursor;
};

PyObject* next_row(PyObject* self) try {
    auto& rows = instance<RowsObject>(self);
    const Id id = rows.cursor.next(rows.source->view());
    if (id == Id{}) return nullptr;
    nb::object row = checked(PyTuple_New(static_cast<Py_ssize_t>(rows.columns.size() + 1)));
    PyTuple_SET_ITEM(row.ptr(), 0, to_python(id).release().ptr());
    for (Py_ssize_t place = 1; const auto& column : rows.columns) {
        nb::object value = column.var->get(rows.source->view(), id);
        PyTuple_SET_ITEM(row.ptr(), place++, (value ? std::move(value) : nb::none()).release().ptr());
    }
    return row.release().ptr();
} catch (...) {
    return raise_current_exception();
}

QueryObject make_query(nb::pointer_and_handle<ViewObject> view, const nb::args& terms) {
    static_cast<void>(view.p->view());
    QueryObject query{Owner{view}, {}, {}};
    query.columns.reserve(terms.size());
    for (const nb::handle term : terms) {
        const bool is_optional = !Py_IS_TYPE(term.ptr(), var_type) && nb::isinstance<MaybeObject>(term);
        const VarAccess* var = is_optional ? instance<MaybeObject>(term).var : &var_from(term);
        query.columns.push_back({var, is_optional});
        if (!is_optional) query.terms.with.push_back(var->any);
    }
    return query;
}

template <std::vector<AnyVar> AnyQuery::* Terms>
QueryObject narrowed(QueryObject query, const nb::args& vars) {
    for (const nb::handle var : vars) (query.terms.*Terms).push_back(var_from(var).any);
    return query;
}

nb::object show_query(const QueryObject& self) {
    std::string names;
    for (const auto& [var, is_optional] : self.columns)
        names += ", " + (is_optional ? "maybe(" + var->any.name() + ')' : var->any.name());
    return to_python("<Query of (id" + printable(names) + ")>");
}

}  // namespace

void bind_query(nb::module_& module) {
    nb::class_<MaybeObject>{module, "Maybe", nb::is_generic{}, nb::is_final{}}.def(
        "__repr__", [](const MaybeObject& self) { return nb::str{"maybe({!r})"}.format(VarObject{self.var}); });
    module.def("maybe", [](const VarObject& var) { return MaybeObject{var.access}; }, "var"_a);

    static const std::array slots{slot(Py_tp_iter, PyObject_SelfIter), slot(Py_tp_iternext, next_row), PyType_Slot{}};
    static_cast<void>(nb::class_<RowsObject>{module, "_Rows", nb::is_final{}, nb::type_slots{slots.data()}});

    nb::class_<QueryObject>{module, "Query", nb::is_generic{}, nb::is_final{}}
        .def("having", narrowed<&AnyQuery::with>)
        .def("without", narrowed<&AnyQuery::without>)
        .def("changed", narrowed<&AnyQuery::changed>)
        .def(
            "where",
            [](QueryObject query, const VarObject& var, nb::handle value) {
                query.terms.is.push_back({var->any, var->value_from(value)});
                return query;
            },
            "var"_a, "value"_a.none())
        .def(
            "on",
            [](QueryObject query, const VarObject& var, Id level) {
                query.terms.on.push_back({var->any, level});
                return query;
            },
            "var"_a, "level"_a)
        .def("ids", [](const QueryObject& self) { return to_python(self.ids()); })
        .def("__len__", [](const QueryObject& self) { return self.ids().size(); })
        .def("__bool__",
             [](const QueryObject& self) {
                 const View& view = self.source->view();
                 return AnyCursor{self.terms, view}.next(view) != Id{};
             })
        .def("__iter__",
             [](const QueryObject& self) {
                 return RowsObject{self.source, self.columns, AnyCursor{self.terms, self.source->view()}};
             })
        .def("__repr__", show_query);
    bound_class<ViewObject>().def("query", make_query);
}

}  // namespace yore::python

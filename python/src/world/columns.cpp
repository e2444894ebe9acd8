// Whole columns as bytes and lists, which yore._arrays turns into NumPy's arrays and back.

#include "values/packing.hpp"
#include "world/query.hpp"

#include <yore/tools/facts.hpp>

namespace yore::python {
namespace {

using namespace nb::literals;

/// Whether that many entities have the variable, so that distinct ones that have it are all of them.
bool is_whole_column(const View& view, AnyVar var, std::size_t count) {
    const VarFacts facts = facts_of(view, var);
    return facts.known_from && facts.values == count + (var.get(view, global) ? 1 : 0);
}

/// `ids` are the rows of a query that needs the variable.
template <class T>
nb::object read_packed_column(const View& view, const Var<T>& var, const std::vector<Id>& ids) {
    nb::object bytes = checked(PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(ids.size() * sizeof(T))));
    auto* out = reinterpret_cast<T*>(PyBytes_AS_STRING(bytes.ptr()));
    if (is_whole_column(view, var, ids.size())) {
        snapshot_of(view).query(var).each([out](Id /*id*/, T value) mutable { *out++ = value; });
    } else {
        for (const Id id : ids) *out++ = view.at(id, var);
    }
    return bytes;
}

/// Whether these are the ids of all that have the variable, in order.
template <class T>
bool lists_whole_column(const View& view, const Var<T>& var, const char* ids, std::size_t count) {
    if (!is_whole_column(view, var, count)) return false;
    std::uint32_t differences = 0;
    std::size_t index = 0;
    snapshot_of(view).query(var).each(
        [&](Id id, T /*value*/) { differences |= id.number() ^ unpacked<std::uint32_t>(ids, index++); });
    return differences == 0;
}

/// Throws what the first write to one that is not alive would.
void require_living(Draft& next, AnyVar var, const char* ids, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        if (const Id id = unpacked<Id>(ids, i); !next.alive(id)) var.erase(next, id);
    }
}

template <class T>
void write_packed_column(Draft& next, const Var<T>& var, const char* ids, const char* cells, std::size_t count) {
    if (lists_whole_column(next, var, ids, count)) {
        std::size_t index = 0;
        return next.update_all(var, [&](const T& /*old*/) { return unpacked<T>(cells, index++); });
    }
    require_living(next, var, ids, count);
    for (std::size_t i = 0; i < count; ++i) next.set(unpacked<Id>(ids, i), var, unpacked<T>(cells, i));
}

nb::object read_column(const ViewObject& source, QueryObject::Column column, const std::vector<Id>& ids) {
    const AnyVar var = column.var->any;
    nb::object packed;
    const auto read = [&]<class T>(T) { packed = read_packed_column(source.view(), Var<T>{var.name()}, ids); };
    if (!column.is_optional && with_packed_type(var.type(), read)) return packed;
    nb::list objects;
    for (const Id id : ids) {
        const nb::object value = column.var->get(source.view(), id);
        objects.append(value ? value : nb::none());
    }
    return objects;
}

nb::object read_columns(const QueryObject& query) {
    static constinit Imported to_array{"yore._arrays", "column_to_numpy"};
    const std::vector<Id> ids = query.ids();
    nb::list arrays;
    arrays.append(call(*to_array, bytes_of(ids), packed_tag(AnyType::of<Id>()), nb::none()));
    for (const auto column : query.columns) {
        arrays.append(call(*to_array, read_column(*query.source, column, ids), packed_tag(column.var->any.type()),
                           column.var->converter.annotation()));
    }
    return nb::tuple{arrays};
}

void write_column(DraftObject& next, nb::handle given_ids, const VarObject& var, nb::handle given_values) {
    static constinit Imported to_packed{"yore._arrays", "column_from_numpy"};
    const auto both = nb::borrow<nb::tuple>(call(*to_packed, given_ids, given_values, packed_tag(var->any.type()),
                                                 var->converter.annotation(), to_python(var->any.name())));
    const Buffer ids{both[0]};
    const std::size_t count = ids.size() / sizeof(Id);
    const nb::object values = both[1];
    const auto write = [&]<class T>(T) {
        const Buffer cells{values};
        cells.expect(count * sizeof(T));
        write_packed_column(next.draft(), Var<T>{var->any.name()}, ids.data(), cells.data(), count);
    };
    if (!PyList_Check(values.ptr()) && with_packed_type(var->any.type(), write)) return;
    std::vector<Value> cells;
    cells.reserve(count);
    for (std::size_t i = 0; i < count; ++i) cells.push_back(var->value_from(nb::object{values[i]}));
    require_living(next.draft(), var->any, ids.data(), count);
    for (std::size_t i = 0; i < count; ++i) var->any.set(next.draft(), unpacked<Id>(ids.data(), i), cells[i]);
}

}  // namespace

void bind_columns() {
    bound_class<QueryObject>().def("columns", read_columns);
    bound_class<DraftObject>().def("set_column", write_column, "ids"_a, "var"_a, "values"_a.none());
}

}  // namespace yore::python

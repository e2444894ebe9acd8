// Whole columns and histories as bytes and lists, which yore._arrays turns into NumPy's arrays and back.

#include "values/packing.hpp"
#include "world/query.hpp"

#include <yore/tools/changes.hpp>

namespace yore::python {
namespace {

using namespace nb::literals;

template <class T>
nb::bytes bytes_of(const std::vector<T>& items) {
    return nb::bytes{items.data(), items.size() * sizeof(T)};
}

template <class T>
nb::object read_packed_column(const View& view, const Var<T>& var, const std::vector<Id>& ids) {
    nb::object bytes = checked(PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(ids.size() * sizeof(T))));
    char* out = PyBytes_AS_STRING(bytes.ptr());
    for (const Id id : ids) {
        const T value = view.at(id, var);
        std::memcpy(out, &value, sizeof(T));
        out += sizeof(T);
    }
    return bytes;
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
        const Var<T> typed{var->any.name()};
        Draft& draft = next.draft();
        for (std::size_t i = 0; i < count; ++i)
            draft.set(unpacked<Id>(ids.data(), i), typed, unpacked<T>(cells.data(), i));
    };
    if (!PyList_Check(values.ptr()) && with_packed_type(var->any.type(), write)) return;
    for (std::size_t i = 0; i < count; ++i) var->set(next, unpacked<Id>(ids.data(), i), values[i]);
}

/// A variable's past, with a row for each change.
struct ChangeColumns {
    Packer values;
    std::vector<Turn> turns = {};
    std::vector<Id> ids = {};
    std::vector<Id> responsible = {};
    std::vector<std::uint8_t> erased = {};
    std::vector<std::uint8_t> pruned = {};
    std::vector<std::uint32_t> causes = {};  ///< Places in `cause_texts`.
    std::vector<std::string> cause_texts = {};
    std::map<std::string, std::uint32_t> cause_places = {};

    void add(const AnyChange& change) {
        values.add(change.after);
        turns.push_back(change.turn);
        ids.push_back(change.id);
        responsible.push_back(change.by);
        erased.push_back(change.after ? 0 : 1);
        pruned.push_back(change.pruned ? 1 : 0);
        const auto [place, fresh] =
            cause_places.try_emplace(change.cause, static_cast<std::uint32_t>(cause_texts.size()));
        if (fresh) cause_texts.push_back(change.cause);
        causes.push_back(place->second);
    }
};

nb::object history_columns(const ViewObject& self, const VarObject& var) {
    static constinit Imported to_arrays{"yore._arrays", "history_to_numpy"};
    ChangeColumns past{Packer{var->converter}};
    self.read_at_length(
        [&](const View& world) { each_change(world, var->any, [&](const AnyChange& change) { past.add(change); }); });
    nb::list texts;
    for (const auto& text : past.cause_texts) texts.append(to_python(text));
    return call(*to_arrays, bytes_of(past.turns), bytes_of(past.ids), past.values.take(), bytes_of(past.erased),
                bytes_of(past.causes), texts, bytes_of(past.responsible), bytes_of(past.pruned),
                packed_tag(var->any.type()), var->converter.annotation());
}

}  // namespace

void bind_columns() {
    bound_class<QueryObject>().def("columns", read_columns);
    bound_class<DraftObject>().def("set_column", write_column, "ids"_a, "var"_a, "values"_a.none());
    bound_class<ViewObject>().def("history_columns", history_columns, "var"_a);
}

}  // namespace yore::python

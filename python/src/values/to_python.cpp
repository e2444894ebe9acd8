#include "values/converter.hpp"
#include "values/grid.hpp"

namespace yore::python {
namespace {

nb::object number_to_python(AnyNumber number) {
    return std::visit([](auto held) { return nb::cast(held); }, number);
}

}  // namespace

nb::object Converter::to_python(const Value& value) const {
    if (!value) return nb::none();
    using enum TypeKind;
    switch (type_.kind()) {
        case boolean: return nb::bool_{*value.as<bool>()};
        case character: return checked(PyUnicode_FromOrdinal(static_cast<unsigned char>(*value.as<char>())));
        case id: return python::to_python(*value.as<Id>());
        case tag: return nb::borrow(*tag_value);
        case string:
        case enumeration:
        case bitset: return text_to_python(value);
        case record: return record_to_python(value);
        case optional: {
            const auto held = parts_of(value);
            return held.empty() ? nb::none() : part(0).to_python(held[0]);
        }
        case variant: return part(alternative_of(value)).to_python(parts_of(value).at(0));
        case multimap:
        case hash_multimap:
        case map:
        case hash_map: return map_to_python(value);
        case grid: return nb::cast(GridObject{value, this});
        case duration: return number_to_python(number_of(value));
        case unsavable: throw TypeMismatch{"only C++ can read a value of " + type_.tag()};
        default: return type_.kind() < id ? number_to_python(number_of(value)) : parts_to_python(value);
    }
}

nb::object Converter::text_to_python(const Value& value) const {
    static constinit Imported member_named{"yore._types", "member_named"};
    const std::string text = text_of(value);
    if (class_.ptr() == reinterpret_cast<PyObject*>(&PyBytes_Type)) return nb::bytes{text.data(), text.size()};
    nb::object spelled = python::to_python(text);
    if (class_.ptr() == reinterpret_cast<PyObject*>(&PyUnicode_Type)) return spelled;
    PyObject* member = PyDict_GetItem(nb::getattr(shape_, "members").ptr(), spelled.ptr());
    return member != nullptr ? nb::borrow(member) : call(*member_named, class_, spelled);
}

nb::object Converter::parts_to_python(const Value& value) const {
    const std::vector<Value> parts = parts_of(value);
    const bool are_elements = type_.kind() >= TypeKind::list;
    nb::object items = is_tuple_ && type_.kind() == TypeKind::record
                           ? blank_tuple(class_, parts.size())
                           : checked(PyTuple_New(static_cast<Py_ssize_t>(parts.size())));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        // Only the items of a class with `serialize` tell their types.
        const Converter& item =
            type_.kind() == TypeKind::object ? of(AnyType::of(parts[i])) : part(are_elements ? 0 : i);
        PyTuple_SET_ITEM(items.ptr(), static_cast<Py_ssize_t>(i), item.to_python(parts[i]).release().ptr());
    }
    return is_tuple_ ? items : call(class_, items);
}

nb::object Converter::record_to_python(const Value& value) const {
    if (is_tuple_) return parts_to_python(value);
    const std::vector<Value> members = parts_of(value);
    if (class_.is(*record_class)) {
        const nb::dict named;
        for (std::size_t i = 0; i < members.size(); ++i) named[names_[i]] = part(i).to_python(members[i]);
        return call(class_, python::to_python(type_.name()), named);
    }
    // As `pickle` does, this calls neither `__init__` nor `__post_init__`.
    auto* type = reinterpret_cast<PyTypeObject*>(class_.ptr());
    nb::object made = checked(PyBaseObject_Type.tp_new(type, nb::tuple{}.ptr(), nullptr));
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (PyObject_GenericSetAttr(made.ptr(), names_[i].ptr(), part(i).to_python(members[i]).ptr()) != 0)
            nb::raise_python_error();
    }
    return made;
}

nb::object Converter::map_to_python(const Value& value) const {
    const std::vector<Value> parts = parts_of(value);
    nb::list pairs;
    for (std::size_t i = 0; i < parts.size(); i += 2)
        pairs.append(nb::make_tuple(part(0).to_python(parts[i]), part(1).to_python(parts[i + 1])));
    return call(class_, pairs);
}

}  // namespace yore::python

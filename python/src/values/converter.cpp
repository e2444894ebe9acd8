// Makes converters, from a type and the shape that Python worked out from an annotation.

#include "values/converter.hpp"

#include <yore/content/prefabs.hpp>

#include <map>

namespace yore::python {
namespace {

nb::handle builtin(PyTypeObject& type) { return reinterpret_cast<PyObject*>(&type); }

/// The class of what a read gives, where no annotation names one.
nb::handle usual_class(AnyType type) {
    static constinit Imported list_class{"yore._read_only", "ReadOnlyList"};
    static constinit Imported set_class{"yore._read_only", "ReadOnlySet"};
    static constinit Imported dict_class{"yore._read_only", "ReadOnlyDict"};
    using enum TypeKind;
    switch (type.kind()) {
        case boolean: return builtin(PyBool_Type);
        case f32:
        case f64: return builtin(PyFloat_Type);
        case id: return builtin(*id_type);
        case tag: return *tag_class;
        case character:
        case string:
        case enumeration:
        case bitset: return builtin(PyUnicode_Type);
        case record:
            if (type.is_point()) return type.length() == 2 ? *int2_class : *int3_class;
            return type.is_location() ? *location_class : *record_class;
        case pair:
        case tuple:
        case array:
        case object: return builtin(PyTuple_Type);
        case set:
        case hash_set: return *set_class;
        case map:
        case hash_map: return *dict_class;
        case optional:
        case variant:
        case grid:
        case duration:
        case unsavable: return {};
        default: return type.kind() < id ? builtin(PyLong_Type) : *list_class;
    }
}

/// The library's own types where there are any, since its index, `Movement` and prefabs know those.
AnyType type_spelled(std::string_view structure) {
    const AnyType parsed = AnyType::parse(structure);
    for (const AnyType own : {AnyType::of<Int2>(), AnyType::of<Int3>(), AnyType::of<Location>(), AnyType::of<Body>(),
                              AnyType::of<std::vector<Fields>>()}) {
        if (parsed == own) return own;
    }
    return parsed;
}

}  // namespace

/// Python code may run while it works, so nothing that it makes is shared until all is whole.
class Converter::Builder {
public:
    /// By the shape, or else by the type's key.
    static std::map<const void*, const Converter*>& known() {
        static auto& all = *new std::map<const void*, const Converter*>;
        return all;
    }

    static const Converter& build(const void* key, AnyType type, nb::handle shape) {
        Builder builder;
        const Converter& root = builder.make(type, shape);
        for (const auto& [place, converter] : builder.made_) set_defaults(*converter);
        return *known().try_emplace(key, &root).first->second;
    }

private:
    const Converter& make(AnyType type, nb::handle shape) {
        const auto [place, fresh] = made_.try_emplace({type.key(), shape.ptr()});
        if (!fresh) return *place->second;
        Converter& converter = *(place->second = new Converter{type});
        converter.shape_ = shape.inc_ref();
        const nb::object named = shape ? nb::getattr(shape, "cls") : nb::none();
        converter.class_ = named.is_none() ? usual_class(type) : named.inc_ref();
        converter.is_place_ = type.is_point() || type.is_location();
        converter.is_tuple_ =
            converter.class_ &&
            PyType_IsSubtype(reinterpret_cast<PyTypeObject*>(converter.class_.ptr()), &PyTuple_Type) != 0;
        const auto shapes = shape ? nb::list{shape.attr("parts")} : nb::list{};
        for (std::size_t index = 0; const auto& [name, part] : type.parts()) {
            converter.parts_.push_back(&make(part, index < shapes.size() ? nb::handle{shapes[index]} : nb::handle{}));
            PyObject* interned = python::to_python(name).release().ptr();
            PyUnicode_InternInPlace(&interned);
            converter.names_.emplace_back(interned);
            ++index;
        }
        return converter;
    }

    /// So that a save from before a dataclass gained a field loads with that field's default.
    static void set_defaults(const Converter& converter) {
        if (!converter.shape_) return;
        for (const auto [key, start] : nb::dict{converter.shape_.attr("defaults")}) {
            const auto member = nb::cast<std::size_t>(key);
            const auto what = "the default of " + converter.type_.name() + '.' + text_from(converter.names_[member]);
            converter.type_.set_default(member, converter.part(member).from_python(start, what));
        }
    }

    std::map<std::pair<const void*, PyObject*>, Converter*> made_;
};

const Converter& Converter::of(nb::handle annotation) {
    static constinit Imported shape_of{"yore._types", "shape_of"};
    const nb::object shape = call(*shape_of, annotation);
    if (const auto found = Builder::known().find(shape.ptr()); found != Builder::known().end()) return *found->second;
    return Builder::build(shape.ptr(), type_spelled(text_from(shape.attr("text"))), shape);
}

const Converter& Converter::of(AnyType type) {
    if (const auto found = Builder::known().find(type.key()); found != Builder::known().end()) return *found->second;
    return Builder::build(type.key(), type, {});
}

nb::object Converter::annotation() const {
    static constinit Imported annotation_for{"yore._types", "annotation_for"};
    return shape_ ? nb::getattr(shape_, "annotation") : call(*annotation_for, python::to_python(type_.structure()));
}

}  // namespace yore::python

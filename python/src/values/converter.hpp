#pragma once

#include "values/places.hpp"

#include <yore/tools/values.hpp>

namespace yore::python {

/// Turns the values of one type into Python objects and back. Like its type, it lasts as long as the process.
/// Both directions may run Python code.
class Converter {
public:
    /// For an annotation such as `list[Stats]`. Throws `TypeMismatch` for one that no variable can hold.
    [[nodiscard]] static const Converter& of(nb::handle annotation);
    /// For a type that Python has no class for, as in another game's save: a struct is then a `yore.Record`.
    [[nodiscard]] static const Converter& of(AnyType type);

    /// `None` for an empty value. What it gives shares nothing with the world, and refuses to be changed.
    [[nodiscard]] nb::object to_python(const Value& value) const;
    /// Throws `TypeMismatch` for what the type cannot hold.
    [[nodiscard]] Value from_python(nb::handle given) const;
    /// The same, with `what` at the start of the message.
    [[nodiscard]] Value from_python(nb::handle object, std::string_view what) const;

    [[nodiscard]] AnyType type() const { return type_; }
    /// What `of` would make this from.
    [[nodiscard]] nb::object annotation() const;
    /// In the order of `AnyType::parts`.
    [[nodiscard]] const Converter& part(std::size_t index) const {
        return *parts_[type_.kind() == TypeKind::array ? 0 : index];
    }

private:
    class Builder;

    explicit Converter(AnyType type) : type_{type} {}

    [[nodiscard]] nb::object parts_to_python(const Value& value) const;
    [[nodiscard]] nb::object record_to_python(const Value& value) const;
    [[nodiscard]] nb::object map_to_python(const Value& value) const;
    [[nodiscard]] nb::object text_to_python(const Value& value) const;

    [[nodiscard]] Value number_from(nb::handle object) const;
    [[nodiscard]] Value text_value_from(nb::handle object) const;
    [[nodiscard]] Value record_from(nb::handle object) const;
    [[nodiscard]] Value variant_from(nb::handle object) const;
    [[nodiscard]] Value map_from(nb::handle object) const;
    [[nodiscard]] Value items_from(nb::handle items) const;
    [[noreturn]] void refuse(nb::handle object) const;

    AnyType type_;
    nb::handle shape_;  ///< A `yore._types.Shape`, unless it was made from a type.
    nb::handle class_;  ///< Of what a read gives. Null where that depends on the value.
    std::vector<const Converter*> parts_;
    std::vector<nb::handle> names_;  ///< Of a struct's members.
    bool is_place_ = false;
    bool is_tuple_ = false;  ///< Whether `class_` derives from `tuple`.
};

inline constinit Imported record_class{"yore._records", "Record"};
inline constinit Imported tag_class{"yore._records", "Tag"};
inline constinit Imported tag_value{"yore._records", "TAG"};

}  // namespace yore::python

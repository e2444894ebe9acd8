#pragma once

#include "interpreter/fast_calls.hpp"
#include "values/converter.hpp"
#include "world/views.hpp"

#include <yore/tools/any_var.hpp>

namespace yore::python {

/// A variable, and the way to its values from Python. Like its variable, it lasts as long as the process.
/// The usual types override the virtual calls, to go through `Var<T>`.
class VarAccess {
public:
    /// The one of that name and converter.
    [[nodiscard]] static const VarAccess& of(std::string_view name, const Converter& converter);
    /// For a variable that a world has: the newest equal `Var` that Python has made, or else one with no classes.
    [[nodiscard]] static const VarAccess& of(AnyVar var);
    /// The variable that `Ent(name=value)` means.
    [[nodiscard]] static const VarAccess& for_keyword(nb::handle name, nb::handle value);

    VarAccess(AnyVar var, const Converter& values) : any{var}, converter{values} {}
    VarAccess(const VarAccess&) = delete;
    VarAccess& operator=(const VarAccess&) = delete;
    virtual ~VarAccess() = default;

    /// Throws a `TypeMismatch` that names the variable.
    [[nodiscard]] Value value_from(nb::handle object) const;

    /// Null, and not `None`, if the entity has no such value.
    [[nodiscard]] virtual nb::object get(const View& view, Id id) const;
    [[nodiscard]] virtual bool has(const View& view, Id id) const;
    virtual void set(const DraftObject& next, Id id, nb::handle value) const;
    [[nodiscard]] virtual std::vector<Id> where(const ViewObject& view, nb::handle value) const;

    const AnyVar any;
    const Converter& converter;
};

/// `yore.Var`.
struct VarObject {
    const VarAccess* access;

    const VarAccess* operator->() const { return access; }
};

inline constinit PyTypeObject* var_type = nullptr;

/// Throws `TypeError` for what is no `Var`.
[[nodiscard]] inline const VarAccess& var_from(nb::handle object) {
    if (!Py_IS_TYPE(object.ptr(), var_type)) refuse_argument("a yore.Var", object);
    return *instance<VarObject>(object).access;
}

/// The quickest kind for that variable.
[[nodiscard]] const VarAccess* new_var_access(AnyVar var, const Converter& converter);

/// The converter for a value that a world holds under that name, as `VarAccess::of` would choose it.
[[nodiscard]] const Converter& converter_for(std::string_view name, AnyType type);

}  // namespace yore::python

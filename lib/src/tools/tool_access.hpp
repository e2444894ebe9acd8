#pragma once

#include "world/access.hpp"

#include <yore/tools/any_var.hpp>

namespace yore::detail {

/// Between the public handles and what they stand for.
struct ToolAccess {
    static AnyType wrap(const Type& type) { return AnyType{type}; }
    static AnyVar wrap(const Variable& variable) { return AnyVar{variable}; }
    static const Type& type(AnyType type) { return *type.type_; }

    /// The variable under which a world holds `var`. That is another one if `var` has no C++ type and the world has an
    /// equal type for it, so that no column is converted back and forth.
    static const Variable& variable(const State& state, AnyVar var);
    static const Variable& variable(const Ent& ent, AnyVar var);

    /// Null if the world has none.
    static const Column* column(const State& state, AnyVar var) { return state.column(variable(state, var)); }
};

struct Access::ForTools {
    static const State* state(const Ent& ent) { return ent.world_.get(); }
    static const Overlay* overlay(const Ent& ent) { return ent.overlay_.get(); }
    static const void* cell(const Ent& ent, const Variable& variable) { return ent.cell(variable); }
    static auto all_changes(const Ent& ent, const Variable& variable) { return ent.all_changes(variable); }

    static void require_alive(const Draft& draft, Id id) { draft.require_alive(id); }
    static const Ref<StepLink>& link(const Draft& draft) { return draft.link_; }
};

/// Throws `TypeMismatch` if there is no value.
[[nodiscard]] const Type& type_in(const Value& value);

/// Whether `value` is there, and has a type that equals `type`.
[[nodiscard]] bool has_type(const Value& value, const Type& type);

/// Throws `TypeMismatch`: `what` must be of that type, and `value` is not.
[[noreturn]] void refuse_value(std::string_view what, const Type& type, const Value& value);

}  // namespace yore::detail

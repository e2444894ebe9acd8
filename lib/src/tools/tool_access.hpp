#pragma once

#include "world/access.hpp"

#include <yore/tools/any_var.hpp>

namespace yore::detail {

/// Between the public handles and what they stand for.
struct ToolAccess {
    static AnyType wrap(const Type& type) { return AnyType{type}; }
    static AnyVar wrap(const Variable& variable) { return AnyVar{variable}; }
    static const Type& type(AnyType type) { return *type.type_; }

    static const Variable& variable(AnyVar var) { return *var.variable_; }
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

    static auto newest_change(const Ent& ent, const Variable& variable) {
        return HistoryCursor{ent.newest(variable).get(), ent.column(variable).get(), ent.id_};
    }
    [[noreturn]] static void refuse_missing(const Ent& ent, const Variable& variable) { ent.refuse_missing(variable); }
    static void refuse_other_numbers(const Ent& ent, const Variable& variable) { ent.refuse_other_numbers(variable); }

    static const void* default_cell(const View& world, Id id, const Variable& variable) {
        return world.default_cell(id, variable);
    }
    static void refuse_other_numbers(const View& world, Id id, const Variable& variable) {
        world.refuse_other_numbers(id, variable);
    }
    static auto only(const View& world, const Variable& variable) { return world.only(variable); }

    static Declaration& entry(Schema& schema, const Variable& variable) { return schema.entry(variable); }
    static Declaration& ruled(Schema& schema, const Variable& variable) { return schema.ruled(variable); }
    static void need(Schema& schema, const Variable& kind, const Variable& needed) { schema.need(kind, needed); }
    static void add_transient(Schema& schema, const Variable& variable) { schema.add_transient(variable); }
    static void add_index(Schema& schema, const Variable& variable, Indexing indexing) {
        schema.add_index(variable, indexing);
    }

    static void require_alive(const Draft& draft, Id id) { draft.require_alive(id); }
    static const Ref<DraftToken>& token(Draft& draft) {
        StepLink& step = *draft.step_;
        if (!step.token) step.token = Ref{new DraftToken{{}, {}, step.draft}};
        return step.token;
    }
};

/// Throws `TypeMismatch` if there is no value.
[[nodiscard]] const Type& type_in(const Value& value);

/// Whether `value` is there, and has a type that equals `type`.
[[nodiscard]] bool has_type(const Value& value, const Type& type);

/// Throws `TypeMismatch`: `what` must be of that type, and `value` is not.
[[noreturn]] void refuse_value(std::string_view what, const Type& type, const Value& value);

/// `given` in the very type of that part of `whole`. Throws `TypeMismatch` unless it has an equal type.
[[nodiscard]] Value as_part(const Type& whole, std::size_t index, const Value& given);

/// `value` in the very type of the variable. Throws unless it has an equal type, and the variable may be written.
[[nodiscard]] Value to_write(const Variable& variable, const Value& value);

}  // namespace yore::detail

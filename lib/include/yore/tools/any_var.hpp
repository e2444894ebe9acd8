#pragma once

#include <yore/tools/any_type.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/world.hpp>

#include <functional>

namespace yore {

/// A variable of any type. It is the same variable as a `Var<T>` of that name and tag, and each call does what the
/// call of that name on a `View`, a `Draft` or an `Ent` does. An empty `Value` stands for absence.
class AnyVar {
public:
    YORE_API AnyVar(std::string_view name, AnyType type);
    template <class T>
    AnyVar(const Var<T>& var) : variable_{&var.variable()} {}

    /// A tag on each living entity, whose changes are the spawns and the destructions. It cannot be written.
    [[nodiscard]] static YORE_API AnyVar alive();

    [[nodiscard]] const std::string& name() const { return variable_->name; }
    [[nodiscard]] YORE_API AnyType type() const;
    /// For messages: `"health" (i32)`, safe for a terminal.
    [[nodiscard]] YORE_API std::string label() const;
    /// Whether each step begins by erasing it, as it does events.
    [[nodiscard]] bool is_per_turn() const { return variable_->per_turn; }

    [[nodiscard]] YORE_API Value get(const View& world, Id id) const;
    [[nodiscard]] YORE_API Value get(const Ent& ent) const;
    [[nodiscard]] YORE_API Value at(const View& world, Id id) const;
    [[nodiscard]] YORE_API Value at(const Ent& ent) const;
    [[nodiscard]] YORE_API Value get_or(const View& world, Id id, const Value& otherwise) const;
    [[nodiscard]] YORE_API Value get_or(const Ent& ent, const Value& otherwise) const;
    [[nodiscard]] YORE_API Value get_or_default(const View& world, Id id) const;
    [[nodiscard]] YORE_API Value previous(const Ent& ent) const;
    [[nodiscard]] YORE_API std::optional<Id> only(const View& world) const;
    [[nodiscard]] YORE_API Value get_as_of(const View& world, Id id, Turn turn) const;
    /// Visits the present values in id order, `global` first, as they are when it is called.
    /// It skips those that were pruned; see `VarFacts::known_from`.
    YORE_API void each(const View& world, const std::function<void(Id, const Value&)>& visit) const;

    /// This and `extend` throw `TypeMismatch` unless there is a value, and its type equals the variable's.
    YORE_API void set(Draft& next, Id id, const Value& value) const;
    YORE_API void erase(Draft& next, Id id) const;

    [[nodiscard]] YORE_API Ent extend(Ent ent, const Value& value) const;
    [[nodiscard]] YORE_API Ent without(Ent ent) const;

    /// `keep`, with `other` for this variable.
    [[nodiscard]] YORE_API Keep except(const Keep& keep, const Keep& other) const;

    /// What the schema does with it when a target is destroyed; nothing if it is no link. A save's own links are in the
    /// schema of a world that was loaded with none.
    [[nodiscard]] YORE_API std::optional<OnDestroy> on_destroy(const Schema& schema) const;
    /// These throw `Error` for a type that cannot be a link.
    YORE_API void link(Schema& schema, OnDestroy on_destroy) const;
    [[nodiscard]] YORE_API std::vector<Id> linked_to(const View& world, Id target) const;
    [[nodiscard]] YORE_API std::vector<Id> descendants(const View& world, Id root) const;
    [[nodiscard]] YORE_API std::vector<Id> ancestors(const View& world, Id id) const;

    /// Whether the names and the types are equal.
    friend bool operator==(AnyVar a, AnyVar b) { return a.equals(b); }

private:
    friend struct detail::ToolAccess;

    explicit AnyVar(const detail::Variable& variable) : variable_{&variable} {}
    [[nodiscard]] YORE_API bool equals(AnyVar other) const;

    const detail::Variable* variable_;
};

/// Those of which the world holds a value or a past, in order of name and then tag.
[[nodiscard]] YORE_API std::vector<AnyVar> variables_of(const View& world);

/// The links of the world's schema, in that order, whether or not it holds any value of them.
[[nodiscard]] YORE_API std::vector<AnyVar> links_of(const View& world);

}  // namespace yore

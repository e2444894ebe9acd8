#include "storage/codec/codec.hpp"
#include "tools/tool_access.hpp"

#include <yore/tools/any_schema.hpp>

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

/// Calls `use` with the variable as a `Var<T>`, and is true, if it holds numbers, strings or points.
template <class Use>
bool with_ordered_var(AnyVar var, Use use) {
    const auto as = [&]<class T>(const T&) {
        const bool is_it = &ToolAccess::type(var.type()) == &type_of<T>();
        if (is_it) use(Var<T>{var.name()});
        return is_it;
    };
    const Kind kind = var.type().kind();
    const auto as_number = [&]<class T>(T zero) {
        if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) return as(zero);
        return false;
    };
    return kind <= Kind::id ? with_scalar(kind, as_number) : as(std::string{}) || as(Int2{}) || as(Int3{});
}

Indexing indexing_for(const Type& type) {
    if (&type == &type_of<Int2>()) return indexing_of<Int2>;
    if (&type == &type_of<Int3>()) return indexing_of<Int3>;
    if (&type == &type_of<Location>()) return indexing_of<Location>;
    if (&type == &type_of<std::string>()) return indexing_of<std::string>;
    if (type.is_scalar()) return with_scalar(type.kind, []<class T>(T) { return indexing_of<T>; });
    return {.type = &type};
}

}  // namespace
}  // namespace detail

using detail::ToolAccess;
using SchemaAccess = detail::Access::ForTools;

AnySchema& AnySchema::declare(AnyVar var) {
    SchemaAccess::entry(*schema_, ToolAccess::variable(var));
    return *this;
}

AnySchema& AnySchema::transient(AnyVar var) {
    SchemaAccess::add_transient(*schema_, ToolAccess::variable(var));
    return *this;
}

AnySchema& AnySchema::keep(AnyVar var, const Keep& keep) {
    schema_->keep(ToolAccess::variable(var), keep.rule());
    return *this;
}

AnySchema& AnySchema::index(AnyVar var) {
    if (!var.type().is_savable()) throw TypeMismatch{var.label() + " cannot be saved, so only C++ can index it"};
    SchemaAccess::add_index(*schema_, ToolAccess::variable(var), detail::indexing_for(ToolAccess::type(var.type())));
    return *this;
}

AnySchema& AnySchema::default_value(AnyVar var, const Value& value) {
    const detail::Variable& variable = ToolAccess::variable(var);
    Value held = detail::to_write(variable, value);
    SchemaAccess::entry(*schema_, variable).default_value = std::move(held);
    return *this;
}

AnySchema& AnySchema::range(AnyVar var, const Value& low, const Value& high) {
    const auto add = [&]<class T>(const Var<T>& typed) {
        const auto bound = [&](const Value& value) {
            return *detail::to_write(typed.variable(), value).template as<T>();
        };
        schema_->range(typed, bound(low), bound(high));
    };
    if (!detail::with_ordered_var(var, add))
        throw TypeMismatch{"range() takes a number, a string or a point, which " + var.label() +
                           " is not; use check()"};
    return *this;
}

AnySchema& AnySchema::check(AnyVar var, std::string must_be, std::function<bool(const Value&)> passes) {
    const detail::Variable& variable = ToolAccess::variable(var);
    auto test = [type = variable.type, passes = std::move(passes)](const void* cell) { return passes({*type, cell}); };
    SchemaAccess::ruled(*schema_, variable).checks.push_back({std::move(must_be), std::move(test)});
    return *this;
}

AnySchema& AnySchema::kind(AnyVar marker, const std::vector<AnyVar>& needs) {
    declare(marker);
    for (const AnyVar needed : needs)
        SchemaAccess::need(*schema_, ToolAccess::variable(marker), ToolAccess::variable(needed));
    return *this;
}

AnySchema& AnySchema::merge(AnyVar var, Policy policy) {
    const auto refuse = [&] {
        throw TypeMismatch{fmt::format("that policy cannot merge {}; give a function of (base, a, b)", var.label())};
    };
    const auto add = [&]<class T>(const Var<T>& typed) {
        if (policy == Policy::min) {
            schema_->merge(typed, policy::min);
        } else if (policy == Policy::max) {
            schema_->merge(typed, policy::max);
        } else if constexpr (std::is_same_v<T, std::string>) {
            refuse();
        } else {
            schema_->merge(typed, policy::add);
        }
    };
    if (policy == Policy::priority) {
        SchemaAccess::entry(*schema_, ToolAccess::variable(var)).priority = true;
    } else if (!detail::with_ordered_var(var, add)) {
        refuse();
    }
    return *this;
}

AnySchema& AnySchema::merge(AnyVar var, std::function<Value(const Value&, const Value&, const Value&)> settle) {
    const detail::Variable& variable = ToolAccess::variable(var);
    detail::Declaration& declared = SchemaAccess::entry(*schema_, variable);
    declared.priority = false;
    declared.merge = [&variable, settle = std::move(settle)](const void* base, const void* a, const void* b) {
        const detail::Type& type = *variable.type;
        return detail::to_write(variable, settle({type, base}, {type, a}, {type, b}));
    };
    return *this;
}

void AnyMigration::derive(const std::vector<AnyType::Part>& from, const AnyType::Part& to,
                          const std::function<Value(const std::vector<Value>&)>& convert) {
    if (from.empty()) throw Error{"derive() needs a variable to derive from"};
    std::vector<const detail::Variable*> sources;
    sources.reserve(from.size());
    for (const auto& [name, type] : from) sources.push_back(&detail::saved_variable(name, ToolAccess::type(type)));
    const detail::Variable& target = detail::saved_variable(to.name, ToolAccess::type(to.type));
    std::vector<Value> values(from.size());
    migration_->combine(sources, target, [&](std::span<const void* const> cells) {
        for (std::size_t i = 0; i < cells.size(); ++i) values[i] = {*sources[i]->type, cells[i]};
        const Value made = convert(values);
        return made || from.size() == 1 ? detail::to_write(target, made) : Value{};
    });
}

void AnyMigration::use(AnyVar var) { migration_->read_as(ToolAccess::variable(var)); }

}  // namespace yore

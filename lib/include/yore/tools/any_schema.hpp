#pragma once

#include <yore/save/migration.hpp>
#include <yore/tools/any_var.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// Adds to a `Schema` what its calls of the same names add: `AnySchema{schema}.index(position).declare(health)`.
/// A value of another type than its variable's throws `TypeMismatch`.
class AnySchema {
public:
    /// One of `yore::policy`.
    enum class Policy : std::uint8_t { add, min, max, priority };

    /// The schema must outlive this.
    explicit AnySchema(Schema& schema) : schema_{&schema} {}

    YORE_API AnySchema& declare(AnyVar var);
    YORE_API AnySchema& transient(AnyVar var);
    YORE_API AnySchema& keep(AnyVar var, const Keep& keep);
    /// For any savable type.
    YORE_API AnySchema& index(AnyVar var);
    YORE_API AnySchema& default_value(AnyVar var, const Value& value);
    /// For a number, a string or a point.
    YORE_API AnySchema& range(AnyVar var, const Value& low, const Value& high);
    YORE_API AnySchema& check(AnyVar var, std::string must_be, std::function<bool(const Value&)> passes);
    YORE_API AnySchema& kind(AnyVar marker, const std::vector<AnyVar>& needs);
    /// All but `priority` are for a number or a point, and `min` and `max` for a string too.
    YORE_API AnySchema& merge(AnyVar var, Policy policy);
    /// `settle` gets `(base, a, b)`. Where there was no value and no default, `base` is empty.
    YORE_API AnySchema& merge(AnyVar var, std::function<Value(const Value&, const Value&, const Value&)> settle);

private:
    Schema* schema_;
};

/// The calls of a `Migration` that take types.
class AnyMigration {
public:
    /// The migration must outlive this.
    explicit AnyMigration(Migration& migration) : migration_{&migration} {}

    /// Makes the variable `to` from those in `from`, of which any with its name is replaced. `convert` gets a value
    /// for each. Only where there are several may one of those, or the result, be empty.
    YORE_API void derive(const std::vector<AnyType::Part>& from, const AnyType::Part& to,
                         const std::function<Value(const std::vector<Value>&)>& convert);
    YORE_API void use(AnyVar var);

private:
    Migration* migration_;
};

}  // namespace yore

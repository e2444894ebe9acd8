#pragma once

#include "types/json/json.hpp"

#include <yore/types/var.hpp>

#include <map>
#include <set>

namespace yore::detail {

struct TypedValue {
    const Variable* variable = nullptr;
    Value value;
};

/// The variable and the value that a field with no declared type stands for, by the rules of docs/content.md. They
/// depend on `json` alone, so no prefab changes how another reads. `json` is neither null nor an object with members.
[[nodiscard]] TypedValue infer_value(const std::string& name, const Json& json);

/// An array of objects or arrays as a `std::vector<Fields>`.
[[nodiscard]] Value rows_from_json(const Json& json);

/// Compares the values that one field has in different prefabs. A field inside an object is `outer.inner`.
class FieldKinds {
public:
    /// Throws `Error` if the field was another kind of value earlier, such as a number for a string.
    void check(const std::string& name, const Json& json);
    /// Warns, once for each field, if it had another type earlier, such as `int` for `double`.
    void check(const Variable& variable, const Json& json);

private:
    /// Each is a variable for the life of the process.
    static constexpr std::size_t most_fields = 10'000;

    std::map<std::string, Json> first_values_;
    std::map<std::string, std::pair<const Variable*, Json>> first_types_;
    std::set<std::string> warned_;
};

}  // namespace yore::detail

#include "reports/wording.hpp"

#include <yore/tools/facts.hpp>
#include <yore/tools/values.hpp>

#include <fmt/format.h>

namespace yore::cli {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string entity_title(Id id) { return id == global ? "global" : fmt::format("entity {}", id.number()); }

std::string labels_of(const std::vector<AnyVar>& vars) {
    std::string text;
    for (const AnyVar var : vars) text.append(text.empty() ? "" : ", ").append(var.label());
    return text;
}

std::string value_text(const Value& value, const Value& before) {
    return value && AnyType::of(value).holds_grid() ? json_of(value, before, "\n    ").str() : show(value);
}

JsonText exact_json(const std::string& text) { return json_of(Value::of(text)); }

JsonObject with_variable(JsonObject fields, AnyVar var) {
    fields.add("name", exact_json(var.name())).add("type", exact_json(var.type().tag()));
    return fields;
}

void check_spawned(const std::string& save_name, const World& world, Id id) {
    const auto next = facts_of(world).next_id.number();
    if (id.number() < next) return;
    throw Error{fmt::format("{} has no entity {}: {}", save_name, id.number(),
                            next == 1 ? "none was ever spawned" : fmt::format("they run from 1 to {}", next - 1))};
}

}  // namespace yore::cli

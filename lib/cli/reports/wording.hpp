#pragma once

// The pieces that several reports are made of.

#include <yore/tools/any_var.hpp>
#include <yore/types/json_text.hpp>

namespace yore::cli {

/// For the long list that a report ends with.
inline constexpr JsonLayout one_per_line{.before_first = "\n  ", .after_comma = "\n  "};
/// The same, but the first item stays on the line of the bracket.
inline constexpr JsonLayout hanging_lines{.after_comma = "\n  "};

/// Such as "1 turn" or "2 turns".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// "entity 12", or "global" as `--id` takes it.
[[nodiscard]] std::string entity_title(Id id);

/// With commas between them.
[[nodiscard]] std::string labels_of(const std::vector<AnyVar>& vars);

/// For a person. A grid is shown by its cells, or by those that differ from `before`.
[[nodiscard]] std::string value_text(const Value& value, const Value& before = {});

/// Text from a save as an export has it, which loses no byte.
[[nodiscard]] JsonText exact_json(const std::string& text);

/// `fields`, and then `"name"` and `"type"`.
[[nodiscard]] JsonObject with_variable(JsonObject fields, AnyVar var);

/// Throws `Error` unless that entity has been spawned in the world, which is from the save of that name.
void check_spawned(const std::string& save_name, const World& world, Id id);

}  // namespace yore::cli

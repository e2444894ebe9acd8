#pragma once

// The pieces that several reports are made of.

#include <yore/types/id.hpp>
#include <yore/types/value.hpp>

namespace yore::cli {

/// Such as "1 turn" or "2 turns".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// "entity 12", or "global" as `--id` takes it.
[[nodiscard]] std::string entity_title(Id id);

/// For a person. A grid is shown by its cells, or by those that differ from `before`.
[[nodiscard]] std::string value_text(const Value& value, const Value& before = {});

/// The fields `"name": ..., "type": ...`
[[nodiscard]] std::string variable_json(std::string_view name, std::string_view tag);

}  // namespace yore::cli

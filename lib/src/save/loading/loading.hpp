#pragma once

#include "save/payload/payload.hpp"

namespace yore::detail {

/// What a save holds, in this program's types where it has them. With a schema, the game and the version are
/// checked, and an older save is migrated. Throws `UnreadableSave`, which starts with `name`.
[[nodiscard]] Line load_line(const SaveContents& contents, std::string_view name, const Schema* schema);

/// The same with every variable in the type that the save describes, as a tool for any game needs it.
[[nodiscard]] Line load_line_as_saved(const SaveContents& contents, std::string_view name);

/// The type that the schema or the program gives a saved variable, or else the saved one.
[[nodiscard]] const Type& type_for(std::string_view name, const Type& saved, const Schema* schema);

/// Takes a line, loaded as saved, through the schema's migrations and into the program's types.
void migrate(Line& line, int saved_version, const Schema& schema);

}  // namespace yore::detail

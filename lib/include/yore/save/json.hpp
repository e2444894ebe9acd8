#pragma once

#include <yore/save/save.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// All that `save` would write, as JSON that people can read and edit; see docs/json.md. Throws `SaveFailed`.
YORE_API void save_json(const World& world, const std::filesystem::path& path, const SaveOptions& options = {});
YORE_API void save_json(const World& world, std::ostream& out, const SaveOptions& options = {});

/// What `save_json` or `yore export` wrote, or a person did. Throws `Error` with the line and the cause.
[[nodiscard]] YORE_API World load_json(const std::filesystem::path& path);
[[nodiscard]] YORE_API World load_json(std::istream& in);

/// The same for this game, migrated as by `load`. The schema gives its type to a variable that the file gives none,
/// and its name and version to a file that leaves them out.
[[nodiscard]] YORE_API World load_json(const std::filesystem::path& path, const Schema& schema);
[[nodiscard]] YORE_API World load_json(std::istream& in, const Schema& schema);

}  // namespace yore

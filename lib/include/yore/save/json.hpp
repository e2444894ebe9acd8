#pragma once

#include <yore/save/save.hpp>

namespace yore {

/// All that `save` would write, as JSON that people can read and edit; see docs/json.md. Throws `SaveFailed`.
void save_json(const World& world, const std::filesystem::path& path, const SaveOptions& options = {});
void save_json(const World& world, std::ostream& out, const SaveOptions& options = {});

/// What `save_json` or `yore export` wrote, or a person did. Throws `Error` with the line and the cause.
[[nodiscard]] World load_json(const std::filesystem::path& path);
[[nodiscard]] World load_json(std::istream& in);

/// The same for this game, migrated as by `load`. The schema gives its type to a variable that the file gives none,
/// and its name and version to a file that leaves them out.
[[nodiscard]] World load_json(const std::filesystem::path& path, const Schema& schema);
[[nodiscard]] World load_json(std::istream& in, const Schema& schema);

}  // namespace yore

#pragma once

#include "types/json/json.hpp"

#include <yore/content/prefabs.hpp>

#include <deque>

namespace yore::detail {

/// The key that tells an editor which JSON Schema to check a file against.
inline constexpr std::string_view schema_key = "$schema";

/// Adds its size to `total`. Throws `Error` once that is more than one file may hold.
void count_bytes(std::size_t& total, const NamedText& file);

/// Each path in turn: a file whatever its name, or the JSON files under a folder in bytewise order of their paths.
/// Throws `Error` for one that cannot be read, and where `count_bytes` does.
[[nodiscard]] std::vector<NamedText> read_content(const std::vector<std::filesystem::path>& paths);

[[nodiscard]] std::deque<JsonFile> parse_content(std::vector<NamedText> files);

enum class ListsOf { prefabs, rows };

/// What the files have under the paths of `lists`, such as `data.items`, file by file. With no paths, their roots.
/// Throws `Error` for a list that no file has, and for a file that has none but seems meant to.
[[nodiscard]] std::vector<Json> find_lists(const std::deque<JsonFile>& files, std::span<const std::string> lists,
                                           ListsOf what);

/// `find`, or an error with the nearest of the fields that are there.
Json needed_field(const Json& object, std::string_view name, std::string_view purpose);

}  // namespace yore::detail

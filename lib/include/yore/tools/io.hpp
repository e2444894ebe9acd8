#pragma once

/// @file
/// A tool's files and arguments, with the guarantees and the messages of yore's own.

#include <yore/tools/any_type.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/text.hpp>

#include <cstdint>
#include <filesystem>
#include <iosfwd>

namespace yore {

/// All the bytes, up to `limit` or else 256 MiB. Throws `Error` with the name and the cause.
[[nodiscard]] YORE_API std::string read_file(const std::filesystem::path& path, std::optional<std::size_t> limit = {});
[[nodiscard]] YORE_API std::string read_file(std::istream& in, std::string_view name,
                                             std::optional<std::size_t> limit = {});

/// Atomic and durable, as `save` is. Throws `SaveFailed`, also for a file that an autosave holds.
YORE_API void write_file(const std::filesystem::path& path, std::string_view bytes);

/// `load_table<Row>` for any type of row. It gives one value, a list of them.
[[nodiscard]] YORE_API Value load_table(AnyType row, const std::vector<std::filesystem::path>& paths,
                                        std::string_view list = {});
/// The same from text. `name` is for messages.
[[nodiscard]] YORE_API Value parse_table(AnyType row, std::string text, std::string_view list = {},
                                         std::string name = "table");

/// The number that all of `text` spells in decimal. Throws an `Error` that names `what` unless it is in the range.
[[nodiscard]] YORE_API std::uint64_t parse_count(std::string_view what, std::string_view text, std::uint64_t low,
                                                 std::uint64_t high);

/// Such as `unknown command "shw"; did you mean "show"?`. If no name is near, it lists them, unless they are many.
[[nodiscard]] YORE_API std::string unknown_name(std::string_view what, std::string_view typed,
                                                std::span<const std::string> names);

/// The start of a user's text, short enough for a message and safe for a terminal.
[[nodiscard]] YORE_API std::string shortened(std::string_view text);

}  // namespace yore

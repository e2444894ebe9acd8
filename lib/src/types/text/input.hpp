#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace yore::detail {

/// The most that a text file may hold, unless its reader sets another limit.
inline constexpr std::size_t text_limit = std::size_t{256} << 20U;

/// All that `in` holds. Throws `Error`, naming `file`, if it fails or holds more than `limit` bytes.
[[nodiscard]] std::string read_all(std::istream& in, std::string_view file, std::size_t limit = text_limit);
[[nodiscard]] std::string read_all(const std::filesystem::path& path, std::size_t limit = text_limit);

/// `bytes` without a byte-order mark. Throws `Error` at a zero byte, as in UTF-16 or a binary file.
[[nodiscard]] std::string_view as_text(std::string_view bytes, std::string_view file);

/// "file:line: text". Lines count from 1, and 0 leaves the line out.
[[nodiscard]] std::string at_line(std::string_view file, std::size_t line, std::string_view text);
/// Throws that as an `Error`.
[[noreturn]] void fail_at(std::string_view file, std::size_t line, std::string_view cause);

}  // namespace yore::detail

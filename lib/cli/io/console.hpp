#pragma once

#include <yore/harness/progress.hpp>

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

namespace yore::cli {

/// Standard input, set to pass bytes unchanged.
[[nodiscard]] std::istream& standard_input();

/// What messages call the input at `path`, where `-` is standard input.
[[nodiscard]] std::string input_name(const std::string& path);

/// All the bytes of a text file, or of standard input for `-`. Throws `Error` with the cause.
[[nodiscard]] std::string read_input(const std::string& path, std::optional<std::size_t> limit = {});

/// Replaces a file atomically, or for `-` writes to standard output. Throws `SaveFailed`.
void write_output(const std::string& path, std::string_view bytes);

/// Where a command that writes to `output` says what it did.
[[nodiscard]] std::ostream& remarks_beside(const std::string& output);

/// Whether standard output is a terminal that shows colour, and `NO_COLOR` does not forbid it.
[[nodiscard]] bool use_colour();

/// Whether standard output is a terminal, on which binary output would be noise.
[[nodiscard]] bool output_is_terminal();

/// The parameters of the escape sequence.
enum class TextStyle { bold = 1, dim = 2, red = 31, green = 32 };

/// `text` in that style if `use_colour()`, and otherwise as it is.
[[nodiscard]] std::string styled(TextStyle style, const std::string& text);

}  // namespace yore::cli

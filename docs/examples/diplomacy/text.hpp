#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace diplomacy {

/// In lower case, with plain spaces, and none at either end.
[[nodiscard]] std::string tidy(const std::string& text);

/// A text file, with no byte-order mark, and `\n` for every kind of line end.
[[nodiscard]] std::string read_text(const std::filesystem::path& path);

using Fields = std::vector<std::string>;

/// Gives `take` the tidied fields of each row, from the columns with these headings.
void read_csv(const std::filesystem::path& path, const Fields& headings,
              const std::function<void(const Fields&)>& take);

/// Runs `action`, and puts `where` before the message of whatever it throws.
void reading(const std::string& where, const std::function<void()>& action);

}  // namespace diplomacy

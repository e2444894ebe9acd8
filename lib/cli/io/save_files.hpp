#pragma once

// The saves that commands read and write. A path of `-` is standard input or output.

#include <yore/tools/save_file.hpp>

namespace yore::cli {

/// These throw `UnreadableSave`.
[[nodiscard]] SaveFile open_save(const std::string& path);
[[nodiscard]] SaveFile::Salvage salvage_save(const std::string& path);

/// Throws `Error` if writing `output` would replace `input`, under whatever names.
void check_distinct(const std::string& input, const std::string& output);

/// Writes a plain save atomically. Returns its size.
std::size_t write_save(const SaveFile& save, const std::string& path);

}  // namespace yore::cli

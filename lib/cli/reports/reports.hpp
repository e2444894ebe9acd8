#pragma once

// What the commands on saves print to standard output. They are apart from the options, which are slow to compile.

#include <yore/tools/save_file.hpp>

namespace yore::cli {

void print_info(const SaveFile& save, bool json);

/// One entity or all, at one turn or the present.
void print_entities(SaveFile save, std::optional<Id> id, std::optional<Turn> turn, bool json);

/// Of one variable's name, or of all.
void print_history(const SaveFile& save, Id id, const std::optional<std::string>& name, bool json);

/// Returns whether they are the same, in the present and in all the past that both know.
[[nodiscard]] bool print_differences(SaveFile a, SaveFile b, bool json);

/// Returns whether it is whole. Throws `UnreadableSave` if it is no save, or one that this build cannot judge.
[[nodiscard]] bool print_check(const std::string& path, bool json);

/// Writes all that comes before the damage. Throws `Error` if that is nothing.
void recover_save(const std::string& path, const std::string& output, bool json);

}  // namespace yore::cli

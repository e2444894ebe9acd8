#pragma once

// The saves that commands read and write. A path of `-` is standard input or output.

#include "save/container/container.hpp"
#include "save/loading/line.hpp"

namespace yore::cli {

struct OpenedSave {
    std::string name;  ///< For messages.
    std::size_t bytes = 0;
    detail::SaveKind kind = detail::SaveKind::plain;
    int format = 0;
    bool torn = false;
    detail::Line line;
};

/// Throws `UnreadableSave` if the input does not even start as a save.
[[nodiscard]] std::string read_save_input(const std::string& path);

/// Any game's save, in the types that it describes. Throws `UnreadableSave`.
[[nodiscard]] OpenedSave open_save(const std::string& path);

/// Throws `Error` unless that entity has been spawned by the present turn.
void check_born(const OpenedSave& save, Id id);

/// Throws `Error` if writing `output` would replace `input`, under whatever names.
void check_distinct(const std::string& input, const std::string& output);

/// Writes a plain save atomically, once it is known to load. Returns its size.
std::size_t write_line(const detail::Line& line, const std::string& path);

/// The user's columns that hold anything, by name.
[[nodiscard]] std::vector<const detail::Column*> variables_of(const World& world);

[[nodiscard]] std::uint32_t changes_in(const detail::Column& column);

}  // namespace yore::cli

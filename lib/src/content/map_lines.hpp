#pragma once

// Which lines of a file are the rows of which map, and which are notes.

#include "content/glyphs.hpp"
#include "types/text/lines.hpp"

#include <span>

namespace yore::detail {

struct MapLine : TypedLine {
    enum class Role : std::uint8_t {
        row,
        heading,  ///< `; 7`
        title,    ///< `Title: Short walk`
        quoted,   ///< `'Short walk'`
        prose,    ///< Any other text, but only among Sokoban levels.
        remark,   ///< What is never a title, such as `Author: Ann`.
    };
    Role role = Role::row;
};
using MapLines = std::span<const MapLine>;

/// Whether no blank line lies between them.
[[nodiscard]] inline bool touches(const MapLine& upper, const MapLine& lower) {
    return upper.number + 1 == lower.number;
}

/// The lines of a `plain_text` that are not blank. One that may be a row with a wrong glyph counts as a row, so that it
/// is refused and not skipped.
[[nodiscard]] std::vector<MapLine> map_lines(std::string_view plain, const Glyphs& glyphs);

/// The rows of each map, as parts of `lines`.
[[nodiscard]] std::vector<MapLines> rows_of_maps(MapLines lines, const Glyphs& glyphs);

/// The title of each of those maps, or "".
[[nodiscard]] std::vector<std::string_view> titles_of_maps(MapLines lines, const std::vector<MapLines>& maps);

/// What follows `name` in a line of a MovingAI header.
[[nodiscard]] std::optional<std::string_view> header_field(const TypedLine& line, std::string_view name);
[[nodiscard]] bool has_moving_ai_header(MapLines lines);

}  // namespace yore::detail

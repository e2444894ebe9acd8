#include <yore/content/map.hpp>

#include "content/map_margin.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"
#include "types/text/lines.hpp"
#include "types/text/number.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <functional>

namespace yore::detail {
namespace {

class MapReader {
public:
    MapReader(std::string_view plain, std::string_view file, const Glyphs& glyphs, bool several)
        : plain_{plain}, file_{file}, glyphs_{glyphs}, several_{several} {}

    [[nodiscard]] Sketch sketch(MapLines lines) const {
        Sketch found = has_moving_ai_header(lines) ? moving_ai(lines) : drawn(lines);
        if (std::int64_t{found.width} * std::ssize(found.rows) > Tiles::most_cells) {
            fail_at(file_, lines[0].number,
                    fmt::format("the map is {} by {}, past the limit of {} cells", found.width, found.rows.size(),
                                Tiles::most_cells));
        }
        return found;
    }

private:
    [[noreturn]] void refuse_glyph(const TypedLine& line, std::string_view rest, std::size_t x,
                                   std::string_view cause) const {
        namespace utf = boost::locale::utf;
        auto end = rest.begin();
        const auto point = utf::utf_traits<char>::decode(end, rest.end());
        if (point == utf::illegal || point == utf::incomplete)
            fail_at(file_, line.number, fmt::format("cell {} is not UTF-8; save the file as UTF-8", x + 1));
        fail_at(file_, line.number,
                fmt::format("cell {} is {} (U+{:04X}), {}", x + 1, quote(rest.substr(0, end - rest.begin())), point,
                            cause));
    }

    [[nodiscard]] std::string_view advice_for(char unknown) const {
        if (glyphs_.are_sokoban() && unknown >= '0' && unknown <= '9')
            return "but run-length encoding is not supported; save the levels without it";
        return "which the legend lacks; add it there";
    }

    [[nodiscard]] Sketch drawn(MapLines lines) const {
        auto indent = lines[0].text.substr(0, lines[0].text.find_first_not_of(blanks));
        for (const auto& line : lines)
            indent = indent.substr(0, std::ranges::mismatch(indent, line.text).in1 - indent.begin());
        const auto space = glyphs_.entry(" ");
        Sketch found{.padding = space.value_or(0)};
        for (const auto& line : lines) {
            auto& row = found.rows.emplace_back();
            for (auto rest = line.text.substr(indent.size()); !rest.empty();) {
                const auto glyph = glyphs_.take(rest);
                if (!glyph) refuse_glyph(line, rest, row.size(), advice_for(rest[0]));
                row.push_back(*glyph);
            }
            found.width = std::max(found.width, static_cast<int>(row.size()));
        }
        // The spaces outside a Sokoban level's walls are no part of it.
        const auto blank_rows = space && !glyphs_.are_sokoban() ? restore_margin(found, lines, indent, plain_) : 0;
        if ((space || several_) && lines.back().number - lines[0].number + 1 != lines.size() + blank_rows) {
            fail_at(file_, std::ranges::adjacent_find(lines, std::not_fn(touches))->number + 1,
                    "a blank line inside the map may be a row of spaces, an end or nothing; remove it, draw the "
                    "row with another glyph, or start the next map with a \";\" line");
        }
        return found;
    }

    [[nodiscard]] std::size_t extent(MapLines lines, std::string_view name) const {
        for (const auto& line : lines.subspan(1, 2)) {
            const auto digits = header_field(line, name);
            if (!digits) continue;
            if (const auto count = number_between<std::size_t>(*digits, 1, SIZE_MAX)) return *count;
            fail_at(file_, line.number,
                    fmt::format("the {} must be a whole number from 1, found \"{}\"", name, excerpt(*digits)));
        }
        fail_at(file_, lines[0].number, fmt::format("this MovingAI header gives no {}", name));
    }

    [[nodiscard]] Sketch moving_ai(MapLines lines) const {
        if (lines.size() < 4 || !header_field(lines[3], "map"))
            fail_at(file_, lines[0].number, "a MovingAI header has four lines: type, height, width and map");
        const auto height = extent(lines, "height");
        const auto width = extent(lines, "width");
        if (lines.size() - 4 != height) {
            fail_at(file_, lines.back().number,
                    fmt::format("the header gives a height of {}, but there are {} rows", height, lines.size() - 4));
        }
        // A game's own legend has "@" for the player, where these maps have a wall.
        const auto wall = glyphs_.entry("#");
        const auto floor = glyphs_.entry(".");
        if (wall && !floor) fail_at(file_, 0, "a legend needs \".\" for the open cells of a MovingAI map");
        Sketch found{.width = static_cast<int>(width)};
        for (const auto& line : lines.subspan(4)) {
            auto& row = found.rows.emplace_back();
            for (auto rest = trimmed(line.text); !rest.empty(); rest.remove_prefix(1)) {
                const auto kind = std::string_view{".GS@OTW"}.find(rest[0]);
                if (kind == std::string_view::npos)
                    refuse_glyph(line, rest, row.size(), "but a MovingAI map has only . G S @ O T and W");
                const auto glyph = wall ? (kind < 3 ? floor : wall) : glyphs_.entry(rest.substr(0, 1));
                if (!glyph) refuse_glyph(line, rest, row.size(), "which the legend lacks; add it, or \".\" and \"#\"");
                row.push_back(*glyph);
            }
            if (row.size() == width) continue;
            fail_at(file_, line.number,
                    fmt::format("the header gives a width of {}, but this row has {} cells", width, row.size()));
        }
        return found;
    }

    std::string_view plain_;
    std::string_view file_;
    const Glyphs& glyphs_;
    bool several_;
};

}  // namespace

std::vector<Sketch> read_sketches(std::string_view text, std::string_view file, const std::vector<GlyphUse>& legend,
                                  bool several) {
    const Glyphs glyphs{legend, file};
    const auto plain = plain_text(as_text(text, file));
    const auto lines = map_lines(plain, glyphs);
    const auto maps = rows_of_maps(lines, glyphs);
    if (maps.empty()) fail_at(file, 0, "it has no map, only blank lines, titles or notes");
    const MapReader reader{plain, file, glyphs, several};
    std::vector<Sketch> sketches;
    for (const auto title : titles_of_maps(lines, maps)) {
        const MapLines rows = maps[sketches.size()];
        if (!several && !sketches.empty())
            fail_at(file, rows[0].number, "a second map starts here; read a collection with load_maps or parse_maps");
        sketches.emplace_back(reader.sketch(rows)).title = title;
    }
    return sketches;
}

std::string read_map_file(const std::filesystem::path& path) { return read_all(path); }

}  // namespace yore::detail

#include <yore/content/map.hpp>

#include "types/text/choice.hpp"
#include "types/text/input.hpp"
#include "types/text/lines.hpp"
#include "types/text/number.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <limits>

namespace yore::detail {
namespace {

using MapLines = std::span<const TypedLine>;

class MapReader {
public:
    MapReader(std::string_view file, const std::vector<GlyphUse>& legend, bool several)
        : file_{file}, several_{several} {
        if (legend.empty() || legend.size() > std::numeric_limits<std::uint16_t>::max())
            fail_at(file, 0, "a legend needs from 1 to 65535 glyphs");
        for (const auto& [text, spawns] : legend) {
            const auto glyph = plain_text(text);
            if (glyph.empty()) fail_at(file, 0, "the legend has an empty glyph");
            if (glyph == " " && spawns) fail_at(file, 0, "a space cannot spawn, since editors drop it; use a glyph");
            if (!entries_.emplace(glyph, static_cast<std::uint16_t>(entries_.size())).second)
                fail_at(file, 0, fmt::format("the legend has {} twice; keep one", quote(glyph)));
            auto& longest = longest_[static_cast<unsigned char>(glyph[0])];
            longest = std::max(longest, glyph.size());
        }
    }

    [[nodiscard]] bool is_title(const TypedLine& line) const {
        return trimmed(line.text).starts_with(';') && longest_[';'] == 0;
    }

    [[nodiscard]] Sketch sketch(MapLines lines) const {
        const bool headed =
            lines.size() > 1 && field(lines[0], "type") && (field(lines[1], "height") || field(lines[1], "width"));
        Sketch found = headed ? moving_ai(lines) : drawn(lines);
        if (std::int64_t{found.width} * std::ssize(found.rows) > Tiles::most_cells) {
            fail_at(file_, lines[0].number,
                    fmt::format("the map is {} by {}, past the limit of {} cells", found.width, found.rows.size(),
                                Tiles::most_cells));
        }
        return found;
    }

private:
    [[nodiscard]] std::optional<std::uint16_t> entry(std::string_view glyph) const {
        const auto found = entries_.find(glyph);
        return found != entries_.end() ? std::optional{found->second} : std::nullopt;
    }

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

    /// Takes the longest glyph from the front of `rest`.
    [[nodiscard]] std::optional<std::uint16_t> take(std::string_view& rest) const {
        for (auto size = std::min(longest_[static_cast<unsigned char>(rest[0])], rest.size()); size > 0; --size) {
            if (const auto found = entry(rest.substr(0, size))) {
                rest.remove_prefix(size);
                return found;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Sketch drawn(MapLines lines) const {
        auto indent = lines[0].text.substr(0, lines[0].text.find_first_not_of(blanks));
        for (const auto& line : lines)
            indent = indent.substr(0, std::ranges::mismatch(indent, line.text).in1 - indent.begin());
        const auto space = entry(" ");
        Sketch found{.padding = space.value_or(0)};
        for (const auto& line : lines) {
            if ((space || several_) && line.number != lines[0].number + found.rows.size()) {
                fail_at(file_, line.number - 1,
                        "a blank line inside the map may be a row of spaces, an end or nothing; remove it, draw the "
                        "row with another glyph, or start the next map with a \";\" line");
            }
            auto& row = found.rows.emplace_back();
            for (auto rest = line.text.substr(indent.size()); !rest.empty();) {
                const auto glyph = take(rest);
                if (!glyph) refuse_glyph(line, rest, row.size(), "which the legend lacks; add it there");
                row.push_back(*glyph);
            }
            found.width = std::max(found.width, static_cast<int>(row.size()));
        }
        return found;
    }

    /// What follows `name` in a line of a MovingAI header.
    [[nodiscard]] static std::optional<std::string_view> field(const TypedLine& line, std::string_view name) {
        const auto text = trimmed(line.text);
        const auto word = text.substr(0, text.find_first_of(blanks));
        if (!boost::algorithm::iequals(word, name, std::locale::classic())) return std::nullopt;
        return trimmed(text.substr(word.size()));
    }

    [[nodiscard]] std::size_t extent(MapLines lines, std::string_view name) const {
        for (const auto& line : lines.subspan(1, 2)) {
            const auto digits = field(line, name);
            if (!digits) continue;
            if (const auto count = number_between<std::size_t>(*digits, 1, SIZE_MAX)) return *count;
            fail_at(file_, line.number,
                    fmt::format("the {} must be a whole number from 1, found \"{}\"", name, excerpt(*digits)));
        }
        fail_at(file_, lines[0].number, fmt::format("this MovingAI header gives no {}", name));
    }

    [[nodiscard]] Sketch moving_ai(MapLines lines) const {
        if (lines.size() < 4 || !field(lines[3], "map"))
            fail_at(file_, lines[0].number, "a MovingAI header has four lines: type, height, width and map");
        const auto height = extent(lines, "height");
        const auto width = extent(lines, "width");
        if (lines.size() - 4 != height) {
            fail_at(file_, lines.back().number,
                    fmt::format("the header gives a height of {}, but there are {} rows", height, lines.size() - 4));
        }
        // A game's own legend has "@" for the player, where these maps have a wall.
        const auto wall = entry("#");
        const auto floor = entry(".");
        if (wall && !floor) fail_at(file_, 0, "a legend needs \".\" for the open cells of a MovingAI map");
        Sketch found{.width = static_cast<int>(width)};
        for (const auto& line : lines.subspan(4)) {
            auto& row = found.rows.emplace_back();
            for (auto rest = trimmed(line.text); !rest.empty(); rest.remove_prefix(1)) {
                const auto kind = std::string_view{".GS@OTW"}.find(rest[0]);
                if (kind == std::string_view::npos)
                    refuse_glyph(line, rest, row.size(), "but a MovingAI map has only . G S @ O T and W");
                const auto glyph = wall ? (kind < 3 ? floor : wall) : entry(rest.substr(0, 1));
                if (!glyph) refuse_glyph(line, rest, row.size(), "which the legend lacks; add it, or \".\" and \"#\"");
                row.push_back(*glyph);
            }
            if (row.size() == width) continue;
            fail_at(file_, line.number,
                    fmt::format("the header gives a width of {}, but this row has {} cells", width, row.size()));
        }
        return found;
    }

    std::string_view file_;
    bool several_;
    std::map<std::string, std::uint16_t, std::less<>> entries_;
    std::array<std::size_t, 256> longest_{};  ///< The size of the longest glyph that starts with each byte.
};

}  // namespace

std::vector<Sketch> read_sketches(std::string_view text, std::string_view file, const std::vector<GlyphUse>& legend,
                                  bool several) {
    const MapReader reader{file, legend, several};
    const auto plain = plain_text(as_text(text, file));
    const auto lines = typed_lines(plain);
    const auto is_title = [&](const TypedLine& line) { return reader.is_title(line); };
    std::vector<Sketch> sketches;
    for (auto first = std::ranges::find_if_not(lines, is_title); first != lines.end();) {
        if (!several && !sketches.empty())
            fail_at(file, first->number, "a second map starts here; read a collection with load_maps or parse_maps");
        const auto end = std::find_if(first, lines.end(), is_title);
        auto& sketch = sketches.emplace_back(reader.sketch({first, end}));
        if (first != lines.begin()) sketch.title = trimmed(trimmed(first[-1].text).substr(1));
        first = std::find_if_not(end, lines.end(), is_title);
    }
    if (sketches.empty()) fail_at(file, 0, "it has no map, only blank lines or titles");
    return sketches;
}

std::string read_map_file(const std::filesystem::path& path) { return read_all(path); }

}  // namespace yore::detail

#include "content/map_lines.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

using LineRole = MapLine::Role;

bool same_word(std::string_view a, std::string_view b) {
    return boost::algorithm::iequals(a, b, std::locale::classic());
}
bool has_any(std::string_view text, std::string_view bytes) {
    return text.find_first_of(bytes) != std::string_view::npos;
}
bool has_only(std::string_view text, std::string_view bytes) {
    return text.find_first_not_of(bytes) == std::string_view::npos;
}
bool is_row(const MapLine& line) { return line.role == LineRole::row; }

/// The key of a line such as `Date of last change: today`, or "".
std::string_view note_key(std::string_view line) {
    const auto text = trimmed(line);
    const auto colon = text.find(':');
    if (colon == std::string_view::npos) return {};
    const auto key = trimmed(text.substr(0, colon));
    const auto is_letter = [](char byte) { return std::isalpha(byte, std::locale::classic()); };
    const bool words = !key.empty() && is_letter(key[0]) && std::ranges::all_of(key, [&](char byte) {
        return is_letter(byte) || has_any(" -_", {&byte, 1});
    });
    const bool spaced = has_only(text.substr(colon + 1, 1), blanks);
    return words && (spaced || same_word(key, "title") || same_word(key, "author")) ? key : std::string_view{};
}

LineRole role_of(std::string_view text, const Glyphs& glyphs, bool sokoban) {
    if (!glyphs.any_starts_with(text[0])) {
        if (text[0] == ';') return same_word(note_key(text.substr(1)), "author") ? LineRole::remark : LineRole::heading;
        if (text.starts_with("::")) return LineRole::remark;
        if (text.size() > 2 && has_only(text.substr(0, 1), "'\"") && text.back() == text[0]) return LineRole::quoted;
    }
    if (const auto key = note_key(text); !key.empty() && !glyphs.spell(key))
        return same_word(key, "title") ? LineRole::title : LineRole::remark;
    return !sokoban || (has_only(text, sokoban_glyphs) && !has_only(text, "pPbB")) ? LineRole::row : LineRole::prose;
}

/// All from `Comment:` to `Comment-End:` is a remark, even a drawing.
void mark_comment_blocks(std::span<MapLine> lines) {
    std::optional<std::size_t> opened;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto key = is_row(lines[i]) ? std::string_view{} : note_key(lines[i].text);
        if (same_word(key, "comment")) opened = i;
        if (!opened || !(same_word(key, "comment-end") || same_word(key, "comment_end"))) continue;
        for (auto inside = *opened; inside < i; ++inside) lines[inside].role = LineRole::remark;
        opened.reset();
    }
}

/// How many rows follow each other from the first line on, with no blank line between.
std::size_t block_size(MapLines lines) {
    std::size_t size = 1;
    while (size < lines.size() && is_row(lines[size]) && touches(lines[size - 1], lines[size])) ++size;
    return size;
}

bool any_has(MapLines lines, std::string_view bytes) {
    return std::ranges::any_of(lines, [&](const MapLine& line) { return has_any(line.text, bytes); });
}

/// Lines such as `-----`, or a lone `#####`, which are drawn between notes.
void mark_rulers(std::span<MapLine> lines) {
    for (std::size_t i = 0, size = 1; i < lines.size(); i += size) {
        size = is_row(lines[i]) ? block_size(lines.subspan(i)) : 1;
        const bool alone = (i == 0 || !is_row(lines[i - 1])) && (i + 1 == lines.size() || !is_row(lines[i + 1]));
        if (!is_row(lines[i]) || any_has(lines.subspan(i, size), alone ? "@$" : "#@$")) continue;
        for (auto& line : lines.subspan(i, size)) line.role = LineRole::remark;
    }
}

bool is_run_length_row(std::string_view text) {
    static const auto allowed = std::string{sokoban_glyphs} + "0123456789|()";
    const auto counted_wall = [](char count, char glyph) { return count >= '0' && count <= '9' && glyph == '#'; };
    return has_only(text, allowed) && std::ranges::adjacent_find(text, counted_wall) != text.end();
}

void mark_mistyped_rows(std::span<MapLine> lines) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        auto& line = lines[i];
        if (line.role != LineRole::prose) continue;
        const bool under_row = i > 0 && is_row(lines[i - 1]) && touches(lines[i - 1], line);
        const bool over_row = i + 1 < lines.size() && is_row(lines[i + 1]) && touches(line, lines[i + 1]);
        const bool walled = (under_row || over_row) && std::ranges::count(line.text, '#') > 1;
        const bool inside = under_row && over_row && trimmed(line.text).starts_with('#');
        if (walled || inside || is_run_length_row(line.text)) line.role = LineRole::row;
    }
}

}  // namespace

std::optional<std::string_view> header_field(const TypedLine& line, std::string_view name) {
    const auto text = trimmed(line.text);
    const auto word = text.substr(0, text.find_first_of(blanks));
    if (!same_word(word, name)) return std::nullopt;
    return trimmed(text.substr(word.size()));
}

bool has_moving_ai_header(MapLines lines) {
    return lines.size() > 1 && header_field(lines[0], "type") &&
           (header_field(lines[1], "height") || header_field(lines[1], "width"));
}

std::vector<MapLine> map_lines(std::string_view plain, const Glyphs& glyphs) {
    std::vector<MapLine> lines;
    for (const auto& line : typed_lines(plain)) lines.push_back({line});
    bool sokoban = glyphs.are_sokoban();
    for (std::size_t i = 0; sokoban && i < lines.size(); ++i)
        sokoban = !has_moving_ai_header(MapLines{lines}.subspan(i));
    for (auto& line : lines) line.role = role_of(trimmed(line.text), glyphs, sokoban);
    mark_comment_blocks(lines);
    if (sokoban) {
        mark_mistyped_rows(lines);
        mark_rulers(lines);
    }
    return lines;
}

std::vector<MapLines> rows_of_maps(MapLines lines, const Glyphs& glyphs) {
    std::vector<MapLines> maps;
    bool had_player = false;
    for (std::size_t i = 0, size = 1; i < lines.size(); i += size) {
        size = is_row(lines[i]) ? block_size(lines.subspan(i)) : 1;
        if (!is_row(lines[i])) continue;
        // A Sokoban level has one player, so a blank line between two players ends a level.
        const bool has_player = glyphs.are_sokoban() && any_has(lines.subspan(i, size), "@+pP");
        if (i == 0 || !is_row(lines[i - 1]) || (had_player && has_player)) {
            maps.push_back(lines.subspan(i, 0));
            had_player = false;
        }
        maps.back() = {maps.back().data(), maps.back().size() + size};
        had_player = had_player || has_player;
    }
    return maps;
}

}  // namespace yore::detail

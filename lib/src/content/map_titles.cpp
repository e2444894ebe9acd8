#include "content/map_lines.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// The notes between two maps, before the first or after the last.
struct NoteGap {
    MapLines lines;
    std::size_t hanging = 0;  ///< How many of them hang from the map above, and end at a blank line.

    [[nodiscard]] static bool has(MapLines notes, MapLine::Role role) {
        return std::ranges::find(notes, role, &MapLine::role) != notes.end();
    }
};

std::vector<NoteGap> gaps_around(MapLines lines, const std::vector<MapLines>& maps) {
    std::vector<NoteGap> gaps{{{lines.data(), maps.front().data()}}};
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const MapLine* const last_row = &maps[i].back();
        const bool last = i + 1 == maps.size();
        auto& [notes, hanging] =
            gaps.emplace_back(NoteGap{{last_row + 1, last ? &lines.back() + 1 : maps[i + 1].data()}});
        while (hanging < notes.size() && touches(last_row[hanging], notes[hanging])) ++hanging;
        if (!last && hanging == notes.size() && touches(last_row[hanging], maps[i + 1].front())) hanging = 0;
    }
    return gaps;
}

/// Collections put titles above their maps or below them. The ends of the file, and where the blank lines are, tell.
bool stand_below(const std::vector<NoteGap>& gaps, MapLine::Role role) {
    std::size_t hanging = 0;
    std::size_t loose = 0;
    for (const NoteGap& gap : gaps) {
        hanging += NoteGap::has(gap.lines.first(gap.hanging), role) ? 1 : 0;
        loose += &gap != &gaps.back() && NoteGap::has(gap.lines.subspan(gap.hanging), role) ? 1 : 0;
    }
    const bool after_last = NoteGap::has(gaps.back().lines, role);
    // The .sok format puts "Title:" below a level, and one above the first level may be the collection's.
    if (role == MapLine::Role::title) return after_last || hanging > 0;
    return after_last && (!NoteGap::has(gaps.front().lines, role) || hanging > loose);
}

std::string_view title_in(const MapLine& line) {
    const auto text = trimmed(line.text);
    switch (line.role) {
        case MapLine::Role::heading: return trimmed(text.substr(1));
        case MapLine::Role::title: return trimmed(text.substr(text.find(':') + 1));
        case MapLine::Role::quoted: return text.substr(1, text.size() - 2);
        default: return text;
    }
}

/// From the line of that role that is nearest to the map.
std::string_view nearest_title(MapLines notes, MapLine::Role role, bool below) {
    std::string_view title;
    for (std::size_t i = 0; i < notes.size() && (!below || title.empty()); ++i) {
        if (notes[i].role == role) title = title_in(notes[i]);
    }
    return title;
}

/// The .sok format's title line: the last before a level, if it is the only one or follows a blank line. A
/// nickname in quotes may stand under it.
std::string_view title_line(MapLines above) {
    if (above.empty()) return {};
    if (above.size() > 1 && touches(above[above.size() - 2], above.back()))
        return above.back().role == MapLine::Role::quoted ? title_line(above.first(above.size() - 1)) : "";
    const bool plain = above.back().role == MapLine::Role::prose || above.back().role == MapLine::Role::quoted;
    return plain ? title_in(above.back()) : std::string_view{};
}

}  // namespace

std::vector<std::string_view> titles_of_maps(MapLines lines, const std::vector<MapLines>& maps) {
    using enum MapLine::Role;
    const auto gaps = gaps_around(lines, maps);
    const bool titles_below = stand_below(gaps, title);
    const bool headings_below = stand_below(gaps, heading);
    const bool prose_below = stand_below(gaps, prose);
    std::vector<std::string_view> titles;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const MapLines above = gaps[i].lines;
        const MapLines below = gaps[i + 1].lines;
        auto found = nearest_title(titles_below ? below : above, title, titles_below);
        if (found.empty() && headings_below) found = nearest_title(below, heading, true);
        if (found.empty() && prose_below && below.size() == 1)
            found = title_line(below);
        else if (found.empty())
            found = title_line(above);
        if (found.empty() && !headings_below) found = nearest_title(above, heading, false);
        titles.push_back(found);
    }
    return titles;
}

}  // namespace yore::detail

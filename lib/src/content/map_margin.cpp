#include "content/map_margin.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

/// Measures the whole lines around a row, of which a `MapLine` has only the part that is not blank.
struct SpaceLines {
    std::string_view plain;
    std::string_view tabs;  ///< The indentation up to its last tab, which is never cells.
    std::size_t least;      ///< How wide a line of spaces must be to count as a row.
    std::size_t widest = 0;

    [[nodiscard]] std::size_t start_of(const MapLine& row) const { return row.text.data() - plain.data(); }

    [[nodiscard]] std::size_t spaces_after(const MapLine& row) const {
        const auto rest = plain.substr(start_of(row) + row.text.size());
        return std::min(rest.find_first_not_of(' '), rest.size());
    }

    bool is_row(std::string_view line) {
        if (line.starts_with(tabs)) line.remove_prefix(tabs.size());
        if (line.size() < least || line.find_first_not_of(' ') != std::string_view::npos) return false;
        widest = std::max(widest, line.size());
        return true;
    }

    std::size_t count_above(const MapLine& row) {
        std::size_t count = 0;
        for (auto before = plain.substr(0, start_of(row)); !before.empty(); ++count) {
            before.remove_suffix(1);
            const auto line = before.substr(before.rfind('\n') + 1);
            if (!is_row(line)) break;
            before.remove_suffix(line.size());
        }
        return count;
    }

    std::size_t count_below(const MapLine& row) {
        std::size_t count = 0;
        for (auto end = plain.find('\n', start_of(row)); end != std::string_view::npos; ++count) {
            const auto next = plain.find('\n', end + 1);
            if (!is_row(plain.substr(end + 1, next - end - 1))) break;
            end = next;
        }
        return count;
    }
};

}  // namespace

std::size_t restore_margin(Sketch& sketch, MapLines rows, std::string_view indent, std::string_view plain) {
    const auto tabs = indent.substr(0, indent.rfind('\t') + 1);
    const std::size_t left = indent.size() - tabs.size();
    const std::size_t drawn = left + static_cast<std::size_t>(sketch.width);
    SpaceLines spaces{plain, tabs, drawn};

    std::vector<std::vector<std::uint16_t>> all(spaces.count_above(rows.front()));
    std::vector<std::size_t> widths;
    std::size_t between = 0;
    bool padded = false;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        auto& cells = all.emplace_back(left, sketch.padding);
        cells.insert(cells.end(), sketch.rows[i].begin(), sketch.rows[i].end());
        widths.push_back(cells.size() + spaces.spaces_after(rows[i]));
        // Spaces that only follow a straight right edge are what editors leave behind.
        padded = padded || (widths.back() > cells.size() && (left > 0 || cells.size() < drawn));
        const auto blank_rows = spaces.count_below(rows[i]);
        all.resize(all.size() + blank_rows);
        between += i + 1 < rows.size() ? blank_rows : 0;
    }
    const auto [narrowest, widest] = std::ranges::minmax(widths);
    if (all.size() == rows.size() && (!padded || narrowest != widest)) return 0;
    sketch.width = static_cast<int>(std::max(widest, spaces.widest));
    sketch.rows = std::move(all);
    return between;
}

}  // namespace yore::detail

#include "harness/drawing/panel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// Characters, leaving out the colour codes of `Panel::painted`.
std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\x1b') {
            i = text.find('m', i);
        } else if ((static_cast<unsigned char>(text[i]) & 0xc0U) != 0x80) {
            ++columns;
        }
    }
    return columns;
}

std::size_t widest_of(const std::vector<std::string>& lines) {
    std::size_t widest = 0;
    for (const auto& line : lines) widest = std::max(widest, columns_of(line));
    return widest;
}

std::string centred(const std::string& text, std::size_t width) {
    const auto spare = width - std::min(width, columns_of(text));
    return std::string(spare / 2, ' ') + text + std::string(spare - (spare / 2), ' ');
}

std::string as_line(std::string text) { return text.erase(text.find_last_not_of(' ') + 1) + '\n'; }

}  // namespace

bool Panel::join(Int3 from, Int3 to, bool forced) {
    const auto x = std::int64_t{to.x} - from.x;
    const auto y = std::int64_t{to.y} - from.y;
    if (to.z != from.z || std::max(std::abs(x), std::abs(y)) != 1) return false;
    const Int2 step{static_cast<int>(x), static_cast<int>(y)};
    auto& arrow = arrows_.try_emplace({std::int64_t{from.x} + to.x, std::int64_t{from.y} + to.y, to.z}, Arrow{step})
                      .first->second;
    arrow.forced = arrow.forced || forced;
    arrow.both_ways = arrow.both_ways || arrow.step != step;
    return true;
}

std::string Panel::painted(const char* sign, bool forced) const {
    return colour_ == Colour::on ? fmt::format("\x1b[{}m{}\x1b[0m", forced ? 31 : 32, sign) : sign;
}

std::string Panel::label(Int3 cell) const {
    const auto found = labels_.find(cell);
    if (found == labels_.end()) return {};
    if (found->second.size() > 3) return fmt::format("×{}", found->second.size());
    std::string text;
    for (const auto& one : found->second) text += text.empty() ? one : ',' + one;
    return text;
}

std::size_t Panel::cell_width() const {
    std::size_t widest = 1;
    for (const auto& entry : labels_) widest = std::max(widest, columns_of(label(entry.first)));
    return widest;
}

std::string Panel::sign_at(Spot spot) const {
    using Signs = std::array<const char*, 9>;
    static constexpr Signs moves{"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"};
    static constexpr Signs shoves{"⇖", "⇑", "⇗", "⇐", "", "⇒", "⇙", "⇓", "⇘"};
    static constexpr Signs crossings{"╳", "↕", "╳", "↔", "", "↔", "╳", "↕", "╳"};
    const auto found = arrows_.find(spot);
    if (found == arrows_.end()) return " ";
    const auto [step, forced, both_ways] = found->second;
    const auto& one_way = forced ? shoves : moves;
    return painted((both_ways ? crossings : one_way).at((3 * step.y) + step.x + 4), forced);
}

std::vector<std::string> Panel::lines(Bounds box, bool name_levels, std::size_t width,
                                      const std::function<char(Int3)>& ground) const {
    std::vector<std::string> rows;
    for (std::int64_t z = box.low.z; z <= box.high.z; ++z) {
        if (name_levels) rows.push_back(fmt::format("z = {}", z));
        for (auto y = (2 * std::int64_t{box.low.y}) - 1; y <= (2 * std::int64_t{box.high.y}) + 1; ++y) {
            auto& row = rows.emplace_back();
            for (auto x = (2 * std::int64_t{box.low.x}) - 1; x <= (2 * std::int64_t{box.high.x}) + 1; ++x) {
                auto sign = sign_at({x, y, z});
                if (x % 2 == 0 && y % 2 == 0) {
                    const Int3 cell{static_cast<int>(x / 2), static_cast<int>(y / 2), static_cast<int>(z)};
                    sign = labels_.contains(cell) ? label(cell) : std::string{ground(cell)};
                }
                row += centred(sign, x % 2 == 0 ? width : 1) + ' ';
            }
            row.erase(row.find_last_not_of(' ') + 1);
        }
    }
    return rows;
}

std::string side_by_side(const std::vector<std::string>& left, const std::vector<std::string>& right) {
    constexpr std::size_t terminal_width = 100;
    const auto indent = widest_of(left) + 3;
    std::string text;
    if (indent + widest_of(right) > terminal_width) {
        for (const auto& line : left) text += as_line(line);
        for (const auto& line : right) text += as_line(line);
        return text;
    }
    for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
        auto line = i < left.size() ? left[i] : "";
        line.append(indent - columns_of(line), ' ');
        text += as_line(i < right.size() ? line + right[i] : line);
    }
    return text;
}

}  // namespace yore::detail

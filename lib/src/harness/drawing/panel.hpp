#pragma once

#include <yore/conflict/detail/places.hpp>
#include <yore/harness/report.hpp>

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace yore::detail {

/// One half of a drawing: a board at one moment, with the arrows that lead from or to it.
class Panel {
public:
    explicit Panel(Colour colour) : colour_{colour} {}

    void put(Int3 cell, const std::string& label) { labels_[cell].push_back(label); }

    /// Draws an arrow between two cells of one level that touch, and returns false for any others.
    bool join(Int3 from, Int3 to, bool forced);

    /// An arrow for running text.
    [[nodiscard]] std::string arrow(bool forced) const { return painted(forced ? "⇒" : "→", forced); }

    /// The widest label of a cell.
    [[nodiscard]] std::size_t cell_width() const;

    /// The cells in `box`. `ground` gives the sign of a cell on which nobody is.
    [[nodiscard]] std::vector<std::string> lines(Bounds box, bool name_levels, std::size_t width,
                                                 const std::function<char(Int3)>& ground) const;

private:
    struct Arrow {
        Int2 step;
        bool forced = false;
        bool both_ways = false;
    };
    /// A cell's coordinates are doubled, so that the gaps between cells have their own.
    using Spot = std::array<std::int64_t, 3>;

    [[nodiscard]] std::string painted(const char* sign, bool forced) const;
    [[nodiscard]] std::string label(Int3 cell) const;
    [[nodiscard]] std::string sign_at(Spot spot) const;

    Colour colour_;
    std::map<Int3, std::vector<std::string>> labels_;
    std::map<Spot, Arrow> arrows_;
};

/// Two columns of lines side by side, or one above the other if they would not fit a terminal.
[[nodiscard]] std::string side_by_side(const std::vector<std::string>& left, const std::vector<std::string>& right);

}  // namespace yore::detail

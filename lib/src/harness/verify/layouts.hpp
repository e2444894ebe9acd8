#pragma once

#include <yore/harness/boards.hpp>

#include <array>
#include <map>
#include <string_view>
#include <tuple>

// The ways in which `Boards` fills a scenario.
namespace yore::detail {

using BoardUnit = Unit<Int2, std::string>;

/// Clockwise, so that the steps in this order close a ring.
inline constexpr std::array<Int2, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

inline constexpr std::string_view id_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

inline BoardUnit& add_unit(Scenario& scenario, Int2 at) {
    return scenario.units.emplace_back(BoardUnit{{id_letters.at(scenario.units.size())}, at});
}

/// Fills a scenario that has its rules, and no units, walls or stackable cells.
void fill_at_random(Scenario& scenario, std::uint64_t key, Variety variety, BoardOptions options);

/// Numbers every way to lay units on a grid without overlap, each with every move and strength.
class Layouts {
public:
    Layouts(Int2 size, const Rules& rules, BoardOptions options);

    [[nodiscard]] std::uint64_t size() const { return counts_.at(start_); }
    void fill(std::uint64_t index, Scenario& scenario) const;

private:
    /// Cells are decided row by row.
    struct Progress {
        int cell = 0;
        std::uint32_t covered = 0;  ///< A bit for this cell and each later one that a body covers already.
        int units_left = 0;

        friend auto operator<=>(const Progress&, const Progress&) = default;
    };

    [[nodiscard]] static Progress after_no_unit(Progress from) {
        return {from.cell + 1, from.covered >> 1U, from.units_left};
    }
    /// Nothing if that body cannot have its corner on the cell.
    [[nodiscard]] std::optional<Progress> after_unit(Progress from, Body body) const;
    /// How many ways there are to finish from there.
    std::uint64_t count(Progress from);

    Int2 size_;
    Progress start_;
    std::vector<Body> bodies_{Body{}};
    std::vector<Int2> moves_{Int2{}};
    std::vector<int> strengths_{1};
    std::map<Progress, std::uint64_t> counts_;
};

}  // namespace yore::detail

#pragma once

#include <yore/harness/scenario.hpp>
#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace yore {
namespace detail {
class Layouts;
}

/// What random boards hold.
enum class Variety {
    full,   ///< Every field of a unit, stacked units, stackable places, and moves of any length.
    plain,  ///< Walls, and one solid, standing unit to a cell, with a strength and a rank, that holds or takes one
            ///< step.
};

/// What else to put on boards, or to leave off them.
struct BoardOptions {
    bool bodies = false;            ///< Units of several cells too.
    std::optional<int> most_units;  ///< With few, larger boards can be gone through.
};

/// A numbered series of scenarios. Each is made when asked for, and is the same on every platform.
class Boards {
public:
    /// All 6^cells boards on which each cell is empty, or has a unit that holds or moves one of four ways.
    /// `bodies` adds units of 2x1, 1x2 and 2x2 cells, and `rules.sweep` adds diagonals and moves of two cells. With any
    /// of these, a shove or a knock-back, and rules that displace, each unit has a strength of 1 or of 3.
    /// Throws `Error` unless there are 1 to 16 cells, and fewer than 2^63 boards.
    [[nodiscard]] static YORE_API Boards exhaustive(Int2 size, Rules rules = {}, BoardOptions options = {});

    /// Crowded boards of up to 6 by 5 cells. Under `rules.sweep` they have long and diagonal moves.
    [[nodiscard]] static YORE_API Boards random(std::uint64_t count, Rules rules = {}, std::uint64_t seed = 0,
                                                Variety variety = Variety::full, BoardOptions options = {});

    [[nodiscard]] std::uint64_t size() const { return count_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] YORE_API Scenario operator[](std::uint64_t index) const;

    /// `operator[]` without allocating anew, into a scenario that is empty or came from this series.
    YORE_API void fill(std::uint64_t index, Scenario& scenario) const;

private:
    Boards() = default;

    Rules rules_;
    std::uint64_t count_ = 0;
    std::optional<Int2> grid_;
    std::uint64_t seed_ = 0;
    Variety variety_ = Variety::full;
    BoardOptions options_;
    std::shared_ptr<const detail::Layouts> layouts_;  ///< Null unless it is exhaustive, and not simply in base 6.
};

/// Whether `Variety::plain` has everything that this scenario uses, given its rules and `BoardOptions::bodies`.
[[nodiscard]] YORE_API bool is_plain(const Scenario& scenario);

}  // namespace yore

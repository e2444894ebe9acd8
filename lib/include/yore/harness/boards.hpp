#pragma once

#include <yore/harness/scenario.hpp>
#include <yore/types/detail/compiler.hpp>

#include <cstdint>

namespace yore {

/// What random boards hold.
enum class Variety {
    full,   ///< Every field of a unit, stacked units, stackable places, and moves of any length.
    plain,  ///< Walls, and one solid, standing unit to a cell, with a strength and a rank, that holds or takes one
            ///< step.
};

/// A numbered series of scenarios. Each is made when asked for, and is the same on every platform.
class Boards {
public:
    /// All 6^cells boards on which each cell is empty, or has a unit that holds or moves one of four ways.
    /// Throws `Error` unless there are 1 to 16 cells.
    [[nodiscard]] static YORE_API Boards exhaustive(Int2 size, Rules rules = {});

    /// Crowded boards of up to 6 by 5 cells.
    [[nodiscard]] static YORE_API Boards random(std::uint64_t count, Rules rules = {}, std::uint64_t seed = 0,
                                                Variety variety = Variety::full);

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
};

/// Whether `Variety::plain` has everything that this scenario uses.
[[nodiscard]] YORE_API bool is_plain(const Scenario& scenario);

}  // namespace yore

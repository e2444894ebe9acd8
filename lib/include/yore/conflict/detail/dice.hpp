#pragma once

#include <yore/conflict/detail/core.hpp>
#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <vector>

namespace yore {
class Draft;
}

namespace yore::detail {

/// The world's seed and turn.
[[nodiscard]] YORE_API Luck luck_of(const Draft& next);

/// How many throws of the die the entity has used in this step.
[[nodiscard]] YORE_API std::uint32_t throws_used(const Draft& next, Id id);

/// Adds one to that, so that its next contest gets a new throw.
YORE_API void count_throw(Draft& next, Id id);

/// The next throw of each of these units or claims.
template <class Entry>
[[nodiscard]] Dice dice_for(const Draft& next, const Rules& rules, const std::vector<Entry>& entries) {
    Dice dice{luck_of(next), {}};
    if (rules.contest != Contest::roll) return dice;
    dice.throws.reserve(entries.size());
    for (const Entry& entry : entries) dice.throws.push_back({throws_used(next, entry.id), false});
    return dice;
}

}  // namespace yore::detail

#include "world/access.hpp"

#include <yore/conflict/detail/dice.hpp>

namespace yore::detail {

Luck luck_of(const Draft& next) { return {next.seed(), next.turn()}; }

std::uint32_t throws_used(const Draft& next, Id id) {
    const auto& counts = Access::throws(next);
    const auto found = counts.find(id);
    return found != counts.end() ? found->second : 0;
}

void count_throw(Draft& next, Id id) { ++Access::throws(next)[id]; }

}  // namespace yore::detail

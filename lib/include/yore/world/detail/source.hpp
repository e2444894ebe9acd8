#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/state.hpp>

#include <span>

namespace yore::detail {

enum class Role : std::uint8_t { has, maybe, without, changed, value };

/// What a query asks of one variable.
struct Source {
    const Variable* variable;
    Role role;
};

/// Throws `Pruned` if the answer would rest on something that is no longer known.
YORE_API void check_query(const State& state, std::span<const Source> sources);

/// The variable's column, if it has one, after the same check.
[[nodiscard]] YORE_API const Column* searched(const State& state, const Variable& variable);

}  // namespace yore::detail

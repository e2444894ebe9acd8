#pragma once

#include <yore/tools/any_var.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// No world goes past this turn.
inline constexpr Turn max_turn = detail::turn_limit;
/// No entity has a higher number.
inline constexpr std::uint32_t max_id_number = detail::key_limit - 1;

/// What a world holds besides its variables.
struct WorldFacts {
    Id next_id;                    ///< What the next spawn gives.
    Turn whole_from = 0;           ///< The first turn of which every saved variable is still known.
    Turn entities_known_from = 0;  ///< Who lived before this turn was pruned.
    /// How many draws each random stream has given, by the hash of its name.
    std::map<std::uint64_t, std::uint64_t> draws;
};

/// O(variables and streams).
[[nodiscard]] YORE_API WorldFacts facts_of(const View& world);

/// How much a world holds of one variable.
struct VarFacts {
    std::size_t values = 0;   ///< In the present.
    std::size_t changes = 0;  ///< In its log.
    /// Its values before this turn may have been pruned. Nothing if even present ones were, as in a world that
    /// `as_of` took back that far.
    std::optional<Turn> known_from = 0;
};

/// O(1).
[[nodiscard]] YORE_API VarFacts facts_of(const View& world, AnyVar var);

/// In words: `the last 100 turns, except "path" (list<Int2>): the present`.
[[nodiscard]] YORE_API std::string describe(const Keep& keep);

}  // namespace yore

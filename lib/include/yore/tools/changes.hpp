#pragma once

#include <yore/tools/any_var.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// One write to any variable. A spawn sets `AnyVar::alive()`, and a destruction erases it.
struct AnyChange {
    AnyVar var;
    Id id = {};
    Value before = {};
    Value after = {};  ///< Empty for an erasure.
    Turn turn = 0;
    std::uint32_t order = 0;  ///< Rises from each cause to the next within a turn.
    std::string cause = {};
    Id by = {};  ///< The entity that is responsible, as told to `because`; `Id{}` if none.
    /// The change itself was pruned and only `after` is left: it was made in `turn` or earlier, for no known cause.
    bool pruned = false;
};

/// By turn and then by cause. A world does not record the order of different variables under one cause, so there
/// spawns count as first and destructions as last.
[[nodiscard]] YORE_API bool made_before(const AnyChange& a, const AnyChange& b);

/// All that a turn did, but for what was pruned: by `made_before`, then by variable, then in the order of writing.
/// Throws `Error` for a turn that the world has not had. O(changes in that turn and since).
[[nodiscard]] YORE_API std::vector<AnyChange> changes_in_turn(const View& world, Turn turn);

/// What `Ent::changes` gives, newest first. O(the result).
[[nodiscard]] YORE_API std::vector<AnyChange> changes_of(const Ent& ent, AnyVar var);

/// Visits a variable's whole past on all entities, oldest first. The values that are older than its log come first,
/// as pruned changes.
YORE_API void each_change(const View& world, AnyVar var, const std::function<void(const AnyChange&)>& visit);

/// The same from a turn on, without what was pruned. O(those changes).
YORE_API void each_change_from(const View& world, AnyVar var, Turn first,
                               const std::function<void(const AnyChange&)>& visit);

/// The turns of which any change, or any draw from a random stream, is kept, in order.
[[nodiscard]] YORE_API std::vector<Turn> turns_with_changes(const View& world);

}  // namespace yore

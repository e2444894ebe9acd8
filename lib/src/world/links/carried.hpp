#pragma once

#include <yore/world/draft.hpp>

namespace yore::detail {

/// One thing that is spawned with an `Ent`, and linked to it.
struct Carried {
    std::string link;
    std::string prefab;
    Ent ent;
};

/// An `Ent` may have this variable, and no entity does.
[[nodiscard]] const Var<std::vector<Carried>>& carried_variable();

/// The schema's link of that name, if it can be set from an id alone. Throws `SchemaViolation` otherwise.
[[nodiscard]] const Variable& carrying_link(const Schema& schema, std::string_view name);

/// Spawns all that `ent` carries, each just before what it carries in turn.
void spawn_carried(Draft& draft, Id carrier, const Ent& ent);

}  // namespace yore::detail

#include "world/links/carried.hpp"

#include "types/reflection/registry.hpp"
#include "types/text/choice.hpp"
#include "world/links/links.hpp"

#include <fmt/format.h>

namespace yore::detail {

const Var<std::vector<Carried>>& carried_variable() {
    static const Var<std::vector<Carried>> carried{carried_name};
    return carried;
}

const Variable& carrying_link(const Schema& schema, std::string_view name) {
    std::vector<std::string> names;
    for (const Link& link : schema.links()) {
        const Type& type = *link.variable->type;
        const bool holds_ids = type.kind == Kind::id || (type.kind != Kind::record && type.part(0).kind == Kind::id);
        if (holds_ids && link.variable->name == name) return *link.variable;
        if (holds_ids) names.push_back(link.variable->name);
    }
    throw SchemaViolation{fmt::format("\"$carries\" takes a link of ids that the schema has, and names an {}",
                                      unknown_choice("link", name, names))};
}

void spawn_carried(Draft& draft, Id carrier, const Ent& ent) {
    const auto* all = ent.find(carried_variable());
    if (all == nullptr) return;
    for (const Carried& carried : *all) {
        const Variable& link = carrying_link(draft.schema(), carried.link);
        Ent linked = carried.ent;
        Access::write(linked, link, value_naming(carrier, *link.type));
        draft.spawn(linked);
    }
}

}  // namespace yore::detail

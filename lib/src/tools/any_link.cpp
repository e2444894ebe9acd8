// The calls of an `AnyVar` that is a link.

#include "tools/tool_access.hpp"
#include "world/links/links.hpp"

namespace yore {

std::optional<OnDestroy> AnyVar::on_destroy(const Schema& schema) const {
    const detail::Link* link = detail::link_for(schema, *variable_);
    return link != nullptr ? std::optional{link->on_destroy} : std::nullopt;
}

void AnyVar::link(Schema& schema, OnDestroy on_destroy) const { schema.link(*variable_, on_destroy); }

std::vector<Id> AnyVar::linked_to(const View& world, Id target) const {
    return detail::linked_to(world, target, *variable_);
}

std::vector<Id> AnyVar::descendants(const View& world, Id root) const {
    return detail::descendants(world, root, *variable_);
}

std::vector<Id> AnyVar::ancestors(const View& world, Id id) const { return detail::ancestors(world, id, *variable_); }

std::vector<AnyVar> links_of(const View& world) {
    std::vector<AnyVar> all;
    for (const detail::Link& link : world.schema().links())
        all.push_back(detail::ToolAccess::wrap(detail::variable_in(detail::Access::state(world), *link.variable)));
    return all;
}

}  // namespace yore

#pragma once

#include "save/payload/payload.hpp"
#include "save/payload/saved_links.hpp"
#include "types/reflection/registry.hpp"

#include <algorithm>
#include <set>

namespace yore::detail {

/// What meeting a schema may alter in a save, in brief. Making one costs O(variables).
struct SavedOutline {
    SaveHeader header;
    Origin origin;
    Turn tip;
    std::optional<Turn> barrier;
    std::vector<Link> links;
    /// The name and the structure of each variable.
    std::set<std::pair<std::string, std::string>> variables;

    explicit SavedOutline(const TimelineState& timeline)
        : header{header_of(timeline.world)},
          origin{Access::state(timeline.world).origin},
          tip{timeline.tip},
          barrier{timeline.barrier},
          links{saved_links(Access::state(timeline.world))} {
        const State& state = Access::state(timeline.world);
        state.columns.each([&](const Column& column) {
            if (column.type().savable && is_persistent(state, *column.variable))
                variables.emplace(column.variable->name, structure(column.type()));
        });
    }

    [[nodiscard]] bool matches(const SavedOutline& later) const {
        return header == later.header && origin == later.origin && tip == later.tip && barrier == later.barrier &&
               std::ranges::is_permutation(links, later.links) && variables == later.variables;
    }
};

}  // namespace yore::detail

#pragma once

#include <yore/world/draft.hpp>

#include <map>
#include <unordered_set>

namespace yore {

/// What a draft keeps until its step ends, because references to it may have been handed out.
struct Draft::PinnedValues {
    /// Copies of the small values that `find` has pointed at, which a later write would otherwise alter or move.
    std::map<std::tuple<const detail::Variable*, Id, std::string>, Value> copies;
    /// The large values that it has packed. They also come back as they were if the step fails.
    std::vector<detail::PackedOriginal> originals;
    /// Large values that it has written, and that nobody can have a reference to yet, so they need no pin.
    std::unordered_set<const void*> unseen;
    /// Columns that reads have converted, and that a write has since put out of date.
    std::vector<detail::Ref<detail::Column>> bindings;
};

}  // namespace yore

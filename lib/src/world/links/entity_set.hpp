#pragma once

#include "storage/entity_map.hpp"

#include <algorithm>
#include <optional>

namespace yore::detail {

/// The entities that a walk along links has met. Most walks are short, and those allocate nothing.
class EntitySet {
public:
    /// False if it was there already.
    bool insert(Id id) {
        if (std::find(first_.begin(), first_.begin() + count_, id) != first_.begin() + count_) return false;
        if (count_ < first_.size()) {
            first_[count_++] = id;
            return true;
        }
        if (!rest_) rest_.emplace(0);
        return (*rest_)[id.number()]++ == 0;
    }

private:
    std::array<Id, 8> first_;
    std::uint8_t count_ = 0;
    std::optional<EntityMap> rest_;
};

}  // namespace yore::detail

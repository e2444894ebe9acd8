#include <yore/world/found_ids.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace yore {

FoundIds::FoundIds(const std::vector<Id>& ids) : size_{ids.size()} {
    if (size_ > few_.size()) many_ = new Id[size_];
    std::ranges::copy(ids, begin());
}

void FoundIds::refuse(std::size_t index, std::size_t size) {
    throw std::out_of_range{fmt::format("where() found {} entities, so it has none at {}", size, index)};
}

}  // namespace yore

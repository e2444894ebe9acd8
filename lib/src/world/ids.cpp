#include <yore/world/ids.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace yore {

Ids::Ids(const std::vector<Id>& ids) : size_{ids.size()} {
    if (size_ > few_.size()) many_ = new Id[size_];
    std::ranges::copy(ids, begin());
}

void Ids::refuse(std::size_t index, std::size_t size) {
    throw std::out_of_range{fmt::format("where() found {} entities, so it has none at {}", size, index)};
}

}  // namespace yore

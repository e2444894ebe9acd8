#pragma once

#include "types/json/json.hpp"

namespace yore::detail {

/// The `count` global tile ids in `data`, which is of `layer` or of one of its chunks. Throws `Error` for any other
/// number of them, before it has taken the memory for more.
[[nodiscard]] std::vector<std::uint32_t> read_layer_data(const Json& layer, const Json& data, std::size_t count);

}  // namespace yore::detail

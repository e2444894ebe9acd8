#pragma once

#include "types/json/json.hpp"

#include <yore/types/type.hpp>

namespace yore::detail {

/// The only alternative of a variant that `json` could be, unless it is an object that names one, such as `{"i32": 5}`.
[[nodiscard]] std::optional<std::size_t> plain_alternative(const Json& json, const Type& variant);

}  // namespace yore::detail

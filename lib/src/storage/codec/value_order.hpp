#pragma once

#include <yore/types/type.hpp>

#include <compare>

namespace yore::detail {

/// Orders two values of a dynamic type as a defaulted `<=>` would in C++, on every platform: enumerators go by their
/// place in the list, and a `char` is unsigned. Grids, classes and the like go by their canonical bytes.
[[nodiscard]] std::weak_ordering compare_values(const Type& type, const void* a, const void* b);

}  // namespace yore::detail

#pragma once

#include <yore/types/type.hpp>

namespace yore::detail {

/// All the bits that a C++ enum has.
[[nodiscard]] inline std::uint64_t width_mask(const Type& type) { return ~std::uint64_t{0} >> (64 - (8 * type.size)); }

/// An enumerator as it lies in memory, whatever its sign.
[[nodiscard]] inline std::uint64_t bits_of(const Type& type, const Enumerator& enumerator) {
    return static_cast<std::uint64_t>(enumerator.value) & width_mask(type);
}

}  // namespace yore::detail

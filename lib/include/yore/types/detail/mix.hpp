#pragma once

#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <string_view>

namespace yore::detail {

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

/// The output function of SplitMix64 (Steele, Lea and Flood, 2014): a bijection that spreads every bit.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}

/// Draw number `index`, from 0, of the SplitMix64 generator seeded with `key`.
[[nodiscard]] constexpr std::uint64_t splitmix(std::uint64_t key, std::uint64_t index) {
    return mix(key + ((index + 1) * golden_gamma));
}

/// FNV-1a, which the compiler works out beforehand for a literal. Its top bits are the best spread.
[[nodiscard, YORE_ALWAYS_INLINE]] constexpr std::uint64_t hash_of_name(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325;
    YORE_UNROLL_24
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash * golden_gamma;
}

/// XXH3, which is the same on every platform.
[[nodiscard]] YORE_API std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace yore::detail

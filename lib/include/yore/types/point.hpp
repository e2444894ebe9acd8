#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/mix.hpp>

#include <compare>
#include <cstdint>
#include <functional>
#include <iosfwd>

namespace yore {

/// A place or a step on a grid; y grows downwards. Ordered by x, then y.
struct YORE_VISIBLE Int2 {
    int x = 0;
    int y = 0;

    friend constexpr auto operator<=>(Int2, Int2) = default;
    /// With one branch, since a step changes x or y at random.
    friend constexpr bool operator==(Int2 a, Int2 b) { return ((a.x ^ b.x) | (a.y ^ b.y)) == 0; }
    friend constexpr Int2 operator+(Int2 a, Int2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Int2 operator-(Int2 a, Int2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Int2 operator-(Int2 a) { return {-a.x, -a.y}; }
    friend constexpr Int2 operator*(Int2 a, int times) { return {a.x * times, a.y * times}; }
    constexpr Int2& operator+=(Int2 step) { return *this = *this + step; }
    constexpr Int2& operator-=(Int2 step) { return *this = *this - step; }
};

/// A place or a step on a grid in three dimensions. Ordered by x, then y, then z.
struct YORE_VISIBLE Int3 {
    int x = 0;
    int y = 0;
    int z = 0;

    friend constexpr auto operator<=>(Int3, Int3) = default;
    friend constexpr bool operator==(Int3 a, Int3 b) { return ((a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z)) == 0; }
    friend constexpr Int3 operator+(Int3 a, Int3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Int3 operator-(Int3 a, Int3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Int3 operator-(Int3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Int3 operator*(Int3 a, int times) { return {a.x * times, a.y * times, a.z * times}; }
    constexpr Int3& operator+=(Int3 step) { return *this = *this + step; }
    constexpr Int3& operator-=(Int3 step) { return *this = *this - step; }
};

YORE_API std::ostream& operator<<(std::ostream& out, Int2 point);
YORE_API std::ostream& operator<<(std::ostream& out, Int3 point);

}  // namespace yore

/// @cond
template <>
struct std::hash<yore::Int2> {
    std::size_t operator()(yore::Int2 p) const noexcept {
        return static_cast<std::size_t>(
            yore::detail::mix(std::uint64_t{static_cast<std::uint32_t>(p.x)} << 32U | static_cast<std::uint32_t>(p.y)));
    }
};

template <>
struct std::hash<yore::Int3> {
    std::size_t operator()(yore::Int3 p) const noexcept {
        return std::hash<yore::Int2>{}({p.x, p.y}) +
               static_cast<std::size_t>(static_cast<std::uint32_t>(p.z) * yore::detail::golden_gamma);
    }
};
/// @endcond

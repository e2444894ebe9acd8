#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/error.hpp>

#include <concepts>
#include <cstdint>

/// What becomes of a variable that two sides wrote at once; see `Schema::merge`.
namespace yore::policy {

/// Both changes count: from 10, a hit to 7 and a hit to 6 leave 3. An integer that would overflow is a `Conflict`.
struct Add {
    template <class T>
        requires(!std::same_as<T, bool>) && requires(const T& value) { T(value + (value - value)); }
    T operator()(const T& base, const T& a, const T& b) const {
        if constexpr (std::integral<T>) {
            const auto from = static_cast<std::uint64_t>(+base);
            const auto to = static_cast<std::uint64_t>(+b);
            T sum{};
            if (b < base ? detail::subtract_overflows(a, from - to, sum) : detail::add_overflows(a, to - from, sum))
                throw Conflict{"the sum does not fit its type"};
            return sum;
        } else {
            return T(a + (b - base));
        }
    }
};

/// The lesser of the two.
struct Min {
    template <std::totally_ordered T>
    T operator()(const T& /*base*/, const T& a, const T& b) const {
        return b < a ? b : a;
    }
};

/// The greater of the two.
struct Max {
    template <std::totally_ordered T>
    T operator()(const T& /*base*/, const T& a, const T& b) const {
        return a < b ? b : a;
    }
};

/// The first fork, or the earlier system, has its way. No other policy settles a value against an erasure.
struct Priority {};

inline constexpr Add add;
inline constexpr Min min;
inline constexpr Max max;
inline constexpr Priority priority;

}  // namespace yore::policy

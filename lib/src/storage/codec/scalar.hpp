#pragma once

#include "storage/codec/bytes.hpp"

#include <yore/types/detail/compiler.hpp>
#include <yore/types/id.hpp>
#include <yore/types/type.hpp>

#include <bit>
#include <limits>
#include <span>

namespace yore::detail {

/// Calls `use` with a zero of the C++ type of a scalar kind.
template <class Use>
[[YORE_ALWAYS_INLINE]] inline decltype(auto) with_scalar(Kind kind, Use use) {
    if (kind == Kind::i32) return use(std::int32_t{});  // The usual case is spared a jump table.
    switch (kind) {
        case Kind::boolean: return use(bool{});
        case Kind::character: return use(char{});
        case Kind::i8: return use(std::int8_t{});
        case Kind::i16: return use(std::int16_t{});
        case Kind::i64: return use(std::int64_t{});
        case Kind::u8: return use(std::uint8_t{});
        case Kind::u16: return use(std::uint16_t{});
        case Kind::u32: return use(std::uint32_t{});
        case Kind::u64: return use(std::uint64_t{});
        case Kind::f32: return use(float{});
        case Kind::f64: return use(double{});
        default: return use(Id{});
    }
}

template <class T>
T peek(const void* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

template <class T>
void poke(void* at, T value) {
    std::memcpy(at, &value, sizeof value);
}

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

/// Writes at most `Out::longest_number` bytes.
template <class T>
char* put_scalar(char* at, T value) {
    if constexpr (sizeof(T) == 1) {
        *at = static_cast<char>(value);
        return at + 1;
    } else if constexpr (std::is_floating_point_v<T>) {
        for (unsigned i = 0; i < sizeof(T); ++i) *at++ = static_cast<char>(std::bit_cast<BitsOf<T>>(value) >> (8 * i));
        return at;
    } else if constexpr (std::is_same_v<T, Id>) {
        return Out::put_number(at, value.number() + 1U);
    } else if constexpr (std::is_signed_v<T>) {
        return Out::put_number(at, zigzag(value));
    } else {
        return Out::put_number(at, value);
    }
}

template <class T>
[[YORE_ALWAYS_INLINE]] inline T take_scalar(In& in) {
    if constexpr (std::is_same_v<T, bool>) {
        return in.number_to(1, "a bool") != 0;
    } else if constexpr (sizeof(T) == 1) {
        return static_cast<T>(in.byte());
    } else if constexpr (std::is_floating_point_v<T>) {
        BitsOf<T> bits = 0;
        for (unsigned i = 0; i < sizeof(T); ++i) bits |= BitsOf<T>{in.byte()} << (8 * i);
        return std::bit_cast<T>(bits);
    } else if constexpr (std::is_same_v<T, Id>) {
        return Id{static_cast<std::uint32_t>(in.number_to(UINT32_MAX, "an id")) - 1U};
    } else {
        const auto bits = in.number_to(std::numeric_limits<std::make_unsigned_t<T>>::max(), "an integer");
        return std::is_signed_v<T> ? static_cast<T>(unzigzag(bits)) : static_cast<T>(bits);
    }
}

/// Writes a value that is only scalars, in at most `Out::longest_number` bytes for each, and returns their end.
inline char* put_scalars(char* at, std::span<const Scalar> scalars, const void* value) {
    for (const Scalar scalar : scalars) {
        const auto* place = static_cast<const std::byte*>(value) + scalar.offset;
        at = with_scalar(scalar.kind, [=]<class T>(T) { return put_scalar(at, peek<T>(place)); });
    }
    return at;
}
inline void put_scalars(Out& out, std::span<const Scalar> scalars, const void* value) {
    out.reach(put_scalars(out.room(scalars.size() * Out::longest_number), scalars, value));
}

inline void take_scalars(In& in, std::span<const Scalar> scalars, void* value) {
    for (const Scalar scalar : scalars) {
        auto* place = static_cast<std::byte*>(value) + scalar.offset;
        with_scalar(scalar.kind, [&]<class T>(T) { poke(place, take_scalar<T>(in)); });
    }
}

/// Calls `use` with a zero of the unsigned integer of that many bytes.
template <class Use>
decltype(auto) with_bits(std::size_t size, Use use) {
    if (size == 1) return use(std::uint8_t{});
    if (size == 2) return use(std::uint16_t{});
    if (size == 4) return use(std::uint32_t{});
    return use(std::uint64_t{});
}

}  // namespace yore::detail

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/describe.hpp>
#include <yore/types/detail/pool.hpp>

#include <cstring>

namespace yore {
namespace detail {

/// Lies just before the value in a box.
struct BoxHead : Counted {
    std::uint16_t slab_offset = 0;  ///< See `Pool`.
    const Type* type = nullptr;
};

/// Destroys the value and frees its box.
YORE_API void dispose_box(const void* value) noexcept;

inline const BoxHead& head_of(const void* value) { return static_cast<const BoxHead*>(value)[-1]; }

[[YORE_ALWAYS_INLINE]] inline void retain_box(const void* value) noexcept {
    if (value != nullptr) head_of(value).retain();
}

inline void release_box(const void* value) noexcept {
    if (value != nullptr && head_of(value).release()) dispose_box(value);
}

/// `long` and `long long` of one width are one variable, so storage holds both as one C++ type.
template <class T>
struct CellOf {
    using type = std::conditional_t<lies_inline<T>, T, const void*>;
};
template <Whole T>
    requires(sizeof(T) >= 4)
struct CellOf<T> {
    using Signed = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
    using type = std::conditional_t<std::is_signed_v<T>, Signed, std::make_unsigned_t<Signed>>;
};

/// What storage holds for a `T`: the value, or the address of its box.
template <class T>
using Cell = typename CellOf<T>::type;

/// What a read gives: a copy of a small value, or a reference into a box, which no write alters.
template <class T>
using Read = std::conditional_t<lies_inline<T>, T, const T&>;

template <class T>
Read<T> read_cell(const void* cell) {
    if constexpr (std::is_same_v<T, Tag>) {
        return {};
    } else if constexpr (lies_inline<T>) {
        return static_cast<T>(*static_cast<const Cell<T>*>(cell));
    } else {
        return *static_cast<const T*>(*static_cast<const void* const*>(cell));
    }
}

template <class T>
std::optional<T> read_optional(const void* cell) {
    if (cell == nullptr) return std::nullopt;
    return std::optional<T>{std::in_place, read_cell<T>(cell)};
}

/// Where the value of a cell lies; null for null.
inline const void* value_in(Layout layout, const void* cell) {
    return layout.boxed && cell != nullptr ? *static_cast<const void* const*>(cell) : cell;
}

/// Copies from `Part` to twice that many bytes, as two parts that may overlap.
template <std::size_t Part>
[[YORE_ALWAYS_INLINE]] inline void copy_ends(void* to, const void* from, std::size_t size) {
    std::memcpy(to, from, Part);
    if (size == Part) return;
    std::memcpy(static_cast<std::byte*>(to) + (size - Part), static_cast<const std::byte*>(from) + (size - Part), Part);
}

/// Copies bytes only: a box gains no owner. For a size that it does not know, `memcpy` would be several times slower.
[[YORE_ALWAYS_INLINE]] inline void copy_cell(Layout layout, void* to, const void* from) {
    static_assert(largest_inline <= 32);
#if YORE_OPTIMISED  // Otherwise GCC keeps the cases that cannot apply, and warns that they read too much.
    if (layout.size >= 16) return copy_ends<16>(to, from, layout.size);
    if (layout.size >= 8) return copy_ends<8>(to, from, layout.size);
    if (layout.size >= 4) return copy_ends<4>(to, from, layout.size);
    if (layout.size >= 2) return copy_ends<2>(to, from, layout.size);
    if (layout.size == 1) std::memcpy(to, from, 1);
#else
    if (layout.size != 0) std::memcpy(to, from, layout.size);
#endif
}

}  // namespace detail

/// One value of any type, or none. Copying is O(1).
class Value {
public:
    Value() = default;

    /// `pool` is for yore's own use: that of the column which the value is about to join.
    template <class T>
    [[nodiscard]] static Value of(T value, [[maybe_unused]] const detail::Pool* pool = nullptr) {
        Value made;
        const auto& type = detail::type_of<T>();
        if constexpr (detail::lies_inline<T>) {
            ::new (made.cell_.data()) detail::Cell<T>(static_cast<detail::Cell<T>>(value));
            made.type_ = &type;
        } else {
            made.box(type, pool, [&](void* room) { ::new (room) T(std::move(value)); });
            if (type.may_hold_unordered) detail::put_in_order(type, made.blank());
        }
        return made;
    }

    /// @cond
    /// Shares what a cell holds; a null cell gives no value.
    Value(const detail::Type& type, const void* cell) noexcept {
        if (cell == nullptr) return;
        type_ = &type;
        detail::copy_cell(type.layout, cell_.data(), cell);
        if (type.layout.boxed) detail::retain_box(address());
    }

    /// A default value, which its maker fills through `blank()` before sharing it.
    explicit YORE_API Value(const detail::Type& type);
    /// @endcond

    Value(const Value& other) noexcept : type_{other.type_}, cell_{other.cell_} {
        if (type_ != nullptr && type_->layout.boxed) detail::retain_box(address());
    }
    Value(Value&& other) noexcept : type_{std::exchange(other.type_, nullptr)}, cell_{other.cell_} {}
    Value& operator=(const Value& other) noexcept { return *this = Value{other}; }
    Value& operator=(Value&& other) noexcept {
        Value taken{std::move(other)};
        std::swap(type_, taken.type_);
        cell_.swap(taken.cell_);
        return *this;
    }
    ~Value() {
        if (type_ != nullptr && type_->layout.boxed) detail::release_box(address());
    }

    explicit operator bool() const noexcept { return type_ != nullptr; }

    /// The value, if there is one and it is a `T`.
    template <class T>
    [[nodiscard]] std::optional<T> as() const {
        return detail::read_optional<T>(is(detail::type_of<T>()) ? cell() : nullptr);
    }

    /// @cond
    /// Null if there is no value, as are the next two.
    [[nodiscard]] const detail::Type* type() const noexcept { return type_; }
    [[nodiscard]] const void* cell() const noexcept { return type_ != nullptr ? cell_.data() : nullptr; }
    [[nodiscard]] const void* address() const noexcept {
        return type_ != nullptr ? detail::value_in(type_->layout, cell_.data()) : nullptr;
    }
    [[nodiscard]] void* blank() noexcept { return const_cast<void*>(address()); }
    /// @endcond

private:
    [[nodiscard]] YORE_API bool is(const detail::Type& type) const;
    YORE_API void box(const detail::Type& type, const detail::Pool* pool, detail::Callback<void(void*)> construct);

    const detail::Type* type_ = nullptr;
    alignas(8) std::array<std::byte, detail::largest_inline> cell_{};
};

}  // namespace yore

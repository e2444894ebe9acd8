#pragma once

// What kind of thing each C++ type is, and how it lies in storage.

#include <yore/types/archive.hpp>
#include <yore/types/id.hpp>
#include <yore/types/names.hpp>
#include <yore/types/point.hpp>
#include <yore/types/type.hpp>

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>

namespace yore {
template <class T>
class Grid;
}

namespace yore::detail {

inline constexpr std::size_t largest_inline = 32;

template <class T>
inline constexpr bool lies_inline = std::is_trivially_copyable_v<T> && sizeof(T) <= largest_inline && alignof(T) <= 8;

template <class T>
inline constexpr Layout layout_of{std::is_same_v<T, Tag> ? 0 : (lies_inline<T> ? sizeof(T) : sizeof(void*)),
                                  !lies_inline<T>};

/// `char` is not here because its sign differs by platform, nor `wchar_t` because its width does.
template <class T>
concept Whole = std::is_integral_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, bool> && !std::is_same_v<T, char> &&
                !std::is_same_v<T, wchar_t>;

template <class T>
constexpr Kind whole_kind() {
    constexpr int doublings = sizeof(T) == 8 ? 3 : sizeof(T) / 2;
    return static_cast<Kind>(static_cast<int>(std::is_signed_v<T> ? Kind::i8 : Kind::u8) + doublings);
}

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Length>
inline constexpr bool is_std_array<std::array<T, Length>> = true;

template <class T>
constexpr Kind kind_of() {
    if constexpr (std::is_same_v<T, bool>)
        return Kind::boolean;
    else if constexpr (std::is_same_v<T, char>)
        return Kind::character;
    else if constexpr (Whole<T>)
        return whole_kind<T>();
    else if constexpr (std::is_same_v<T, float>)
        return Kind::f32;
    else if constexpr (std::is_same_v<T, double>)
        return Kind::f64;
    else if constexpr (std::is_same_v<T, Id>)
        return Kind::id;
    else if constexpr (std::is_same_v<T, Tag>)
        return Kind::tag;
    else if constexpr (std::is_same_v<T, std::string>)
        return Kind::string;
    else if constexpr (requires { YoreNamed<T>::enumerators; })
        return Kind::enumeration;
    else if constexpr (requires { YoreNamed<T>::is_record; })
        return Kind::record;
    else if constexpr (requires { YoreNamed<T>::name; })
        return Kind::object;
    else if constexpr (is_a<T, std::pair>)
        return Kind::pair;
    else if constexpr (is_a<T, std::tuple> || std::is_same_v<T, std::monostate>)
        return Kind::tuple;
    else if constexpr (is_std_array<T>)
        return Kind::array;
    else if constexpr (is_a<T, std::optional>)
        return Kind::optional;
    else if constexpr (is_a<T, std::variant>)
        return Kind::variant;
    else if constexpr (is_a<T, std::vector>)
        return Kind::list;
    else if constexpr (is_a<T, std::deque>)
        return Kind::deque;
    else if constexpr (is_a<T, std::set>)
        return Kind::set;
    else if constexpr (is_a<T, std::unordered_set>)
        return Kind::hash_set;
    else if constexpr (is_a<T, std::map>)
        return Kind::map;
    else if constexpr (is_a<T, std::unordered_map>)
        return Kind::hash_map;
    else if constexpr (is_a<T, Grid>)
        return Kind::grid;
    else
        return Kind::unsavable;
}

/// Loading makes a value and then fills it, so a type that cannot be made from nothing cannot be saved.
template <class T>
concept Makeable = kind_of<T>() == Kind::object || std::is_default_constructible_v<T>;

}  // namespace yore::detail

#pragma once

// What kind of thing each C++ type is, and how it lies in storage.

#include <yore/types/archive.hpp>
#include <yore/types/body.hpp>
#include <yore/types/id.hpp>
#include <yore/types/location.hpp>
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
                                  !lies_inline<T>, (lies_inline<T> ? alignof(T) : alignof(void*)) > 4 ? 8 : 4};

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
concept Named = requires { YoreNamed<T>::name; };

/// A duration's count is saved at full width, since standard libraries differ in the width of, say, `minutes`.
template <class Rep>
using SavedCount =
    std::conditional_t<Whole<Rep>, std::conditional_t<std::is_signed_v<Rep>, std::int64_t, std::uint64_t>, Rep>;

template <class Rep>
concept Count = Whole<Rep> || std::is_same_v<Rep, float> || std::is_same_v<Rep, double>;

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
    else if constexpr (Named<T>)
        return Kind::object;
    else if constexpr (std::is_same_v<T, std::byte>)
        return Kind::u8;
    else if constexpr (is_a<T, std::pair>)
        return Kind::pair;
    else if constexpr (is_a<T, std::tuple> || std::is_same_v<T, std::monostate>)
        return Kind::tuple;
    else if constexpr (is_std_array<T>)
        return Kind::array;
    else if constexpr (is_a<T, std::optional> || is_a<T, boost::optional>)
        return Kind::optional;
    else if constexpr (is_a<T, std::variant>)
        return Kind::variant;
    else if constexpr (is_a<T, std::vector>)
        return Kind::list;
    else if constexpr (is_a<T, std::deque>)
        return Kind::deque;
    else if constexpr (is_a<T, std::set>)
        return Kind::set;
    else if constexpr (is_a<T, std::unordered_set> || is_a<T, boost::unordered::unordered_set>)
        return Kind::hash_set;
    else if constexpr (is_a<T, std::map>)
        return Kind::map;
    else if constexpr (is_a<T, std::unordered_map> || is_a<T, boost::unordered::unordered_map>)
        return Kind::hash_map;
    else if constexpr (is_a<T, Grid>)
        return Kind::grid;
    else if constexpr (is_a<T, std::multiset>)
        return Kind::multiset;
    else if constexpr (is_a<T, std::unordered_multiset> || is_a<T, boost::unordered::unordered_multiset>)
        return Kind::hash_multiset;
    else if constexpr (is_a<T, std::multimap>)
        return Kind::multimap;
    else if constexpr (is_a<T, std::unordered_multimap> || is_a<T, boost::unordered::unordered_multimap>)
        return Kind::hash_multimap;
    else if constexpr (LinkedList<T>)
        return Kind::linked_list;
    else if constexpr (Bitset<T>)
        return Kind::bitset;
    else if constexpr (Duration<T> && requires { requires Count<typename T::rep>; })
        return Kind::duration;
    else
        return Kind::unsavable;
}

/// How an enum lies in memory. `char` counts as signed everywhere, so that a value hashes alike on every platform.
template <class Underlying>
constexpr Kind underlying_kind() {
    return std::is_same_v<Underlying, char> ? Kind::i8 : whole_kind<Underlying>();
}

/// The kind of an item of a `serialize` function, where a class or an enum needs no name.
template <class T>
constexpr Kind item_kind() {
    constexpr Kind kind = kind_of<T>();
    if constexpr (kind == Kind::unsavable && std::is_enum_v<T>) {
        return underlying_kind<std::underlying_type_t<T>>();
    } else if constexpr (kind == Kind::unsavable) {
        return std::is_class_v<T> || std::is_same_v<T, wchar_t> || std::is_same_v<T, long double> ? Kind::object : kind;
    } else if constexpr (kind == Kind::bitset) {
        return Kind::object;  // As Boost's header makes it, whether or not that is included.
    } else if constexpr (kind == Kind::duration) {
        return overloads::FreeSerialize<T> ? Kind::object : kind;
    } else if constexpr (kind >= Kind::list && kind <= Kind::hash_multiset) {
        // Only Boost's own function can make such elements.
        using Element = typename T::value_type;
        return !std::is_default_constructible_v<Element> && overloads::ConstructData<Element> &&
                       overloads::FreeSerialize<T>
                   ? Kind::object
                   : kind;
    } else {
        return kind;
    }
}

template <class T, bool Nameless>
constexpr Kind described_kind() {
    if constexpr (Nameless) {
        return item_kind<T>();
    } else {
        return kind_of<T>();
    }
}

/// Loading makes a value and then fills it. A class may keep its constructor for Boost's eyes only.
template <class T, bool Nameless>
concept Makeable =
    std::is_default_constructible_v<T> || (described_kind<T, Nameless>() == Kind::object && !std::is_abstract_v<T> &&
                                           std::is_destructible_v<T> && !overloads::ConstructData<T>);

}  // namespace yore::detail

#pragma once

// Questions about a C++ type that need none of its headers, which would cost every user.

#include <boost/serialization/serialization.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>

// NOLINTBEGIN(readability-identifier-naming): Boost's names
namespace boost {
template <class T>
class optional;

namespace serialization {
template <class T>
struct implementation_level;
}

namespace unordered {
template <class Key, class Hash, class Equal, class Allocator>
class unordered_set;
template <class Key, class Hash, class Equal, class Allocator>
class unordered_multiset;
template <class Key, class Mapped, class Hash, class Equal, class Allocator>
class unordered_map;
template <class Key, class Mapped, class Hash, class Equal, class Allocator>
class unordered_multimap;
}  // namespace unordered
}  // namespace boost
// NOLINTEND(readability-identifier-naming)

namespace yore {
template <bool Saving>
class Archive;
}

namespace yore::detail {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Length>
inline constexpr bool is_std_array<std::array<T, Length>> = true;

template <class T>
concept FromBoost = is_a<T, boost::optional> || is_a<T, boost::unordered::unordered_set> ||
                    is_a<T, boost::unordered::unordered_multiset> || is_a<T, boost::unordered::unordered_map> ||
                    is_a<T, boost::unordered::unordered_multimap>;

// These types are known by their members. Each test fails for a class that is derived from one, and may hold more.

template <class T>
concept SwapsItself = requires { static_cast<void (T::*)(T&)>(&T::swap); };

template <class T>
inline constexpr bool takes_element_and_allocator = false;
template <template <class...> class Template, class Element, class Allocator>
    requires requires { typename Allocator::value_type; }
inline constexpr bool takes_element_and_allocator<Template<Element, Allocator>> = true;

template <class T>
concept LinkedList =
    takes_element_and_allocator<T> && requires(T list) { list.splice(list.end(), list); } && SwapsItself<T>;

template <class T>
inline constexpr bool takes_size = false;
template <template <std::size_t> class Template, std::size_t Size>
inline constexpr bool takes_size<Template<Size>> = true;

template <class T>
concept Bitset = takes_size<T> && requires(T bits) {
    bits.to_ullong();
    { bits.flip() } -> std::same_as<T&>;
};

template <class T>
concept Duration = requires(T duration) {
    T::period::num;
    { T::zero() } -> std::same_as<T>;
    { duration.count() } -> std::same_as<typename T::rep>;
};

template <class T>
concept BoostVariant = requires(T variant) {
    typename T::types;
    variant.which();
} && SwapsItself<T>;

// Each of these ties with Boost's catch-all of the same name, so a call compiles only if there is a better overload.
namespace overloads {

template <class Archive, class T>
void serialize(Archive&, T&, unsigned);
template <class Archive, class T>
void load_construct_data(Archive&, T*, unsigned);

template <class T>
concept FreeSerialize = requires(Archive<true>& archive, T& value, boost::serialization::version_type version) {
    serialize(archive, value, version);
};

template <class T>
concept ConstructData = requires(Archive<false>& archive, T* room, boost::serialization::version_type version) {
    load_construct_data(archive, room, version);
};

}  // namespace overloads

template <class T>
concept PrimitiveLevel = boost::serialization::implementation_level<T>::value == 1;

struct NamesSerialize {
    int serialize;
};
template <class T>
struct NamesSerializeTwice : T, NamesSerialize {};

/// The member may be private, so this asks only whether its name would be ambiguous beside another.
template <class T>
constexpr bool has_serialize() {
    if constexpr (overloads::FreeSerialize<T>) {
        return true;
    } else if constexpr (!std::is_class_v<T>) {
        return false;
    } else if constexpr (std::is_final_v<T> || std::is_polymorphic_v<T>) {
        return !PrimitiveLevel<T>;
    } else {
        return !requires { &NamesSerializeTwice<T>::serialize; };
    }
}

}  // namespace yore::detail

#pragma once

// Turns a C++ type into a `Type`.

#include <yore/types/detail/kinds.hpp>

#include <new>

namespace yore::detail {

template <class T, bool Nameless>
void describe(Type& type);

template <class T, bool Nameless>
const Type& type_of_part() {
    using Plain = std::remove_cv_t<T>;
    return intern_type(typeid(std::conditional_t<Nameless, void(Archive<true>, Plain*), Plain*>),
                       describe<Plain, Nameless>);
}

template <class T, bool Nameless = false>
const Type& type_of() {
    static const Type& type = type_of_part<T, Nameless>();
    return type;
}

template <class T>
void* address(const T& value) {
    return const_cast<void*>(static_cast<const void*>(__builtin_addressof(value)));
}

template <std::size_t Index, class T>
const auto& member_at(const T& value) {
    if constexpr (kind_of<T>() == Kind::record) {
        return boost::hana::second(boost::hana::at_c<Index>(boost::hana::accessors<T>()))(value);
    } else {
        return std::get<Index>(value);
    }
}

template <class T, std::size_t Index>
const char* member_name() {
    if constexpr (kind_of<T>() == Kind::record) {
        return boost::hana::first(boost::hana::at_c<Index>(boost::hana::accessors<T>())).c_str();
    } else {
        return "";
    }
}

template <class T, bool Nameless, std::size_t... Index>
void describe_members(Type& type, std::index_sequence<Index...> /*all*/) {
    (type.add_part(type_of_part<std::remove_cvref_t<decltype(member_at<Index>(std::declval<T&>()))>, Nameless>(),
                   member_name<T, Index>()),
     ...);
    type.length = sizeof...(Index);
    type.member = [](const Type&, [[maybe_unused]] void* value, std::size_t index) {
        const std::array<void*, sizeof...(Index)> members{address(member_at<Index>(*static_cast<T*>(value)))...};
        return members[index];
    };
}

template <class T, bool Nameless, std::size_t... Index>
void describe_variant(Type& type, std::index_sequence<Index...> /*all*/) {
    (type.add_part(type_of_part<std::variant_alternative_t<Index, T>, Nameless>()), ...);
    type.chosen = [](const void* value) {
        const auto* variant = static_cast<const T*>(value);
        Choice choice{variant->index(), nullptr};
        static_cast<void>(((choice.value = std::get_if<Index>(variant)) || ...));
        return choice;
    };
    if constexpr ((std::is_default_constructible_v<std::variant_alternative_t<Index, T>> && ...)) {
        type.choose = [](const Type&, void* value, std::size_t index) {
            void* made = nullptr;
            static_cast<void>(
                ((index == Index && (made = address(static_cast<T*>(value)->template emplace<Index>()))) || ...));
            return made;
        };
    } else {
        type.construct = nullptr;
    }
}

template <class T, bool Nameless>
void describe_optional(Type& type) {
    type.add_part(type_of_part<typename T::value_type, Nameless>());
    type.chosen = [](const void* value) {
        const auto& optional = *static_cast<const T*>(value);
        return Choice{0, optional ? address(*optional) : nullptr};
    };
    if constexpr (std::is_default_constructible_v<typename T::value_type>) {
        type.choose = [](const Type&, void* value, std::size_t index) {
            static_cast<T*>(value)->reset();
            return index == 0 ? address(static_cast<T*>(value)->emplace()) : nullptr;
        };
    } else {
        type.construct = nullptr;
    }
}

template <class T>
T made_empty() {
    if constexpr (std::is_default_constructible_v<T>) {
        return T();
    } else {
        // A class may keep its constructor for Boost's eyes only.
        alignas(T) std::array<std::byte, sizeof(T)> room;
        auto* made = reinterpret_cast<T*>(room.data());
        boost::serialization::access::construct(made);
        T moved = std::move(*made);
        made->~T();
        return moved;
    }
}

template <class T, class Key, class... Mapped>
bool add_element(const Type& /*type*/, void* value, FillElement fill) {
    auto& collection = *static_cast<T*>(value);
    const auto before = collection.size();
    [&](Key key, Mapped... mapped) {
        const std::array<void*, 2> parts{address(key), address(mapped)...};
        fill(parts[0], parts[1]);
        collection.insert(collection.end(), typename T::value_type(std::move(key), std::move(mapped)...));
    }(made_empty<Key>(), made_empty<Mapped>()...);
    return collection.size() > before;
}

template <class T, bool Nameless, class... Parts>
void describe_elements(Type& type) {
    (type.add_part(type_of_part<Parts, Nameless>()), ...);
    type.count = [](const Type&, const void* value) { return static_cast<const T*>(value)->size(); };
    type.clear = [](void* value) { static_cast<T*>(value)->clear(); };
    type.each = [](const Type&, const void* value, ReadElement read) {
        for (const typename T::value_type& element : *static_cast<const T*>(value)) {
            if constexpr (sizeof...(Parts) == 2) {
                read(address(element.first), address(element.second));
            } else {
                read(address(element), nullptr);
            }
        }
    };
    if constexpr ((Makeable<Parts> && ...) && (std::is_move_assignable_v<Parts> && ...)) {
        type.add = add_element<T, Parts...>;
    } else {
        type.construct = nullptr;
    }
}

/// What, besides its elements, decides how a collection lies in memory.
template <class T>
const std::type_info* collection_identity() {
    constexpr bool usual_allocator = is_a<typename T::allocator_type, std::allocator>;
    if constexpr (requires { typename T::hasher; }) {
        constexpr bool usual = is_a<typename T::hasher, std::hash> &&
                               std::is_same_v<typename T::key_equal, std::equal_to<typename T::key_type>>;
        return usual && usual_allocator ? nullptr : &typeid(T);
    } else if constexpr (requires { typename T::key_compare; }) {
        return std::is_same_v<typename T::key_compare, std::less<typename T::key_type>> && usual_allocator ? nullptr
                                                                                                           : &typeid(T);
    } else {
        return usual_allocator ? nullptr : &typeid(T);
    }
}

template <class T, bool Nameless>
void describe(Type& type) {
    constexpr Kind kind = kind_of<T>();
    type.kind = kind;
    if constexpr (!std::is_array_v<T>) {
        type.size = sizeof(T);
        type.align = alignof(T);
        type.layout = layout_of<T>;
        type.destroy = [](void* value) { static_cast<T*>(value)->~T(); };
        if constexpr (Makeable<T>) type.construct = [](void* room) { ::new (room) T(made_empty<T>()); };
    }
    if constexpr (requires { YoreNamed<T>::name; }) type.set_name(YoreNamed<T>::name);
    if constexpr (kind == Kind::unsavable || requires { YoreNamed<T>::name; }) type.identity = &typeid(T);

    if constexpr (kind == Kind::enumeration) {
        const auto& listed = YoreNamed<T>::YoreScope::yore_values;
        std::array<std::int64_t, std::extent_v<std::remove_reference_t<decltype(listed)>>> values{};
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<std::int64_t>(listed[i]);
        type.add_enumerators(YoreNamed<T>::enumerators, values.data());
    } else if constexpr (kind == Kind::record) {
        describe_members<T, false>(type, MemberIndices<T>{});
    } else if constexpr (std::is_same_v<T, std::monostate>) {
        type.identity = &typeid(T);
    } else if constexpr (kind == Kind::pair || kind == Kind::tuple) {
        describe_members<T, Nameless>(type, std::make_index_sequence<std::tuple_size_v<T>>{});
    } else if constexpr (kind == Kind::array) {
        type.add_part(type_of_part<typename T::value_type, Nameless>());
        type.length = std::tuple_size_v<T>;
        type.member = [](const Type&, void* value, std::size_t index) {
            return address(static_cast<T*>(value)->data()[index]);
        };
    } else if constexpr (kind == Kind::optional) {
        describe_optional<T, Nameless>(type);
    } else if constexpr (kind == Kind::variant) {
        describe_variant<T, Nameless>(type, std::make_index_sequence<std::variant_size_v<T>>{});
    } else if constexpr (kind == Kind::map || kind == Kind::hash_map) {
        describe_elements<T, Nameless, typename T::key_type, typename T::mapped_type>(type);
        type.identity = collection_identity<T>();
    } else if constexpr (kind >= Kind::list && kind <= Kind::hash_set) {
        describe_elements<T, Nameless, typename T::value_type>(type);
        type.identity = collection_identity<T>();
    } else if constexpr (kind == Kind::grid) {
        type.add_part(type_of_part<typename T::value_type, Nameless>());
    } else if constexpr (kind == Kind::unsavable && Nameless && std::is_enum_v<T>) {
        type.kind = whole_kind<std::underlying_type_t<T>>();
    } else if constexpr (kind == Kind::object || (kind == Kind::unsavable && Nameless && std::is_class_v<T>)) {
        describe_object<T>(type);
    }
}

}  // namespace yore::detail

/// @cond
YORE_STRUCT(yore::Int2, x, y);
YORE_STRUCT(yore::Int3, x, y, z);
/// @endcond

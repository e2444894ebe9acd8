#pragma once

// The part of a `Type` that reads and fills a container.

#include <yore/types/detail/compiler.hpp>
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

template <class T>
void* address(const T& value) {
    return const_cast<void*>(static_cast<const void*>(YORE_ADDRESSOF(value)));
}

template <class T>
void construct_empty(void* room) {
    if constexpr (std::is_default_constructible_v<T>) {
        ::new (room) T();
    } else {
        boost::serialization::access::construct(static_cast<T*>(room));
    }
}

template <class T>
T made_empty() {
    if constexpr (std::is_default_constructible_v<T>) {
        return T();
    } else {
        alignas(T) std::array<std::byte, sizeof(T)> room{};
        construct_empty<T>(room.data());
        auto* made = std::launder(reinterpret_cast<T*>(room.data()));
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
        if constexpr (requires { typename T::key_type; }) {
            collection.insert(collection.end(), typename T::value_type(std::move(key), std::move(mapped)...));
        } else {
            collection.push_back(std::move(key));
        }
    }(made_empty<Key>(), made_empty<Mapped>()...);
    return collection.size() > before;
}

/// Writes nothing to a set or a map that is in order already, since a `serialize` function may share it with others.
template <class T, class Key, class... Mapped>
void rebuild_unordered(void* value, const std::vector<ElementView>& elements) {
    auto& collection = *static_cast<T*>(value);
    T fresh(0, collection.hash_function(), collection.key_eq(), collection.get_allocator());
    fresh.reserve(elements.size());
    for (const ElementView element : elements)
        fresh.emplace(*static_cast<const Key*>(element.first), *static_cast<const Mapped*>(element.second)...);
    bool same = (kind_of<T>() == Kind::hash_set || kind_of<T>() == Kind::hash_map) &&
                fresh.bucket_count() == collection.bucket_count() &&
                fresh.max_load_factor() == collection.max_load_factor();
    for (auto was = collection.begin(), is = fresh.begin(); same && is != fresh.end(); ++was, ++is) {
        if constexpr (sizeof...(Mapped) == 0) {
            same = fresh.key_eq()(*was, *is);
        } else {
            same = fresh.key_eq()(was->first, is->first);
        }
    }
    if (!same) collection.swap(fresh);
}

/// What, besides its elements, decides how a collection lies in memory.
template <class T>
const std::type_info* collection_identity() {
    constexpr bool usual_allocator = is_a<typename T::allocator_type, std::allocator>;
    if constexpr (LinkedList<T>) {
        return &typeid(T);
    } else if constexpr (requires { typename T::hasher; }) {
        constexpr bool usual = !FromBoost<T> && is_a<typename T::hasher, std::hash> &&
                               std::is_same_v<typename T::key_equal, std::equal_to<typename T::key_type>>;
        return usual && usual_allocator ? nullptr : &typeid(T);
    } else if constexpr (requires { typename T::key_compare; }) {
        return std::is_same_v<typename T::key_compare, std::less<typename T::key_type>> && usual_allocator ? nullptr
                                                                                                           : &typeid(T);
    } else {
        return usual_allocator ? nullptr : &typeid(T);
    }
}

template <class T, bool Nameless, class... Parts>
void describe_elements(Type& type) {
    (type.add_part(type_of_part<Parts, Nameless>()), ...);
    type.identity = collection_identity<T>();
    type.has_own_state = !std::is_empty_v<typename T::allocator_type> ||
                         requires { requires !std::is_empty_v<typename T::key_compare>; } ||
                         requires { requires !std::is_empty_v<typename T::hasher>; } ||
                         requires { requires !std::is_empty_v<typename T::key_equal>; };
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
    if constexpr (((Makeable<Parts, Nameless> && std::is_move_constructible_v<Parts>) && ...)) {
        type.add = add_element<T, Parts...>;
    } else {
        type.fillable = false;
    }
    if constexpr (requires {
                      requires std::is_swappable_v<typename T::hasher> && std::is_swappable_v<typename T::key_equal>;
                  } && (std::is_copy_constructible_v<Parts> && ...)) {
        type.rebuild = rebuild_unordered<T, Parts...>;
    }
}

}  // namespace yore::detail

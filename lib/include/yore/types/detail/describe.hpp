#pragma once

// Turns a C++ type into a `Type`.

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/describe_elements.hpp>
#include <yore/types/detail/kinds.hpp>

namespace yore::detail {

template <class T, bool Nameless = false>
YORE_PER_MODULE const Type& type_of() {
    static const Type& type = type_of_part<T, Nameless>();
    return type;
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
        type.fillable = false;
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
            auto& optional = *static_cast<T*>(value);
            optional.reset();
            if (index == 0) optional.emplace();
            return optional ? address(*optional) : nullptr;
        };
    } else {
        type.fillable = false;
    }
}

template <class T>
void describe_enumeration(Type& type) {
    // The first is a placeholder, so that an enum may list none. A copy, since plugins may share the list's address.
    constexpr auto listed = std::to_array(YoreNamed<T>::YoreScope::yore_values);
    std::array<std::int64_t, listed.size()> values{};
    for (std::size_t i = 1; i < listed.size(); ++i) values[i - 1] = static_cast<std::int64_t>(listed[i]);
    type.add_enumerators(YoreNamed<T>::enumerators, values.data());
    using Underlying = std::underlying_type_t<T>;
    type.underlying = std::is_same_v<Underlying, bool> ? Kind::boolean : underlying_kind<Underlying>();
}

template <class T>
void describe_bitset(Type& type) {
    type.length = T{}.size();
    type.to_plain = [](const void* value, void* digits) {
        *static_cast<std::string*>(digits) = static_cast<const T*>(value)->to_string();
    };
    type.from_plain = [](void* value, const void* digits) {
        *static_cast<T*>(value) = T{*static_cast<const std::string*>(digits)};
        return true;
    };
}

template <class T>
void describe_duration(Type& type) {
    using Saved = SavedCount<typename T::rep>;
    type.add_part(type_of_part<Saved, false>());
    type.period_num = T::period::num;
    type.period_den = T::period::den;
    type.to_plain = [](const void* value, void* count) {
        *static_cast<Saved*>(count) = static_cast<const T*>(value)->count();
    };
    type.from_plain = [](void* value, const void* count) {
        const Saved saved = *static_cast<const Saved*>(count);
        const auto held = static_cast<typename T::rep>(saved);
        *static_cast<T*>(value) = T{held};
        return std::is_floating_point_v<Saved> || held == saved;
    };
}

/// Stands for a member that a `serialize` function can only save whole or not at all.
struct AnyLeaf {
    template <class T>
        requires(std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Id> ||
                 std::is_same_v<T, std::string> || (kind_of<T>() >= Kind::list && kind_of<T>() <= Kind::hash_map))
    operator T() const;
};

template <class T, class... Leaves>
constexpr std::size_t count_leaves() {
    constexpr std::size_t most = 32;
    if constexpr (sizeof...(Leaves) < most && requires { T{Leaves{}..., AnyLeaf{}}; }) {
        return count_leaves<T, Leaves..., AnyLeaf>();
    } else {
        constexpr bool has_more = requires { T{Leaves{}..., Anything{}}; } || requires { T{Leaves{}..., {}}; };
        return has_more ? 0 : sizeof...(Leaves);
    }
}

/// An item of a `serialize` function is filled where it lies, so it may be abstract, or have no constructor in sight.
template <class T, bool Nameless>
void describe_lifetime(Type& type) {
    type.size = sizeof(T);
    type.align = alignof(T);
    type.layout = layout_of<T>;
    if constexpr (std::is_default_constructible_v<T> || (!Nameless && Makeable<T, false>)) {
        type.construct = construct_empty<T>;
    } else {
        type.fillable = Nameless;
    }
    if constexpr (std::is_destructible_v<T> && !std::is_abstract_v<T>) {
        type.destroy = [](void* value) { static_cast<T*>(value)->~T(); };
    }
}

template <class T, bool Nameless>
void describe(Type& type) {
    constexpr Kind kind = described_kind<T, Nameless>();
    type.kind = kind;
    if constexpr (!std::is_array_v<T>) describe_lifetime<T, Nameless>(type);
    if constexpr (Named<T>) type.set_name(YoreNamed<T>::name);
    if constexpr (kind > Kind::grid || Named<T> || FromBoost<T> || kind_of<T>() == Kind::unsavable)
        type.identity = &typeid(T);

    if constexpr (kind == Kind::enumeration) {
        describe_enumeration<T>(type);
    } else if constexpr (kind == Kind::record) {
        describe_members<T, false>(type, MemberIndices<T>{});
        // In these two cases YORE_STRUCT cannot tell whether it lists every member.
        type.has_own_state = (type.length == 0 && !std::is_empty_v<T>) || requires { std::tuple_size<T>::value; };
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
    } else if constexpr (kind >= Kind::multimap && kind <= Kind::hash_map) {
        describe_elements<T, Nameless, typename T::key_type, typename T::mapped_type>(type);
    } else if constexpr (kind >= Kind::list && kind <= Kind::hash_multiset) {
        describe_elements<T, Nameless, typename T::value_type>(type);
    } else if constexpr (kind == Kind::grid) {
        type.add_part(type_of_part<typename T::value_type, Nameless && !Named<typename T::value_type>>());
    } else if constexpr (kind == Kind::bitset) {
        describe_bitset<T>(type);
    } else if constexpr (kind == Kind::duration) {
        describe_duration<T>(type);
    } else if constexpr (kind == Kind::object) {
        describe_object<T>(type);
        if constexpr (std::is_aggregate_v<T>) type.leaf_count = count_leaves<T>();
    } else if constexpr (std::is_enum_v<T>) {
        if (std::is_same_v<std::underlying_type_t<T>, char>) type.underlying = Kind::character;
    }

    // yore 0.2 took these for classes, and saved them if the game wrote a function for them.
    constexpr bool was_class =
        FromBoost<T> || kind == Kind::linked_list || (kind >= Kind::multiset && kind <= Kind::hash_multimap);
    if constexpr (Nameless && was_class) {
        if constexpr (overloads::FreeSerialize<T>) describe_loading<T>(type);
    }
}

}  // namespace yore::detail

/// @cond
YORE_STRUCT(yore::Int2, x, y);
YORE_STRUCT(yore::Int3, x, y, z);
YORE_STRUCT(yore::Location, level, cell);
YORE_STRUCT(yore::Body, width, height, depth, gaps);
/// @endcond

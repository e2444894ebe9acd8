#pragma once

#include <yore/types/detail/compiler.hpp>

#include <boost/hana/accessors.hpp>
#include <boost/hana/adapt_struct.hpp>
#include <boost/hana/at.hpp>
#include <boost/hana/first.hpp>
#include <boost/hana/length.hpp>
#include <boost/hana/second.hpp>
#include <boost/preprocessor/control/iif.hpp>
#include <boost/preprocessor/facilities/is_empty.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

/// The name under which a struct, an enum or a class is saved; the macros below specialise it. It is outside
/// namespace yore so that a game's `Kind` or `Tag`, written in a macro, cannot be taken for yore's own.
template <class T>
struct YoreNamed {};

/// A macro declares this again, which makes another type anywhere but at global scope.
struct YoreGlobalScope;

namespace yore::detail {

struct Anything {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... Index>
consteval bool takes_more_than(std::index_sequence<Index...> /*listed*/) {
    return std::is_aggregate_v<T> && requires { T{(static_cast<void>(Index), Anything{})..., Anything{}}; };
}

template <class T>
using MemberIndices = std::make_index_sequence<decltype(boost::hana::length(boost::hana::accessors<T>()))::value>;

}  // namespace yore::detail

// The structured binding is the exact check of the member list; the static_assert says what to do about it.
// Hana's macro expands in its own namespace, where a bare `Sequence` or `Ring` would be Hana's: hence `::Struct`.
// clang-format off

/// @cond
#define YORE_DETAIL_AT_GLOBAL_SCOPE(Macro)                                                                    \
    struct YoreGlobalScope;                                                                                   \
    static_assert(std::is_same_v<YoreGlobalScope, ::YoreGlobalScope>,                                         \
                  Macro " goes outside every namespace, with the type's full name, such as game::Stats")

// MSVC's default preprocessor has no __VA_OPT__, so a struct with no members takes other macros.
#define YORE_DETAIL_IF_EMPTY(Then, Else, ...) BOOST_PP_IIF(BOOST_PP_IS_EMPTY(__VA_ARGS__), Then, Else)
#define YORE_DETAIL_ADAPT_EMPTY(Struct, ...) BOOST_HANA_ADAPT_STRUCT(::Struct)
#define YORE_DETAIL_ADAPT(Struct, ...) BOOST_HANA_ADAPT_STRUCT(::Struct, __VA_ARGS__)
#define YORE_DETAIL_BIND_EMPTY(Struct, ...)
#define YORE_DETAIL_BIND(Struct, ...)                                                                         \
    YORE_BEGIN_SHADOWING                                                                                      \
    static void lists_every_member(const std::type_identity_t<Struct>& yore_value) {                          \
        [[maybe_unused]] const auto& [__VA_ARGS__] = yore_value;                                              \
    }                                                                                                         \
    YORE_END_SHADOWING
/// @endcond

/// Makes a struct savable: `YORE_STRUCT(game::Stats, might, wits);`.
/// Write it at global scope in the struct's own header, and list every member. Members are saved by name.
#define YORE_STRUCT(Struct, ...)                                                                              \
    YORE_DETAIL_AT_GLOBAL_SCOPE("YORE_STRUCT");                                                               \
    static_assert(!std::is_enum_v<Struct>, #Struct " is an enum: describe it with YORE_ENUM");                \
    YORE_DETAIL_IF_EMPTY(YORE_DETAIL_ADAPT_EMPTY, YORE_DETAIL_ADAPT, __VA_ARGS__)(Struct, __VA_ARGS__);       \
    static_assert(!yore::detail::takes_more_than<Struct>(yore::detail::MemberIndices<Struct>{}),              \
                  "YORE_STRUCT(" #Struct ", ...) must list every member; use std::array for a C array");      \
    static_assert(std::is_default_constructible_v<Struct>,                                                    \
                  "YORE_STRUCT(" #Struct ", ...) needs a struct that can be made without arguments");         \
    template <>                                                                                               \
    struct YoreNamed<Struct> {                                                                                \
        static constexpr const char* name = #Struct;                                                          \
        static constexpr bool is_record = true;                                                               \
        YORE_DETAIL_IF_EMPTY(YORE_DETAIL_BIND_EMPTY, YORE_DETAIL_BIND, __VA_ARGS__)(Struct, __VA_ARGS__)      \
    }

/// Makes an enum savable: `YORE_ENUM(game::Faction, orc, elf);`.
/// Write it at global scope in the enum's own header. Values are saved by name. One that is not listed is saved as
/// the listed flags that it combines, or as a number.
#define YORE_ENUM(Enum, ...)                                                                                  \
    YORE_DETAIL_AT_GLOBAL_SCOPE("YORE_ENUM");                                                                 \
    static_assert(std::is_enum_v<Enum>, #Enum " is no enum: describe it with YORE_STRUCT");                   \
    template <>                                                                                               \
    struct YoreNamed<Enum> {                                                                                  \
        static constexpr const char* name = #Enum;                                                            \
        static constexpr const char* enumerators = "" #__VA_ARGS__;                                           \
        struct YoreScope {                                                                                    \
            using enum Enum;                                                                                  \
            static constexpr Enum yore_values[] = {Enum{}, __VA_ARGS__};                                      \
        };                                                                                                    \
    }

/// Makes a class with a Boost `serialize` function savable: `YORE_TYPE(game::Spell);`.
/// Write it at global scope in the class's own header.
#define YORE_TYPE(Class)                                                                                      \
    YORE_DETAIL_AT_GLOBAL_SCOPE("YORE_TYPE");                                                                 \
    template <>                                                                                               \
    struct YoreNamed<Class> {                                                                                 \
        static constexpr const char* name = #Class;                                                           \
    }

// clang-format on

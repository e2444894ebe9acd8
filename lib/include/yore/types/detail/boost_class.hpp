#pragma once

// How a class hands its items to an archive: by its `serialize` function, or as Boost's own archives would take it.

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/traits.hpp>
#include <yore/types/type.hpp>

#include <array>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): Boost's names
namespace boost::mpl {
template <class Sequence>
struct begin;
template <class Sequence>
struct end;
template <class Iterator>
struct deref;
template <class Iterator>
struct next;
}  // namespace boost::mpl

namespace boost::serialization {
namespace void_cast_detail {
class void_caster;
}

namespace detail {
template <class Base, class Derived>
struct base_register;

/// `base_object` registers a polymorphic base for the sake of pointers, with code that only Boost's archives bring.
/// Where they are not included there is nothing to register with, and so nothing to link.
template <class Base, class Derived>
    requires(!requires { sizeof(std::conditional_t<true, void_cast_detail::void_caster, Base>); })
struct base_register<Base, Derived> {
    static const void* invoke() { return nullptr; }
};
}  // namespace detail
}  // namespace boost::serialization
// NOLINTEND(readability-identifier-naming)

namespace yore::detail {

/// What `operator<<` gives in the classic locale, with every digit of a float.
[[nodiscard]] YORE_API std::string streamed_out(Callback<void(std::ostream&)> write);
YORE_API void streamed_in(const std::string& text, const std::type_info& type, Callback<void(std::istream&)> read);

/// An exponent, and three doubles whose sum is the fraction: exact for the `long double` of every platform.
[[nodiscard]] YORE_API std::array<double, 4> split_long_double(long double number);
[[nodiscard]] YORE_API long double joined_long_double(const std::array<double, 4>& parts);

[[noreturn]] YORE_API void refuse_alternative(const std::type_info& variant);

/// Saves `to_item()`, or loads such an item and hands it to `from_item`.
template <bool Saving, class ToItem, class FromItem>
void transfer_as(Archive<Saving>& archive, ToItem to_item, FromItem from_item) {
    if constexpr (Saving) {
        archive << to_item();
    } else {
        decltype(to_item()) item{};
        archive >> item;
        from_item(item);
    }
}

template <bool Saving>
struct SaveAlternative {
    using result_type = void;
    Archive<Saving>* archive;
    void operator()(const auto& held) const { *archive << held; }
};

template <class At, class T, bool Saving>
void load_alternative(Archive<Saving>& archive, T& variant, int which) {
    if constexpr (std::is_same_v<At, typename boost::mpl::end<typename T::types>::type>) {
        refuse_alternative(typeid(T));
    } else if (which != 0) {
        load_alternative<typename boost::mpl::next<At>::type>(archive, variant, which - 1);
    } else {
        typename boost::mpl::deref<At>::type held{};
        archive >> held;
        variant = std::move(held);
    }
}

/// The items that Boost's own function gives, without its exception, which needs Boost's library.
template <class T, bool Saving>
void transfer_variant(Archive<Saving>& archive, T& variant) {
    int which = variant.which();
    archive & which;
    if constexpr (Saving) {
        SaveAlternative<Saving> visitor{&archive};
        variant.apply_visitor(visitor);
    } else {
        load_alternative<typename boost::mpl::begin<typename T::types>::type>(archive, variant, which);
    }
}

template <std::size_t Size>
struct NumberOfSize {
    template <class T>
        requires(std::is_arithmetic_v<T> && sizeof(T) == Size)
    operator T() const;
};

template <class T, std::size_t... Index>
constexpr bool is_only_numbers(std::index_sequence<Index...> /*each*/) {
    return std::is_aggregate_v<T> && requires { T{(static_cast<void>(Index), NumberOfSize<alignof(T)>{})...}; };
}

/// Padding would make equal values hash differently.
template <class T>
concept Unpadded =
    std::is_trivially_copyable_v<T> && (std::has_unique_object_representations_v<T> ||
                                        is_only_numbers<T>(std::make_index_sequence<sizeof(T) / alignof(T)>{}));

/// A class that is nothing but a `Held`, as `BOOST_STRONG_TYPEDEF` makes them.
template <class T, class Held>
concept Wraps = sizeof(T) == sizeof(Held) && requires(T value) { value.operator Held&(); };

/// The compiler names `T` with the error, once for saving and loading both.
template <class T>
struct CannotSave {
    static constexpr bool points = std::is_pointer_v<T> || requires(T pointer) { pointer.get() == nullptr; };
    static_assert(!points, "yore cannot save a pointer: keep a yore::Id, or the value itself");
    static_assert(points,
                  "this type has no serialize function: write one, or include its header from <boost/serialization/>");
};

template <class T, bool Saving>
void transfer_class(Archive<Saving>& archive, T& value, [[maybe_unused]] unsigned version) {
    if constexpr (BoostVariant<T>) {
        transfer_variant(archive, value);
    } else if constexpr (has_serialize<T>()) {
        boost::serialization::serialize_adl(archive, value, version);
    } else if constexpr (Bitset<T>) {
        transfer_as(archive, [&] { return value.to_string(); }, [&](const auto& digits) { value = T{digits}; });
    } else if constexpr (std::is_same_v<T, long double>) {
        transfer_as(
            archive, [&] { return split_long_double(value); },
            [&](const auto& parts) { value = joined_long_double(parts); });
    } else if constexpr (std::is_same_v<T, wchar_t>) {
        transfer_as(
            archive, [&] { return static_cast<char32_t>(value); }, [&](auto unit) { value = static_cast<T>(unit); });
    } else if constexpr (std::is_same_v<T, std::wstring>) {
        transfer_as(
            archive, [&] { return std::vector<char32_t>(value.begin(), value.end()); },
            [&](const auto& units) { value.assign(units.begin(), units.end()); });
    } else if constexpr (requires { requires Wraps<T, decltype(value.t)>; }) {
        archive & value.t;
    } else if constexpr (Wraps<T, std::size_t>) {
        // The size of a collection, which must be one type on every platform.
        transfer_as(
            archive, [&] { return std::uint64_t{value.operator std::size_t&()}; },
            [&](std::uint64_t size) {
                value.operator std::size_t&() = size > SIZE_MAX ? SIZE_MAX : static_cast<std::size_t>(size);
            });
    } else if constexpr (Wraps<T, unsigned>) {
        archive & value.operator unsigned&();
    } else if constexpr (PrimitiveLevel<T> && requires(std::ostream& out, std::istream& in) {
                             out << value;
                             in >> value;
                         }) {
        transfer_as(
            archive, [&] { return streamed_out([&](std::ostream& out) { out << value; }); },
            [&](const auto& text) { streamed_in(text, typeid(T), [&](std::istream& in) { in >> value; }); });
    } else if constexpr (std::is_empty_v<T>) {
        // Such as `boost::blank`.
    } else if constexpr (PrimitiveLevel<T> && Unpadded<T>) {
        archive& reinterpret_cast<std::array<unsigned char, sizeof(T)>&>(value);
    } else {
        static_cast<void>(CannotSave<T>{});
    }
}

}  // namespace yore::detail

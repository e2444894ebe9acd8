#pragma once

#include <yore/types/detail/boost_class.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/type.hpp>

#include <boost/core/nvp.hpp>
#include <boost/mpl/bool.hpp>
#include <boost/serialization/access.hpp>
#include <boost/serialization/library_version_type.hpp>
#include <boost/serialization/serialization.hpp>
#include <boost/serialization/version.hpp>

#include <cstddef>
#include <string>
#include <type_traits>

namespace boost::serialization {
template <class T>
class array_wrapper;   // NOLINT(readability-identifier-naming): Boost's name
struct binary_object;  // NOLINT(readability-identifier-naming): Boost's name
}  // namespace boost::serialization

namespace yore {
namespace detail {

/// Inside a `serialize` function, classes and enums need no name, just as in Boost's own archives.
template <class T, bool Nameless>
YORE_PER_MODULE const Type& type_of();

}  // namespace detail

/// What a class's `serialize` function is given. Models Boost.Serialization's Saving or Loading Archive concept.
/// Every item is stored with its type, so tools can show it and a mismatch on loading is an error.
template <bool Saving>
class Archive {
public:
    using is_saving = boost::mpl::bool_<Saving>;
    using is_loading = boost::mpl::bool_<!Saving>;

    /// @cond
    using Transfer = std::conditional_t<Saving, detail::ReadItem, detail::FillItem>;
    explicit Archive(Transfer transfer) : transfer_{transfer} {}
    /// @endcond

    /// Saves or loads one item.
    template <class T>
    Archive& operator&(T&& item) {
        using Item = std::remove_cvref_t<T>;
        if constexpr (std::is_pointer_v<Item>) {
            static_cast<void>(detail::CannotSave<Item>{});
        } else if constexpr (detail::is_a<Item, boost::serialization::nvp>) {
            *this& item.value();
        } else if constexpr (detail::is_a<Item, boost::serialization::array_wrapper>) {
            for (std::size_t i = 0; i < item.count(); ++i) *this& item.address()[i];
        } else if constexpr (std::is_same_v<Item, boost::serialization::binary_object>) {
            Item{item}.serialize(*this, 0);  // A copy, since make_binary_object gives a const one.
        } else if constexpr (std::is_array_v<Item>) {
            for (auto& element : item) *this& element;
        } else if constexpr (std::is_class_v<Item>) {
            // A wrapper is loaded through a const temporary.
            transfer_(detail::type_of<Item, true>(), const_cast<Item*>(YORE_ADDRESSOF(item)));
        } else {
            transfer_(detail::type_of<Item, true>(), YORE_ADDRESSOF(item));
        }
        return *this;
    }

    template <class T>
        requires Saving
    Archive& operator<<(const T& item) {
        return *this & item;
    }

    template <class T>
        requires(!Saving)
    Archive& operator>>(T&& item) {
        return *this & item;
    }

    void save_binary(const void* bytes, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) *this& static_cast<const unsigned char*>(bytes)[i];
    }
    void load_binary(void* bytes, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) *this& static_cast<unsigned char*>(bytes)[i];
    }

    // The concept asks for these. With no pointers there is nothing to register or track.
    template <class T>
    void register_type(const T* /*unused*/ = nullptr) {}
    void reset_object_address(const void* /*to*/, const void* /*from*/) {}
    void delete_created_pointers() {}
    /// Declared so that a `shared_ptr` gets only the error about pointers.
    template <class Helper>
    Helper& get_helper(void* id = nullptr);
    [[nodiscard]] unsigned get_flags() const { return 0; }
    /// That of Boost 1.74's archives, whichever Boost is in use, so that a class takes the same path in every build.
    [[nodiscard]] auto get_library_version() const { return boost::serialization::library_version_type{18}; }

private:
    Transfer transfer_;
};

namespace detail {

template <class T>
void describe_loading(Type& type) {
    type.version = [](const void*) { return static_cast<unsigned>(boost::serialization::version<T>::value); };
    type.load = [](void* value, unsigned saved, FillItem take) {
        Archive<false> archive{take};
        transfer_class(archive, *static_cast<T*>(value), saved);
    };
}

template <class T>
void describe_object(Type& type) {
    describe_loading<T>(type);
    type.save = [](const void* value, ReadItem put) {
        Archive<true> archive{put};
        transfer_class(archive, *static_cast<T*>(const_cast<void*>(value)), boost::serialization::version<T>::value);
    };
}

}  // namespace detail
}  // namespace yore

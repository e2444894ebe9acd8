#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/var.hpp>

namespace yore {

class View;

/// What becomes of a link when its target is destroyed; see `Schema::link`.
enum class OnDestroy : std::uint8_t {
    cascade,  ///< The entity that holds the link is destroyed too.
    erase,    ///< The value is erased, or from a vector or a set, that element.
    refuse,   ///< Nothing, so the step is rolled back unless it changes the link itself.
};

/// "cascade", "erase" or "refuse".
[[nodiscard]] YORE_API const char* on_destroy_name(OnDestroy on_destroy);

namespace detail {

/// A variable whose ids must name living entities. It stands for every C++ type of its name and tag.
struct Link {
    const Variable* variable;
    OnDestroy on_destroy;

    friend bool operator==(const Link& a, const Link& b) {
        return a.variable->column_key == b.variable->column_key && a.on_destroy == b.on_destroy;
    }
};

/// The variable of a link. Whether a struct has just one id is left for run time.
template <class T>
const Variable& link_variable(const Var<T>& var) {
    constexpr Kind kind = kind_of<T>();
    static_assert(kind == Kind::id || kind == Kind::optional || kind == Kind::record ||
                      (kind >= Kind::list && kind <= Kind::hash_multiset),
                  "a link is a Var of yore::Id, of a std::optional of one, of a struct with one such as "
                  "yore::Location, or of a vector or a set of those");
    return var.variable();
}

[[nodiscard]] YORE_API std::vector<Id> linked_to(const View& world, Id target, const Variable& link);
[[nodiscard]] YORE_API std::vector<Id> descendants(const View& world, Id root, const Variable& link);
[[nodiscard]] YORE_API std::vector<Id> descendants(const View& world, Id root);
[[nodiscard]] YORE_API std::vector<Id> ancestors(const View& world, Id id, const Variable& link);

}  // namespace detail
}  // namespace yore

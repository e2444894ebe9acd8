#pragma once

// The values that a link may have, in whichever C++ type or dynamic type a column holds them.

#include <yore/world/link.hpp>

#include <optional>

namespace yore::detail {

/// Each step and each `destroy` looks at every link.
inline constexpr std::size_t most_links = 1024;

/// An id, an optional one, a struct with one id among its members, or a list or a set of those.
[[nodiscard]] bool can_link(const Type& type);
/// Throws `Error` if not.
void check_can_link(const Variable& variable);

/// The target of a value that is no container, or of an element.
[[nodiscard]] inline std::optional<Id> target_in(const Type& type, const void* value) {
    if (value == nullptr) return std::nullopt;
    if (type.kind == Kind::id) return *static_cast<const Id*>(value);
    if (type.kind == Kind::optional) return target_in(type.part(0), type.chosen(value).value);
    std::size_t member = 0;
    while (!type.part(member).may_hold_id) ++member;
    return target_in(type.part(member), type.member_of(value, member));
}

/// Visits the targets of a cell, which may be null, in the order in which it holds them.
template <class Visit>
void each_target(const Type& type, const void* cell, Visit visit) {
    const void* value = value_in(type.layout, cell);
    if (value != nullptr && type.has_elements()) {
        type.each(type, value, [&](const void* element, const void*) {
            if (const auto target = target_in(type.part(0), element)) visit(*target);
        });
    } else if (const auto target = target_in(type, value)) {
        visit(*target);
    }
}

/// The cell's value without the targets that `goes` picks. Only a container is left once one has gone.
[[nodiscard]] Value without_targets(const Type& type, const void* cell, Callback<bool(Id)> goes);

}  // namespace yore::detail

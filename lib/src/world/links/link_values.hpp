#pragma once

// The values that a link may have, in whichever C++ type or dynamic type a column holds them.

#include <yore/types/detail/compiler.hpp>
#include <yore/world/link.hpp>

#include <optional>

namespace yore::detail {

/// Each step and each `destroy` looks at every link.
inline constexpr std::size_t most_links = 1024;

/// An id, an optional one, a struct with one id among its members, or a list or a set of those. No list of
/// events can, since that grows with no record in its log.
[[nodiscard]] bool can_link(const Variable& variable);
[[nodiscard]] std::string why_no_link(const Variable& variable);
/// Throws that as an `Error` if it cannot.
void check_can_link(const Variable& variable);

/// `target_in` for an optional or a struct.
[[nodiscard]] const Id* target_within(const Type& type, const void* value);

/// The target of a value that is no container, or of an element. The value may be null.
[[nodiscard, YORE_ALWAYS_INLINE]] inline std::optional<Id> target_in(const Type& type, const void* value) {
    if (value != nullptr && type.kind != Kind::id) value = target_within(type, value);
    return value != nullptr ? std::optional{*static_cast<const Id*>(value)} : std::nullopt;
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

/// An `Id`, or an optional or a container of ids, that holds just that one.
[[nodiscard]] Value value_naming(Id id, const Type& type);

/// The cell's value without the targets that `goes` picks. Only a container is left once one has gone.
[[nodiscard]] Value without_targets(const Type& type, const void* cell, Callback<bool(Id)> goes);

}  // namespace yore::detail

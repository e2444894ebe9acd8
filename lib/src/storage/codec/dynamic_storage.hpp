#pragma once

// How the values of a dynamic type lie in memory.

#include <yore/types/value.hpp>

namespace yore::detail {

template <class Storage>
void store_as(Type& type) {
    type.size = sizeof(Storage);
    type.align = alignof(Storage);
    type.layout = layout_of<Storage>;
    type.construct = [](void* room) { ::new (room) Storage{}; };
    type.destroy = [](void* value) { static_cast<Storage*>(value)->~Storage(); };
}

/// For a bitset or a duration, which is then its own plain form.
template <class Plain>
void store_plain(Type& type) {
    store_as<Plain>(type);
    type.to_plain = [](const void* value, void* plain) {
        *static_cast<Plain*>(plain) = *static_cast<const Plain*>(value);
    };
    type.from_plain = [](void* value, const void* plain) {
        *static_cast<Plain*>(value) = *static_cast<const Plain*>(plain);
        return true;
    };
}

/// As a `DynamicValue`, which holds any members, choice, elements or items.
void store_as_dynamic_value(Type& type);

/// Moves a type's members out of their `DynamicValue` if they fit in a cell, which spares each value two allocations.
void store_inline_if_small(Type& type);

}  // namespace yore::detail

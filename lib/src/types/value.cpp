#include "types/registry.hpp"

#include <algorithm>

namespace yore {
namespace detail {
namespace {

std::size_t room_before(const Type& type) { return std::max(sizeof(BoxHead), type.align); }
bool over_aligned(const Type& type) { return type.align > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }

}  // namespace

void* allocate_box(const Type& type) {
    const auto size = room_before(type) + type.size;
    void* block = over_aligned(type) ? ::operator new(size, std::align_val_t{type.align}) : ::operator new(size);
    auto* room = static_cast<std::byte*>(block) + room_before(type);
    (::new (room - sizeof(BoxHead)) BoxHead)->type = &type;
    return room;
}

void free_box(const void* room) noexcept {
    const Type& type = *head_of(room).type;
    void* block = static_cast<std::byte*>(const_cast<void*>(room)) - room_before(type);
    // Not a conditional expression: clang 19 then calls both.
    if (over_aligned(type)) return ::operator delete(block, std::align_val_t{type.align});
    ::operator delete(block);
}

void release_box(const void* value) noexcept {
    if (value == nullptr || !head_of(value).release()) return;
    head_of(value).type->destroy(const_cast<void*>(value));
    free_box(value);
}

}  // namespace detail

Value::Value(const detail::Type& type) {
    if (type.layout.boxed) {
        box(type, type.construct);
    } else {
        type.construct(cell_.data());
        type_ = &type;
    }
}

bool Value::is(const detail::Type& type) const { return type_ != nullptr && detail::same_in_memory(*type_, type); }

void Value::box(const detail::Type& type, detail::Callback<void(void*)> construct) {
    void* room = detail::allocate_box(type);
    try {
        construct(room);
    } catch (...) {
        detail::free_box(room);
        throw;
    }
    ::new (cell_.data()) const void*(room);
    type_ = &type;
}

}  // namespace yore

#include "types/reflection/registry.hpp"

#include <algorithm>

namespace yore {
namespace detail {
namespace {

std::size_t room_before(const Type& type) { return std::max(sizeof(BoxHead), type.align); }
bool over_aligned(const Type& type) { return type.align > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }

std::size_t box_bytes(const Type& type) { return (room_before(type) + type.size + 7) & ~std::size_t{7}; }

/// Room for one value, not yet constructed, with one owner.
void* allocate_box(const Type& type, const Pool* pool) {
    const auto size = box_bytes(type);
    const auto block = over_aligned(type)
                           ? Pool::Block{::operator new(size, std::align_val_t{type.align}), 0}
                           : Pool::allocate(size <= Pool::largest_block ? pool : nullptr, Pool::size_classes - 1, size);
    auto* room = static_cast<std::byte*>(block.room) + room_before(type);
    ::new (room - sizeof(BoxHead)) BoxHead{{}, block.slab_offset, &type};
    return room;
}

void free_box(const void* room) noexcept {
    const BoxHead& head = head_of(room);
    void* block = static_cast<std::byte*>(const_cast<void*>(room)) - room_before(*head.type);
    if (over_aligned(*head.type)) return ::operator delete(block, std::align_val_t{head.type->align});
    Pool::free({block, head.slab_offset}, box_bytes(*head.type));
}

void destroy_box(const void* value) noexcept {
    head_of(value).type->destroy(const_cast<void*>(value));
    free_box(value);
}

/// The boxes that this thread has yet to destroy, and how many it is in the middle of.
struct Disposal {
    std::vector<const void*>* waiting = nullptr;
    int depth = 0;
};

}  // namespace

void dispose_box(const void* value) noexcept {
    const Type& type = *head_of(value).type;
    if (type.kind == Kind::string) return destroy_box(value);
    // A value may hold an `Ent` or a `World` that holds another, in a chain as long as the game.
    constexpr int deepest = 16;
    thread_local constinit Disposal disposal;
    if (disposal.depth == 0) {
        std::vector<const void*> waiting;
        for (disposal = {&waiting, 1}, destroy_box(value); !waiting.empty(); destroy_box(value)) {
            value = waiting.back();
            waiting.pop_back();
        }
        disposal = {};
        return;
    }
    try {
        if (disposal.depth >= deepest) return disposal.waiting->push_back(value);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the stack is all there is, then
    }
    ++disposal.depth;
    destroy_box(value);
    --disposal.depth;
}

}  // namespace detail

Value::Value(const detail::Type& type) {
    if (type.layout.boxed) {
        box(type, nullptr, type.construct);
    } else {
        type.construct(cell_.data());
        type_ = &type;
    }
}

bool Value::is(const detail::Type& type) const { return type_ != nullptr && detail::same_in_memory(*type_, type); }

void Value::box(const detail::Type& type, const detail::Pool* pool, detail::Callback<void(void*)> construct) {
    void* room = detail::allocate_box(type, pool);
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

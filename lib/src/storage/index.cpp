#include <yore/storage/index.hpp>

#include <algorithm>
#include <bit>

namespace yore::detail {
namespace {

/// The value at `slot`, for writing; `absent` if it had none.
template <class T>
[[gnu::always_inline]] inline T& own_value(Cells& cells, std::uint32_t slot, T absent = {}) {
    Page& page = cells.own(slot);
    if (page.find(slot, sizeof(T)) == nullptr) {
        alignas(8) std::array<std::byte, largest_inline> cell;
        ::new (cell.data()) T(absent);
        cells.exchange(layout_of<T>, page, slot, cell.data(), true);
    }
    return *reinterpret_cast<T*>(page.find(slot, sizeof(T)));
}

}  // namespace

Index::Index(HashValue hash, const Cells& values)
    : hash_{hash}, bucket_bits_{std::clamp<unsigned>(std::bit_width(values.count()) + 1, fan_bits, 30)} {
    values.each([&](std::uint32_t slot, const Page& page) { link(slot, page.find(slot, page.layout.size)); });
}

void Index::link(std::uint32_t slot, const void* cell) {
    const auto hash = spread(hash_(cell));
    const auto bucket = bucket_for(hash);
    const auto next = std::exchange(own_value(firsts_, bucket, no_key), slot);
    own_value<Neighbours>(chains_, slot) = {bucket + slot_limit, next, hash};
    if (next != no_key) own_value<Neighbours>(chains_, next).previous = slot;
}

void Index::update(const Cells& values, std::uint32_t slot) {
    if (values.count() > (1U << bucket_bits_) / 2 && bucket_bits_ < 30) {
        *this = Index{hash_, values};
        return;
    }
    const Neighbours* linked = neighbours(slot);
    if (linked != nullptr) {
        const auto [previous, next, hash] = *linked;
        (previous >= slot_limit ? own_value<std::uint32_t>(firsts_, previous - slot_limit)
                                : own_value<Neighbours>(chains_, previous).next) = next;
        if (next != no_key) own_value<Neighbours>(chains_, next).previous = previous;
    }
    if (const void* cell = values.find(slot)) {
        link(slot, cell);
    } else if (linked != nullptr) {
        chains_.assign(slot, nullptr);
        chains_.forget(slot);
        chains_.pack(slot);
    }
}

}  // namespace yore::detail

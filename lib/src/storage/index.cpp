#include <yore/storage/index.hpp>

#include <algorithm>
#include <bit>

namespace yore::detail {
namespace {

constexpr unsigned most_bucket_bits = 26;

}  // namespace

Index::Index(HashValue hash, const Cells& values)
    : hash_{hash},
      bucket_bits_{std::clamp<unsigned>(std::bit_width(values.count()) + 2, fan_bits, most_bucket_bits)},
      firsts_{Tiles::side, (1 << bucket_bits_) / Tiles::side, Value::of(no_key)} {
    values.each([&](std::uint32_t slot, const Page& page) { link(slot, page.find(slot, page.layout.size)); });
}

inline Index::Neighbours& Index::own_neighbours(std::uint32_t slot) {
    Page& page = chains_.own(slot);
    if (page.find(slot, sizeof(Neighbours)) == nullptr) {
        alignas(8) std::array<std::byte, largest_inline> blank{};
        chains_.exchange(layout_of<Neighbours>, page, slot, blank.data(), true);
    }
    return *reinterpret_cast<Neighbours*>(page.find(slot, sizeof(Neighbours)));
}

void Index::link(std::uint32_t slot, const void* cell) {
    const auto hash = spread(hash_(cell));
    const auto bucket = bucket_for(hash);
    const auto next = first_in(bucket);
    firsts_.set_inline(place_of(bucket), slot);
    own_neighbours(slot) = {bucket + slot_limit, next, hash};
    if (next != no_key) own_neighbours(next).previous = slot;
}

void Index::update(const Cells& values, std::uint32_t slot) {
    if (values.count() > (1U << bucket_bits_) / 4 && bucket_bits_ < most_bucket_bits) {
        *this = Index{hash_, values};
        return;
    }
    const Neighbours* linked = neighbours(slot);
    if (linked != nullptr) {
        const Neighbours old = *linked;
        if (old.previous >= slot_limit) {
            firsts_.set_inline(place_of(old.previous - slot_limit), old.next);
        } else {
            own_neighbours(old.previous).next = old.next;
        }
        if (old.next != no_key) own_neighbours(old.next).previous = old.previous;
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

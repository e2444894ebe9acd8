#include <yore/storage/detail/index.hpp>

#include <algorithm>
#include <bit>

namespace yore::detail {
namespace {

constexpr unsigned most_bucket_bits = 28;
/// At most one bucket in 8 is filled, so that a processor seldom guesses wrong whether a chain goes on.
constexpr unsigned spare_bits = 3;

}  // namespace

[[gnu::always_inline]] inline std::uint32_t& Index::own_first_in(std::uint32_t bucket) {
    auto* chunk = static_cast<Chunk*>(firsts_.sole(bucket / fan));
    if (chunk == nullptr) [[unlikely]]
        chunk = &Chunk::own(firsts_, bucket / fan, layout_of<std::uint32_t>, &no_key);
    return *reinterpret_cast<std::uint32_t*>(chunk->item(bucket, sizeof(std::uint32_t)));
}

[[gnu::always_inline]] inline Index::Neighbours& Index::own_neighbours(std::uint32_t slot) {
    Page& page = chains_.own(slot);
    if (page.find(slot, sizeof(Neighbours)) == nullptr) [[unlikely]] {
        alignas(8) std::array<std::byte, largest_inline> blank{};
        chains_.exchange(layout_of<Neighbours>, page, slot, blank.data(), true);
    }
    return *reinterpret_cast<Neighbours*>(page.find(slot, sizeof(Neighbours)));
}

[[gnu::always_inline]] inline void Index::link(std::uint32_t slot, const void* cell) {
    const auto hash = spread(hash_(cell));
    const auto bucket = bucket_for(hash);
    const auto next = std::exchange(own_first_in(bucket), slot);
    own_neighbours(slot) = {bucket + slot_limit, next, hash};
    if (next != no_key) own_neighbours(next).previous = slot;
}

Index::Index(HashValue hash, const Cells& values)
    : hash_{hash},
      bucket_bits_{std::clamp<unsigned>(std::bit_width(values.count()) + spare_bits, fan_bits, most_bucket_bits)} {
    values.each([&](std::uint32_t slot, const Page& page) { link(slot, page.find(slot, page.layout.size)); });
}

void Index::update(const Cells& values, std::uint32_t slot) {
    if (values.count() > (1U << (bucket_bits_ - spare_bits)) && bucket_bits_ < most_bucket_bits) {
        *this = Index{hash_, values};
        return;
    }
    const Neighbours* linked = neighbours(slot);
    if (linked != nullptr) {
        const Neighbours old = *linked;
        (old.previous >= slot_limit ? own_first_in(old.previous - slot_limit) : own_neighbours(old.previous).next) =
            old.next;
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

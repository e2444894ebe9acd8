#include <yore/storage/detail/value_index.hpp>
#include <yore/types/error.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr unsigned most_bucket_bits = 28;
/// There are at least 4 buckets for each value, so that a lookup seldom meets another value's entities.
constexpr unsigned spare_bits = 2;

}  // namespace

[[gnu::always_inline]] inline ValueIndex::Bucket& ValueIndex::own_bucket(std::size_t hash) {
    static constexpr Bucket nobody{no_key, no_key};
    const auto key = key_for(hash);
    Page* page = buckets_.exclusive_page(key);
    if (page == nullptr || page->present == 0) [[unlikely]]
        page = &buckets_.own_full_page(key, &nobody);
    return bucket_in(*page, key);
}

ValueIndex::ValueIndex(HashValue hasher, const Cells& values) : hash_{hasher} {
    const auto bits =
        std::clamp<unsigned>(std::bit_width(values.count()) + spare_bits, page_bits + 3, most_bucket_bits);
    shift_ = 64 - bits;
    most_ = bits < most_bucket_bits ? 1U << (bits - spare_bits) : UINT32_MAX;
    values.each([&](std::uint32_t entity, const void* cell) { add(entity, hash_(cell)); });
}

void ValueIndex::add(std::uint32_t entity, std::size_t hash) {
    Bucket& bucket = own_bucket(hash);
    std::uint32_t& place = bucket[bucket[0] != no_key ? 1 : 0];
    if (place != no_key) [[unlikely]]
        return link(bucket, entity);
    place = entity;
}

void ValueIndex::remove(std::uint32_t entity, std::size_t hash) {
    Bucket& bucket = own_bucket(hash);
    std::uint32_t& place = bucket[bucket[0] != entity ? 1 : 0];
    if (place != entity) [[unlikely]]
        return unlink(bucket, entity);
    place = no_key;
}

std::uint32_t ValueIndex::after(std::uint32_t entity) const noexcept {
    const auto next = read_cell<Links>(links_.find(entity, sizeof(Links))).next;
    return next != no_key ? next + linked : no_key;
}

ValueIndex::Links& ValueIndex::own_links(std::uint32_t entity) {
    return *reinterpret_cast<Links*>(links_.own_page(entity).at(entity, sizeof(Links)));
}

void ValueIndex::link(Bucket& bucket, std::uint32_t entity) {
    const auto head = bucket[1] % linked;
    const Links of_head{entity, bucket[1] < linked ? no_key : own_links(head).next};
    const Links own{no_key, head};
    links_.assign(head, &of_head);
    links_.assign(entity, &own);
    bucket[1] = entity + linked;
}

void ValueIndex::unlink(Bucket& bucket, std::uint32_t entity) {
    const void* found = links_.find(entity, sizeof(Links));
    if (found == nullptr) throw Error{"a value's hash has changed"};
    const auto [previous, next] = read_cell<Links>(found);
    if (next != no_key) own_links(next).previous = previous;
    if (previous != no_key) {
        own_links(previous).next = next;
    } else {
        bucket[1] = next != no_key ? next + linked : no_key;
    }
    links_.assign(entity, nullptr);
}

}  // namespace yore::detail

#include "storage/codec/codec.hpp"

#include <yore/storage/clock_entry.hpp>
#include <yore/storage/detail/value_index.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/error.hpp>

#include <algorithm>
#include <climits>

namespace yore::detail {
namespace {

constexpr unsigned most_bucket_bits = 28;
/// There are at least 4 hashed buckets for each value, so that a lookup seldom meets another value's entities.
constexpr unsigned spare_bits = 2;
/// A box may have this many places for each value, and enough more for a few actors on a large map.
constexpr double places_per_value = 32;
constexpr double spare_places = 32768;
/// A fork copies a row and the list of rows, so beyond this a box must be not much longer than it is wide.
constexpr std::uint32_t longest_free_side = 4096;
constexpr std::uint32_t most_elongation = 64;

[[noreturn, YORE_NOINLINE]] void refuse_changed_hash() { throw Error{"a value's hash has changed"}; }

unsigned hashed_bits_for(std::uint32_t count) {
    return std::clamp<unsigned>(std::bit_width(count) + spare_bits, page_bits + 3, most_bucket_bits);
}

/// Blocks are about the square root of their buckets in size and in number, which makes a fork cheapest.
unsigned block_bits_for(unsigned bucket_bits) { return (bucket_bits / 2) + 1; }

BlockRun hashed_blocks(unsigned bits) { return {1U << (bits - block_bits_for(bits)), 1U << block_bits_for(bits)}; }

/// A box around the places, with a margin for them to move in; an empty one if they lie too far apart.
PlaceBox box_around(const Cells& places, unsigned axes) {
    if (axes == 0 || places.count() == 0) return {};
    std::array low{INT_MAX, INT_MAX, INT_MAX};
    std::array high{INT_MIN, INT_MIN, INT_MIN};
    places.each([&](std::uint32_t, const void* cell) {
        std::array<int, 3> place{};
        std::memcpy(place.data(), cell, axes * sizeof(int));
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            low[axis] = std::min(low[axis], place[axis]);
            high[axis] = std::max(high[axis], place[axis]);
        }
    });
    PlaceBox box;
    double volume = 1;
    for (std::size_t axis = 0; axis < low.size(); ++axis) {
        const std::int64_t extent = std::int64_t{high[axis]} - low[axis] + 1;
        const std::int64_t margin = (extent / 32) + (axis < 2 ? 2 : 0);
        box.low[axis] = static_cast<std::uint32_t>(low[axis] - margin);
        box.size[axis] = static_cast<std::uint32_t>(extent + (2 * margin));
        volume *= static_cast<double>(extent + (2 * margin));
    }
    const double most = std::min<double>((places_per_value * places.count()) + spare_places, 1U << most_bucket_bits);
    if (volume > most) return {};
    if (axes == 2) {
        const auto [shorter, longer] = std::minmax(box.size[0], box.size[1]);
        box.blocks = {box.size[1], box.size[0]};
        return longer <= longest_free_side || longer / shorter <= most_elongation ? box : PlaceBox{};
    }
    const auto count = static_cast<std::uint32_t>(volume);
    box.block_bits = block_bits_for(static_cast<unsigned>(std::bit_width(count)));
    box.blocks = {(count >> box.block_bits) + 1, 1U << box.block_bits};
    return box;
}

}  // namespace

[[YORE_ALWAYS_INLINE]] inline BucketKey ValueIndex::key_of(const void* cell) const {
    if (indexing_.axes == 2 && box_.contains(read_cell<Int2>(cell))) return box_.key_of(read_cell<Int2>(cell));
    if (indexing_.axes == 3 && box_.contains(read_cell<Int3>(cell))) return box_.key_of(read_cell<Int3>(cell));
    return hashed_key_of(cell);
}

[[YORE_ALWAYS_INLINE]] inline void ValueIndex::add(std::uint32_t entity, BucketKey key) {
    Bucket& bucket = buckets_.own(key);
    if (bucket.second != no_key) [[unlikely]]
        return link(bucket, entity);
    bucket = bucket.with(entity);
}

[[YORE_ALWAYS_INLINE]] inline void ValueIndex::remove(std::uint32_t entity, BucketKey key) {
    Bucket& bucket = buckets_.own(key);
    if (bucket.has_list()) [[unlikely]]
        return unlink(bucket, entity);
    if (std::min(bucket.first ^ entity, bucket.second ^ entity) != 0) refuse_changed_hash();
    bucket = bucket.without(entity);
}

ValueIndex::ValueIndex(Indexing indexing, const Cells& values, std::uint64_t last_patience)
    : box_{box_around(values, indexing.axes)},
      hashed_bits_{hashed_bits_for(values.count())},
      buckets_{box_.blocks, indexing.shape == Indexing::Shape::buckets ? hashed_blocks(hashed_bits_) : BlockRun{}},
      indexing_{indexing} {
    // The hashed moves pay for each rebuild, and places that never fit a box are tried ever more seldom.
    patience_ = std::max<std::uint64_t>(values.count() + 16, box_.blocks.count == 0 ? last_patience * 4 : 0);
    if (indexing.shape == Indexing::Shape::buckets) {
        values.each([&](std::uint32_t entity, const void* cell) { add(entity, key_of(cell)); });
    } else if (indexing.shape == Indexing::Shape::levels) {
        build_levels(values);
    } else {
        values.each([&](std::uint32_t entity, const void* cell) { update_queue(entity, nullptr, cell); });
    }
}

[[YORE_NOINLINE]] BucketKey ValueIndex::hashed_key_of(const void* cell) const {
    // Hashes that differ only in their low 6 bits stay side by side.
    const Type* type = indexing_.type;
    const std::uint64_t hash =
        type == nullptr ? indexing_.hash(cell) : hash_bytes(canonical_bytes(*type, value_in(type->layout, cell)));
    const auto number =
        static_cast<std::uint32_t>(((hash / page_size * golden_gamma) >> (64 - hashed_bits_)) ^ (hash % page_size));
    const auto size = hashed_blocks(hashed_bits_).size;
    return {box_.blocks.count + (number >> block_bits_for(hashed_bits_)), number & (size - 1)};
}

void ValueIndex::update(const Cells& values, std::uint32_t entity, const void* before, const void* after) {
    if (indexing_.shape != Indexing::Shape::buckets || !try_update(values.count(), entity, before, after))
        update_slowly(values, entity, before, after);
}

[[YORE_NOINLINE]] void ValueIndex::update_slowly(const Cells& values, std::uint32_t entity, const void* before,
                                                 const void* after) {
    if (indexing_.shape == Indexing::Shape::buckets) {
        *this = ValueIndex{indexing_, values, patience_};
    } else if (indexing_.shape == Indexing::Shape::levels) {
        update_levels(values, entity, before, after);
    } else {
        update_queue(entity, before, after);
    }
}

void ValueIndex::update_queue(std::uint32_t entity, const void* before, const void* after) {
    const auto old = read_optional<ClockEntry>(before);
    const auto fresh = read_optional<ClockEntry>(after);
    if (old && !old->paused) queue_.erase({old->time, old->order, entity});
    if (fresh && !fresh->paused) queue_.insert({fresh->time, fresh->order, entity});
}

bool ValueIndex::try_update(std::uint32_t count, std::uint32_t entity, const void* before, const void* after) {
    if (before != nullptr) remove(entity, key_of(before));
    if (after == nullptr) return true;
    const auto key = key_of(after);
    if (key.block >= box_.blocks.count &&
        (hashed_bits_for(count) > hashed_bits_ || (indexing_.axes != 0 && ++hashed_places_ > patience_)))
        return false;
    add(entity, key);
    return true;
}

bool ValueIndex::candidates(const void* cell, Callback<void(std::uint32_t)> visit, std::uint32_t most) const {
    if (indexing_.shape != Indexing::Shape::buckets) [[unlikely]] {
        if (indexing_.shape == Indexing::Shape::queue) return false;
        const auto place = read_cell<Location>(cell);
        const Level* level = find_level(place.level);
        return level == nullptr || level->cells.candidates(&place.cell, visit, most);
    }
    const Bucket found = buckets_[key_of(cell)];
    if (found.first != no_key) visit(found.first);
    if (!found.has_list()) {
        if (found.second != no_key) visit(found.second);
        return true;
    }
    auto entity = found.second - Bucket::linked;
    for (; entity != no_key && most-- != 0; entity = read_cell<Links>(links_.find(entity)).next) visit(entity);
    return entity == no_key;
}

void ValueIndex::prefetch_around(const Page& places, std::uint64_t rows) const noexcept {
    if (indexing_.axes != 2 || box_.blocks.count == 0) return;
    for (; rows != 0; rows &= rows - 1) {
        const auto [y, x] = box_.key_of(read_cell<Int2>(places.at(lowest(rows), sizeof(Int2))));
        if (x >= box_.size[0] || y == 0 || y >= box_.size[1] - 1) continue;
        for (const auto row : {y - 1, y, y + 1}) YORE_PREFETCH(reinterpret_cast<const char*>(&buckets_[{row, x}]));
    }
}

ValueIndex::Links& ValueIndex::own_links(std::uint32_t entity) {
    if (links_.find(entity, sizeof(Links)) == nullptr) refuse_changed_hash();
    return *reinterpret_cast<Links*>(links_.own_page(entity).at(entity, sizeof(Links)));
}

void ValueIndex::link(Bucket& bucket, std::uint32_t entity) {
    const auto head = bucket.second % Bucket::linked;
    const Links of_head{entity, bucket.has_list() ? own_links(head).next : no_key};
    const Links own{no_key, head};
    links_.assign(head, &of_head);
    links_.assign(entity, &own);
    bucket.second = entity + Bucket::linked;
}

/// A list has at least two, so the last of them goes back into the bucket.
void ValueIndex::unlink(Bucket& bucket, std::uint32_t entity) {
    auto head = bucket.second - Bucket::linked;
    if (entity == bucket.first) entity = bucket.first = head;
    const auto [previous, next] = own_links(entity);
    if (next != no_key) own_links(next).previous = previous;
    (previous != no_key ? own_links(previous).next : head) = next;
    links_.assign(entity, nullptr);
    bucket.second = head + Bucket::linked;
    if (own_links(head).next != no_key) return;
    links_.assign(head, nullptr);
    bucket = bucket.with(head);
}

}  // namespace yore::detail

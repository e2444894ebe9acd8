#pragma once

#include <yore/storage/detail/bucket_array.hpp>
#include <yore/storage/detail/due_queue.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

template <class T>
concept Point = std::same_as<T, Int2> || std::same_as<T, Int3>;

/// The types that an index can look up by position.
template <class T>
concept IndexedPlace = Point<T> || std::same_as<T, Location>;

/// What an index must know of a type.
struct Indexing {
    enum class Shape : std::uint8_t {
        buckets,
        levels,  ///< For `Location`s: each level has buckets of its own, and a set of its entities.
        queue,   ///< For `ClockEntry`s: those that are not paused, in order.
    };

    std::size_t (*hash)(const void* cell) = nullptr;
    unsigned axes = 0;  ///< 2 or 3 for a `Point`.
    Shape shape = Shape::buckets;
    const Type* type = nullptr;  ///< Instead of `hash`, for a type that is hashed by its canonical bytes.

    explicit operator bool() const { return hash != nullptr || type != nullptr; }
};

/// The places of one tile of 8 by 8 get neighbouring hashes, so that a step or a look around stays in one block.
template <class T>
std::size_t hash_for_index(const void* cell) {
    const Read<T> value = read_cell<T>(cell);
    if constexpr (Point<T>) {
        const auto x = static_cast<std::uint32_t>(value.x);
        const auto y = static_cast<std::uint32_t>(value.y);
        std::size_t tile = (std::size_t{y / 8} * 0x1000003) + (x / 8);
        if constexpr (std::same_as<T, Int3>) tile += static_cast<std::size_t>(value.z) * 0x2545f491;
        return (tile * page_size) + (y % 8 * 8) + (x % 8);
    } else {
        return std::hash<T>{}(value);
    }
}

template <class T>
inline constexpr Indexing indexing_of{hash_for_index<T>, std::same_as<T, Int3> ? 3U : (Point<T> ? 2U : 0U),
                                      std::same_as<T, Location> ? Indexing::Shape::levels : Indexing::Shape::buckets};
inline constexpr Indexing queue_indexing{.shape = Indexing::Shape::queue};

/// A box of places, each with a bucket. In two dimensions a row is a block. In three there may be too many rows for
/// that, so the places are numbered, and a block has 2 to the power of `block_bits`.
struct PlaceBox {
    std::array<std::uint32_t, 3> low{};
    std::array<std::uint32_t, 3> size{};
    unsigned block_bits = 0;
    BlockRun blocks;

    template <Point Place>
    [[nodiscard, YORE_ALWAYS_INLINE]] bool contains(Place place) const {
        const auto [x, y, z] = offset_of(place);
        return x < size[0] && y < size[1] && (std::same_as<Place, Int2> || z < size[2]);
    }
    template <Point Place>
    [[nodiscard, YORE_ALWAYS_INLINE]] BucketKey key_of(Place place) const {
        const auto [x, y, z] = offset_of(place);
        if constexpr (std::same_as<Place, Int2>) return {y, x};
        const auto number = (((z * size[1]) + y) * size[0]) + x;
        return {number >> block_bits, number & (blocks.size - 1)};
    }

private:
    template <Point Place>
    [[nodiscard, YORE_ALWAYS_INLINE]] std::array<std::uint32_t, 3> offset_of(Place place) const {
        std::uint32_t z = 0;
        if constexpr (std::same_as<Place, Int3>) z = static_cast<std::uint32_t>(place.z) - low[2];
        return {static_cast<std::uint32_t>(place.x) - low[0], static_cast<std::uint32_t>(place.y) - low[1], z};
    }
};

/// Finds entities by their value. Where values are places that lie close together, each
/// place in a box around them has a bucket of its own. Any other value is hashed to a bucket after those.
/// A bucket holds two entities, and any more are doubly linked, so a move is O(1) however many share a value.
/// It is derived, and never saved.
class ValueIndex {
public:
    ValueIndex(Indexing indexing, const Cells& values) : ValueIndex{indexing, values, 0} {}

    /// Follows a change that `values` already shows. Either cell may be null.
    YORE_API void update(const Cells& values, std::uint32_t entity, const void* before, const void* after);
    /// The same for the usual step from one place to another. False, with nothing done, if this one is not usual.
    template <Point Place>
    [[YORE_ALWAYS_INLINE]] bool try_move(std::uint32_t entity, Place from, Place to) {
        if (!box_.contains(from) || !box_.contains(to)) [[unlikely]]
            return false;
        const auto [old, old_block] = buckets_.find(box_.key_of(from));
        const auto [fresh, fresh_block] = buckets_.find(box_.key_of(to));
        if (!old_block.unique() || !fresh_block.unique() || old.has_list() || fresh.second != no_key) [[unlikely]]
            return false;
        old = old.without(entity);
        fresh = fresh.with(entity);
        return true;
    }
    bool try_move(std::uint32_t entity, Location from, Location to);

    /// Visits, in no order, every entity whose value equals that in `cell`, and perhaps a few others. False if it gave
    /// up: it stops after about `most`, and a queue visits none.
    YORE_API bool candidates(const void* cell, Callback<void(std::uint32_t)> visit, std::uint32_t most = no_key) const;
    /// The entities at a place, or null if that has no bucket of its own.
    template <Point Place>
    [[nodiscard, YORE_ALWAYS_INLINE]] const Bucket* at(Place place) const {
        return box_.contains(place) ? &buckets_[box_.key_of(place)] : nullptr;
    }
    [[nodiscard]] const Bucket* at(Location place) const;
    /// In an index of `Int2`s, asks the processor for the buckets at and beside the places in those rows of a page.
    YORE_API void prefetch_around(const Page& places, std::uint64_t rows) const noexcept;
    /// The keys of the entities on that level, or null if it has none. Ids that no entity can have count as one level.
    [[nodiscard]] YORE_API const Cells* on_level(Id level) const;
    [[nodiscard]] const DueQueue& queue() const { return queue_; }

private:
    struct Level;
    struct Links {
        std::uint32_t previous;
        std::uint32_t next;
    };

    YORE_API ValueIndex(Indexing indexing, const Cells& values, std::uint64_t last_patience);

    /// `update` for buckets that hold `count` values. False if they must be built afresh instead.
    YORE_API bool try_update(std::uint32_t count, std::uint32_t entity, const void* before, const void* after);
    [[nodiscard]] YORE_API BucketKey key_of(const void* cell) const;
    [[nodiscard]] YORE_API BucketKey hashed_key_of(const void* cell) const;
    YORE_API void add(std::uint32_t entity, BucketKey key);
    YORE_API void remove(std::uint32_t entity, BucketKey key);
    YORE_API void update_slowly(const Cells& values, std::uint32_t entity, const void* before, const void* after);
    YORE_API Links& own_links(std::uint32_t entity);
    YORE_API void link(Bucket& bucket, std::uint32_t entity);
    YORE_API void unlink(Bucket& bucket, std::uint32_t entity);

    [[nodiscard]] const Level* level_at(std::uint32_t key) const;
    /// Null unless it exists and no copy can reach it.
    [[nodiscard]] Level* exclusive_level(std::uint32_t key);
    [[nodiscard]] YORE_API const Level* find_level(Id level) const;
    YORE_API Level& own_level(std::uint32_t key);
    YORE_API void build_levels(const Cells& values);
    YORE_API void leave_level(std::uint32_t entity, Location from);
    YORE_API void update_levels(const Cells& values, std::uint32_t entity, const void* before, const void* after);
    YORE_API void update_queue(std::uint32_t entity, const void* before, const void* after);

    PlaceBox box_;
    unsigned hashed_bits_;
    BucketArray buckets_;
    Cells links_{layout_of<Links>};
    Indexing indexing_;
    /// It is built afresh once the hashed buckets are too few, or it has hashed more places than `patience_`.
    std::uint64_t hashed_places_ = 0;
    std::uint64_t patience_;
    /// A boxed `Level`, at 1 more than the number of its id. Copies share it, so a fork pays for the levels it writes.
    Cells levels_{Layout{sizeof(void*), true, alignof(void*)}};
    DueQueue queue_;
};

struct ValueIndex::Level {
    ValueIndex cells;
    Cells members{layout_of<Tag>};

    YORE_API void build(const Cells& locations);
};

[[YORE_ALWAYS_INLINE]] inline const ValueIndex::Level* ValueIndex::level_at(std::uint32_t key) const {
    const void* cell = levels_.find(key, sizeof(void*));
    return cell != nullptr ? &read_cell<Level>(cell) : nullptr;
}

[[YORE_ALWAYS_INLINE]] inline ValueIndex::Level* ValueIndex::exclusive_level(std::uint32_t key) {
    const Page& page = levels_.page_if_exclusive(key);
    if (!page.unique() || !page.has(key)) return nullptr;
    const Level& level = read_cell<Level>(page.at(key, sizeof(void*)));
    return head_of(&level).unique() ? const_cast<Level*>(&level) : nullptr;
}

[[YORE_ALWAYS_INLINE]] inline bool ValueIndex::try_move(std::uint32_t entity, Location from, Location to) {
    Level* level = from.level == to.level ? exclusive_level(to.level.number() + 1) : nullptr;
    return level != nullptr && level->cells.try_move(entity, from.cell, to.cell);
}

[[YORE_ALWAYS_INLINE]] inline const Bucket* ValueIndex::at(Location place) const {
    const Level* level = level_at(place.level.number() + 1);
    return level != nullptr ? level->cells.at(place.cell) : nullptr;
}

}  // namespace yore::detail

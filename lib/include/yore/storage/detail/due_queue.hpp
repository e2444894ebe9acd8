#pragma once

#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/ref.hpp>

#include <array>
#include <cstdint>

namespace yore::detail {

/// An entity's place in a `DueQueue`.
struct Due {
    std::int64_t time;
    std::uint64_t order;
    std::uint32_t entity;

    friend bool operator<(const Due& a, const Due& b) {
        return a.time != b.time ? a.time < b.time : (a.order != b.order ? a.order < b.order : a.entity < b.entity);
    }
};

/// The latest come first, so that taking the earliest moves nothing. In a branch, each key but the last is no later
/// than anything in its child, and later than everything in the next.
struct DueNode : Counted, BlockCached {
    static constexpr std::uint32_t capacity = 16;

    std::uint32_t size = 0;
    std::array<Due, capacity> keys{};
    std::array<Ref<DueNode>, capacity> children;  ///< All null in a leaf.

    [[nodiscard]] bool is_leaf() const { return !children[0]; }
};

YORE_API void dispose(DueNode* node) noexcept;

/// A persistent B+ tree: copying is O(1), and a write copies only what is shared on its path. Time passes through
/// every node and empties it, so thin ones are never joined.
class DueQueue {
public:
    YORE_API void insert(const Due& due);
    /// It must be there.
    YORE_API void erase(const Due& due);
    /// Visits them from the earliest on, for as long as `visit` returns true.
    YORE_API void each(Callback<bool(const Due&)> visit) const;

private:
    Ref<DueNode> root_;
};

}  // namespace yore::detail

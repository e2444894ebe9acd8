#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/id.hpp>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace yore {
namespace detail {

struct RoomForIds {
    std::array<Id, 2> few;
    bool is_taken = false;
};

/// Gives out a `RoomForIds` if that is free and large enough, and otherwise the heap.
template <class T>
struct FewIdsAllocator {
    using value_type = T;

    RoomForIds* room = nullptr;

    FewIdsAllocator() = default;
    explicit FewIdsAllocator(RoomForIds* own) noexcept : room{own} {}
    template <class Other>
    FewIdsAllocator(FewIdsAllocator<Other> other) noexcept : room{other.room} {}

    [[YORE_ALWAYS_INLINE]] T* allocate(std::size_t count) {
        if constexpr (std::is_same_v<T, Id>) {
            if (room != nullptr && count <= room->few.size() && !std::exchange(room->is_taken, true))
                return room->few.data();
        }
        return std::allocator<T>{}.allocate(count);
    }
    [[YORE_ALWAYS_INLINE]] void deallocate(T* block, std::size_t count) noexcept {
        if (room == nullptr || static_cast<void*>(block) != room->few.data())
            return std::allocator<T>{}.deallocate(block, count);
        room->is_taken = false;
    }
    [[nodiscard]] FewIdsAllocator select_on_container_copy_construction() const { return {}; }
    friend bool operator==(FewIdsAllocator, FewIdsAllocator) = default;
};

}  // namespace detail

/// The ids that `where` found: a vector that holds one or two with no allocation. It converts to a `std::vector<Id>`,
/// and compares with one.
class FoundIds : private detail::RoomForIds, public std::vector<Id, detail::FewIdsAllocator<Id>> {
    using Vector = std::vector<Id, detail::FewIdsAllocator<Id>>;

public:
    [[YORE_ALWAYS_INLINE]] FoundIds() noexcept : Vector{allocator_type{this}} {}
    /// @cond
    /// The first of these, or both.
    [[YORE_FLATTEN]] FoundIds(Id first, Id second, bool both) : Vector({first, second}, allocator_type{this}) {
        if (!both) pop_back();
    }
    /// @endcond
    explicit FoundIds(const std::vector<Id>& ids) : Vector(ids.begin(), ids.end(), allocator_type{this}) {}
    FoundIds(const FoundIds& other) : RoomForIds{}, Vector(other, allocator_type{this}) {}
    FoundIds& operator=(const FoundIds& other) {
        Vector::operator=(other);
        return *this;
    }
    FoundIds& operator=(const std::vector<Id>& ids) {
        assign(ids.begin(), ids.end());
        return *this;
    }
    [[YORE_ALWAYS_INLINE]] ~FoundIds() = default;

    /// Each keeps its own room, so this copies.
    void swap(FoundIds& other) { other = std::exchange(*this, other); }  // NOLINT(performance-noexcept-swap)

    operator std::vector<Id>() const { return {begin(), end()}; }
    friend bool operator==(const FoundIds& a, const FoundIds& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }
    friend bool operator==(const FoundIds& a, const std::vector<Id>& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }
};

}  // namespace yore

#pragma once

#include <yore/storage/detail/page.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

/// Keys, and so entities' numbers, stay below this. A record keeps two flags beside one.
inline constexpr std::uint32_t key_limit = 1U << 30U;

/// The pages of 4,096 consecutive keys. Only those of `mask` may be looked at.
struct PageGroup {
    static constexpr std::uint32_t keys = page_size * page_size;

    const Page* const* pages = nullptr;
    std::uint64_t mask = 0;
};

/// Pages in a list that may be written, for `keys` keys from `first` on.
struct ExclusiveGroup {
    Page* const* pages = nullptr;
    std::uint32_t first = 0;
    std::uint32_t keys = 0;

    [[nodiscard]] bool covers(std::uint32_t key) const { return key - first < keys; }
    /// It may be written if it is unique, which one that does not exist never is.
    [[nodiscard, YORE_ALWAYS_INLINE]] Page& page(std::uint32_t key) const { return *pages[(key - first) / page_size]; }
};

/// A persistent map from keys to cells: a 64-way trie of pages. Copying is O(1), and a write copies only what is
/// shared on its path. It is the one container under columns, indexes, logs and grids.
class Cells {
public:
    explicit Cells(Layout layout) noexcept : layout_{layout} {}
    Cells(const Cells& other) noexcept
        : root_{other.root_},
          limit_{other.limit_},
          count_{other.count_},
          shift_{other.shift_},
          layout_{other.layout_},
          pool_{other.pool_} {
        if (limit_ != 0) root_->retain();
    }
    YORE_API Cells& operator=(Cells other) noexcept;
    ~Cells() {
        if (limit_ != 0 && root_->release()) destroy(root_, shift_);
    }

    [[nodiscard]] Layout layout() const { return layout_; }
    /// How many keys have a cell.
    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// Where a new box for these cells should lie.
    [[nodiscard]] const Pool* pool() const { return pool_.get(); }

    [[nodiscard, YORE_ALWAYS_INLINE]] const Page& page(std::uint32_t key) const {
        if (key >= limit_) [[unlikely]]
            return empty_page.page;
        return shift_ != 0 ? *branch_of(key)->children()[key / page_size % page_size] : *root_;
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] const void* find(std::uint32_t key, std::size_t size) const {
        return page(key).find(key, size);
    }
    [[nodiscard]] const void* find(std::uint32_t key) const { return find(key, layout_.size); }

    [[nodiscard, YORE_ALWAYS_INLINE]] PageGroup group(std::uint32_t key) const {
        if (shift_ == 0) return {&root_, key < PageGroup::keys && limit_ != 0 ? 1U : 0U};
        if ((key & ~(PageGroup::keys - 1)) >= limit_) return {};
        const Page* branch = branch_of(key);
        return {branch->children(), branch->present};
    }
    /// The first key from `key` on that lies in a group which may have pages, or `no_key`.
    [[nodiscard, YORE_ALWAYS_INLINE]] std::uint32_t next_in_a_group(std::uint32_t key) const {
        if (key >= limit_) return no_key;
        return shift_ <= page_bits ? key : next_below(*root_, shift_, key);
    }

    /// Visits in order, with its first key, each page that has a cell.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void each_page(Visit visit) const {
        each_group([&](std::uint32_t start, PageGroup pages) {
            for (auto left = pages.mask; left != 0; left &= left - 1) {
                const Page& found = *pages.pages[lowest(left)];
                if (found.present != 0) visit(start + (lowest(left) * page_size), found);
            }
        });
    }
    /// Visits each key and its cell, in order.
    template <std::invocable<std::uint32_t, const void*> Visit>
    void each(Visit visit) const {
        each_page([&](std::uint32_t first, const Page& found) {
            const std::byte* cell = found.cells();
            for (auto left = found.present; left != 0; left &= left - 1, cell += layout_.size)
                visit(first + lowest(left), cell);
        });
    }
    /// Visits in order the first key of each page that the two do not share, skipping whole branches that they do.
    static YORE_API void differences(const Cells& a, const Cells& b, Callback<void(std::uint32_t)> visit);

    /// The pages of the key's group, if no copy can reach the branch that lists them.
    [[nodiscard, YORE_ALWAYS_INLINE]] ExclusiveGroup exclusive_group(std::uint32_t key) {
        if (key >= limit_) return {};
        if (shift_ == 0) return {&root_, 0, page_size};
        const Page* branch = branch_of(key, [](const Page& found) { return found.unique(); });
        if (branch == nullptr || !branch->unique()) return {};
        return {branch->children(), key & ~(PageGroup::keys - 1), std::min(limit_, PageGroup::keys)};
    }
    /// The key's page if no copy can reach the branch that lists it, and otherwise one that does not exist.
    /// It may be written if it is unique.
    [[nodiscard, YORE_ALWAYS_INLINE]] Page& page_if_exclusive(std::uint32_t key) {
        if (key >= limit_) [[unlikely]]
            return const_cast<Page&>(empty_page.page);
        if (shift_ == 0) return *root_;
        const Page* branch = branch_of(key, [](const Page& found) { return found.unique(); });
        if (branch == nullptr || !branch->unique()) [[unlikely]]
            return const_cast<Page&>(empty_page.page);
        return *branch->children()[key / page_size % page_size];
    }
    /// The key's page, which may be written and has room for the key. Nothing that shows is altered.
    [[YORE_ALWAYS_INLINE]] Page& own_page(std::uint32_t key) {
        Page& found = page_if_exclusive(key);
        return found.unique() && has_room(found, key) ? found : copy_page(key);
    }
    [[nodiscard]] static bool has_room(const Page& page, std::uint32_t key) {
        return count_bits(page.present | bit_for(key)) <= page.capacity;
    }
    /// Visits in order each page that has a cell, once it may be written.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void own_each_page(Visit visit) {
        each_group([&](std::uint32_t start, PageGroup pages) {
            bool path_is_own = false;
            for (auto left = pages.mask; left != 0; left &= left - 1) {
                const auto first = start + (lowest(left) * page_size);
                const Page* found = pages.pages[lowest(left)];
                if (found->present == 0) continue;
                if (!std::exchange(path_is_own, true) || !found->unique()) {
                    found = &own_page(first + lowest(found->present));
                    pages = group(first);
                }
                visit(first, *found);
            }
        });
    }
    /// The same as `own_page`, for cells that come a whole page at a time: a new page has `fill` at every key.
    YORE_API Page& own_full_page(std::uint32_t key, const void* fill);

    /// Gives a key of a page from `own_page` the cell `fresh`, or none if that is null. If it `had` a cell, that is
    /// moved to `old`, with its share of a box. `layout` is `layout()`. Both are passed as constants where known.
    [[YORE_ALWAYS_INLINE]] void exchange(Layout layout, Page& page, std::uint32_t key, bool had, const void* fresh,
                                         void* old) noexcept {
        const auto place = count_bits(page.up_to(key)) - (had ? 1 : 0);
        std::byte* const cell = page.cells() + (place * layout.size);
        const auto later = (page.count() - place - (had ? 1 : 0)) * layout.size;
        const bool moves = had != (fresh != nullptr);
        if (moves) page.present ^= bit_for(key);
        if (moves) count_ += had ? -1 : 1;
        if (had) copy_cell(layout, old, cell);
        if (moves && later != 0) std::memmove(had ? cell : cell + layout.size, had ? cell + layout.size : cell, later);
        if (fresh == nullptr) return;
        copy_cell(layout, cell, fresh);
        if (layout.boxed) retain_box(value_in(layout, fresh));
    }

    /// Shares `cell`'s value, or erases and trims if it is null.
    YORE_API void assign(std::uint32_t key, const void* cell);
    /// Makes the page that starts at `first`, where there is none. The keys of `mask` share the cells that lie side
    /// by side in `cells`.
    YORE_API void add_page(std::uint32_t first, std::uint64_t mask, const std::byte* cells);

    /// Whether erasures have left so little in a page that `trim` would shrink or drop it.
    [[nodiscard]] static bool is_thin(const Page& page, std::size_t size, std::size_t erasures = 0) {
        const auto left = page.count() - erasures;
        return left == 0 || (left * 3 <= page.capacity && page.capacity * size >= 64);
    }
    /// Gives back the room of the key's page if it is thin. If memory runs out, the page stays as it is.
    YORE_API void trim(std::uint32_t key) noexcept;

private:
    /// From this many cells on, where pages lie in memory matters.
    static constexpr std::uint32_t large = 16384;

    /// The branch just above a key's page, or null if one above that does not pass. Few tries have more than one
    /// above it, so that step is spelled out, with a constant shift.
    template <class Passes>
    [[nodiscard, YORE_ALWAYS_INLINE]] const Page* branch_of(std::uint32_t key, Passes passes) const {
        const Page* found = root_;
        if (shift_ == page_bits) return found;
        if (shift_ != 2 * page_bits) [[unlikely]] {
            for (unsigned shift = shift_; shift != 2 * page_bits; shift -= page_bits) {
                if (!passes(*found)) return nullptr;
                found = found->children()[(key >> shift) % page_size];
            }
        }
        return passes(*found) ? found->children()[key / PageGroup::keys % page_size] : nullptr;
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] const Page* branch_of(std::uint32_t key) const {
        return branch_of(key, [](const Page&) { return true; });
    }

    template <class Visit>
    void each_group(Visit visit) const {
        for (auto key = next_in_a_group(0); key != no_key; key = next_in_a_group((key | (PageGroup::keys - 1)) + 1)) {
            const PageGroup pages = group(key);
            for (auto left = count_ >= large ? pages.mask : 0; left != 0; left &= left - 1)
                pages.pages[lowest(left)]->prefetch(2);
            visit(key & ~(PageGroup::keys - 1), pages);
        }
    }

    [[nodiscard, YORE_ALWAYS_INLINE]] static std::uint32_t next_below(const Page& branch, unsigned shift,
                                                                      std::uint32_t key) {
        if (shift != 2 * page_bits) return next_far_below(branch, shift, key);
        const auto groups = branch.present & bits_from(key / PageGroup::keys);
        const auto first = key & ~((PageGroup::keys * page_size) - 1);
        return groups != 0 ? std::max(key, first + (lowest(groups) * PageGroup::keys)) : no_key;
    }
    [[nodiscard, YORE_PURE]] static YORE_API std::uint32_t next_far_below(const Page& branch, unsigned shift,
                                                                          std::uint32_t key) noexcept;

    YORE_API Page& copy_page(std::uint32_t key);
    YORE_API Page& replace_page(std::uint32_t key, std::size_t room, bool pooled);
    YORE_API Page*& own_path(std::uint32_t key);
    YORE_API void drop_page(std::uint32_t key);
    YORE_API void release(Page* page, unsigned shift) const noexcept;
    YORE_API void destroy(Page* page, unsigned shift) const noexcept;

    Page* root_ = const_cast<Page*>(&empty_page.page);
    std::uint32_t limit_ = 0;  ///< Keys from here on are past the root's reach.
    std::uint32_t count_ = 0;
    std::uint8_t shift_ = 0;  ///< Where the root's digit lies in a key. At 0 the root is no branch.
    Layout layout_;
    Ref<Pool> pool_;
};

}  // namespace yore::detail

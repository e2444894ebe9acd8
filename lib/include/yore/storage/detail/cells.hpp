#pragma once

#include <yore/storage/detail/page_window.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore::detail {

/// Keys, and so entities' numbers, stay below this. A record keeps two flags beside one.
inline constexpr std::uint32_t key_limit = 1U << 30U;

/// The pages of 4,096 consecutive keys. Only those of `mask` may be looked at.
struct PageGroup {
    static constexpr std::uint32_t keys = page_size * page_size;

    const Page* const* pages = nullptr;
    std::uint64_t mask = 0;

    /// The processor cannot guess where pages lie, so this asks for the third of those that are `left`.
    [[YORE_ALWAYS_INLINE]] void prefetch_after(std::uint64_t left, std::size_t size) const {
        for (int skipped = 0; skipped < 2; ++skipped) left &= left - 1;
        if (left != 0) pages[lowest(left)]->prefetch(size);
    }
};

/// A persistent map from keys to cells: a 64-way trie of pages. Copying is O(1), and a write copies only what is
/// shared on its path. It is the one container under columns, indexes, logs and grids.
class Cells {
public:
    /// From this many cells on, where pages lie in memory matters.
    static constexpr std::uint32_t large = 16384;

    explicit Cells(Layout layout) noexcept : layout_{layout} {}
    Cells(const Cells& other) noexcept
        : root_{other.root_},
          limit_{other.limit_},
          count_{other.count_},
          shift_{other.shift_},
          layout_{other.layout_},
          window_{root_window(0)},
          pool_{other.pool_} {
        if (limit_ != 0) root_->retain();
        other.window_.forbid_writes();
    }
    YORE_API Cells& operator=(const Cells& other) noexcept;
    ~Cells() {
        if (limit_ != 0 && root_->release()) destroy(root_, shift_);
    }

    [[nodiscard]] const Layout& layout() const { return layout_; }
    /// How many keys have a cell.
    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// Where a new box for these cells should lie.
    [[nodiscard]] const Pool* pool() const { return pool_.get(); }

    [[nodiscard, YORE_ALWAYS_INLINE]] const Page& page(std::uint32_t key) const {
        if (window_.is_readable(key)) [[likely]]
            return window_[key];
        return page_in_trie(key);
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] const void* find(std::uint32_t key, std::size_t size) const {
        return page(key).find(key, size);
    }
    [[nodiscard]] const void* find(std::uint32_t key) const { return find(key, layout_.size); }

    [[nodiscard, YORE_ALWAYS_INLINE]] PageGroup group(std::uint32_t key) const {
        if (shift_ == 0) return {&root_, key < PageGroup::keys && limit_ != 0 ? 1U : 0U};
        if ((key & ~(PageGroup::keys - 1)) >= limit_) return {};
        return pages_of(*branch_of(key));
    }
    /// The first group from `key` on that may have pages. It moves `key` forward to that group, or else to `no_key`.
    [[nodiscard, YORE_ALWAYS_INLINE]] PageGroup next_group(std::uint32_t& key) const {
        Found found;
        if (key < limit_) [[likely]] {
            if (shift_ <= page_bits) return shift_ == 0 ? PageGroup{&root_, 1} : pages_of(*root_);
            found = shift_ == 2 * page_bits ? next_child(*root_, key) : next_far_below(*root_, shift_, key);
        }
        key = found.key;
        return pages_of(*found.branch);
    }

    /// Visits in order, with its first key, each page that has a cell.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void each_page(Visit visit) const {
        each_group([&](std::uint32_t start, PageGroup pages) {
            for (auto left = pages.mask; left != 0; left &= left - 1) {
                const Page& found = *pages.pages[lowest(left)];
                if (count_ >= large) pages.prefetch_after(left, layout_.size);
                if (found.present != 0) visit(start + (lowest(left) * page_size), found);
            }
        });
    }
    /// Visits each key and its cell, in order.
    template <std::invocable<std::uint32_t, const void*> Visit>
    void each(Visit visit) const {
        each_page([&](std::uint32_t first, const Page& found) {
            for (auto left = found.present; left != 0; left &= left - 1)
                visit(first + lowest(left), found.at(lowest(left), layout_.size));
        });
    }
    /// Visits in order the first key of each page that the two do not share, skipping whole branches that they do.
    static YORE_API void differences(const Cells& a, const Cells& b, Callback<void(std::uint32_t)> visit);

    [[nodiscard]] const PageWindow& window() const { return window_; }
    /// The key's page if no copy can reach the branch that lists it, and otherwise one that does not exist.
    /// It may be written if it is unique.
    [[nodiscard, YORE_ALWAYS_INLINE]] Page& page_if_exclusive(std::uint32_t key) {
        if (!window_.is_writable(key)) [[unlikely]]
            return find_exclusive(key);
        return window_[key];
    }
    /// The key's page, which may be written and has room for the key. Nothing that shows is altered.
    [[YORE_ALWAYS_INLINE]] Page& own_page(std::uint32_t key) { return own_page(key, page_if_exclusive(key)); }
    /// The same, given what `page_if_exclusive` found.
    [[YORE_ALWAYS_INLINE]] Page& own_page(std::uint32_t key, Page& found) {
        return found.unique() && found.has_room(key, layout_.size) ? found : copy_page(key);
    }
    /// Visits in order each page that has a cell, once it may be written.
    template <std::invocable<std::uint32_t, const Page&> Visit>
    void own_each_page(Visit visit) {
        each_group([&](std::uint32_t start, PageGroup pages) {
            bool path_is_own = false;
            for (auto left = pages.mask; left != 0; left &= left - 1) {
                const auto first = start + (lowest(left) * page_size);
                const Page* found = pages.pages[lowest(left)];
                if (count_ >= large) pages.prefetch_after(left, layout_.size);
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
        std::byte* const cell = page.at(key, layout.size);
        if (had) copy_cell(layout, old, cell);
        if (had != (fresh != nullptr)) {
            page.present ^= bit_for(key);
            count_ += had ? -1 : 1;
            const auto later = has_fixed_place(layout.size) ? 0 : page.present & (bits_from(key) << 1U);
            if (later != 0) {
                std::byte* const next = cell + layout.size;
                std::memmove(had ? cell : next, had ? next : cell, count_bits(later) * layout.size);
            }
        }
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
    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_thin(const Page& page, std::size_t size, std::size_t erasures = 0) const {
        const auto left = page.count() - erasures;
        const bool few = has_fixed_place(size) ? left <= 1 : left * 3 <= page.capacity;
        return few && (left == 0 || (page.capacity * size > 64 && count_ >= worth_shrinking));
    }
    /// Gives back the room of the key's page if it is thin. If memory runs out, the page stays as it is.
    YORE_API void trim(std::uint32_t key) noexcept;

private:
    /// With fewer cells, thin pages waste little, and are often filled again.
    static constexpr std::uint32_t worth_shrinking = 256;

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

    /// Not inlined, or a user's function that reads one value would be too large to inline in its turn.
    [[nodiscard, YORE_NOINLINE, YORE_PURE]] const Page& page_in_trie(std::uint32_t key) const noexcept {
        if (key >= limit_) return empty_page.page;
        return shift_ != 0 ? *branch_of(key)->children()[key / page_size % page_size] : *root_;
    }

    template <class Visit>
    void each_group(Visit visit) const {
        for (std::uint32_t key = 0;; key = (key | (PageGroup::keys - 1)) + 1) {
            const PageGroup pages = next_group(key);
            if (key == no_key) return;
            visit(key & ~(PageGroup::keys - 1), pages);
        }
    }

    [[nodiscard]] static PageGroup pages_of(const Page& branch) { return {branch.children(), branch.present}; }
    /// A branch just above pages, and a key in it.
    struct Found {
        const Page* branch = &empty_page.page;
        std::uint32_t key = no_key;
    };
    /// The first from `key` on among the children of a branch.
    [[nodiscard, YORE_ALWAYS_INLINE]] static Found next_child(const Page& parent, std::uint32_t key) {
        const auto groups = parent.present & bits_from(key / PageGroup::keys);
        if (groups == 0) return {};
        const auto first = key & ~((PageGroup::keys * page_size) - 1);
        return {parent.children()[lowest(groups)], std::max(key, first + (lowest(groups) * PageGroup::keys))};
    }
    [[nodiscard, YORE_PURE]] static YORE_API Found next_far_below(const Page& branch, unsigned shift,
                                                                  std::uint32_t key) noexcept;

    [[nodiscard]] YORE_API Page& find_exclusive(std::uint32_t key) noexcept;
    /// The root's list if that has all the pages, and otherwise none.
    [[nodiscard]] PageWindow::Range root_window(std::uint32_t writable) const noexcept {
        if (shift_ > page_bits) return {};
        return {shift_ == 0 ? &root_ : root_->children(), 0, limit_, writable};
    }
    /// Gives the window a table of all the pages, with room for that key. False if a copy shares a branch, or if the
    /// pages lie too far apart.
    YORE_API bool try_make_table(std::uint32_t key) noexcept;
    YORE_API Page& copy_page(std::uint32_t key);
    /// The new page has room for the keys of `wanted`, and for at least `least` cells.
    YORE_API Page& replace_page(std::uint32_t key, std::uint64_t wanted, std::size_t least, bool pooled);
    /// The branch that lists the key's page, which no copy can then reach. Null if the root is to be that page.
    YORE_API Page* own_path(std::uint32_t key);
    /// Puts a page, which may be one that does not exist, under a branch from `own_path`. Gives the one before.
    YORE_API Page* put_page(Page* branch, std::uint32_t key, Page* page) noexcept;
    YORE_API void drop_page(std::uint32_t key);
    YORE_API void release(Page* page, unsigned shift) const noexcept;
    YORE_API void destroy(Page* page, unsigned shift) const noexcept;

    Page* root_ = const_cast<Page*>(&empty_page.page);
    std::uint32_t limit_ = 0;  ///< Keys from here on are past the root's reach.
    std::uint32_t count_ = 0;
    std::uint8_t shift_ = 0;  ///< Where the root's digit lies in a key. At 0 the root is no branch.
    Layout layout_;
    std::uint32_t window_misses_ = 0;  ///< Writes outside the window, since a table was last tried.
    PageWindow window_;
    Ref<Pool> pool_;
};

}  // namespace yore::detail

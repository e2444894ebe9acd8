// Where the window of a trie of cells looks.

#include "storage/page_memory.hpp"

#include <yore/storage/detail/cells.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// A table of pages may be this long for each cell, and this much longer.
constexpr std::uint32_t table_pages_per_cell = 4;
constexpr std::uint32_t free_table_pages = 256;
/// The writes that miss the window pay for each try at a table: this many, and more for many cells.
constexpr std::uint32_t misses_for_table = 32;
constexpr std::uint32_t cells_for_each_miss = 16;

constexpr auto is_unique = [](const Page& branch) { return branch.unique(); };

}  // namespace

[[YORE_NOINLINE]] bool Cells::try_make_table(std::uint32_t key) noexcept {
    window_misses_ = 0;
    if (shift_ == 0) return false;
    const std::uint64_t most_keys = ((std::uint64_t{count_} * table_pages_per_cell) + free_table_pages) * page_size;
    std::uint32_t first = key & ~(PageGroup::keys - 1);
    std::uint32_t end = first + PageGroup::keys;
    for (std::uint32_t at = 0;; at += PageGroup::keys) {
        static_cast<void>(next_group(at));
        if (at == no_key) break;
        const Page* branch = branch_of(at, is_unique);
        first = std::min(first, at);
        end = std::max(end, at + PageGroup::keys);
        if (branch == nullptr || !branch->unique() || end - first > most_keys) return false;
    }
    const std::uint32_t keys = (end - first) / 2 * 3;  // With room for the keys to come.
    Page** const table = window_.make_table(first, keys);
    if (table == nullptr) return false;
    std::fill_n(table, keys / page_size, no_page);
    each_group([&](std::uint32_t start, PageGroup group) {
        for (auto left = group.mask; left != 0; left &= left - 1)
            table[((start - first) / page_size) + lowest(left)] = const_cast<Page*>(group.pages[lowest(left)]);
    });
    return true;
}

Page& Cells::find_exclusive(std::uint32_t key) noexcept {
    const bool is_due = (key >= PageGroup::keys && window_.is_outgrown_by(key)) ||
                        (shift_ > page_bits && ++window_misses_ > misses_for_table + (count_ / cells_for_each_miss));
    if (is_due && try_make_table(key)) return window_[key];
    if (window_.has_table()) window_.show({});
    if (key >= limit_) return *no_page;
    const Page* branch = shift_ != 0 ? branch_of(key, is_unique) : nullptr;
    if (shift_ != 0 && (branch == nullptr || !branch->unique())) return *no_page;
    // Reads stay out of one group among several, since the processor could not predict which of them hit it.
    window_.show(shift_ <= page_bits
                     ? root_window(limit_)
                     : PageWindow::Range{branch->children(), key & ~(PageGroup::keys - 1), 0, PageGroup::keys});
    return window_[key];
}

}  // namespace yore::detail

#pragma once

#include <yore/storage/detail/page.hpp>
#include <yore/types/detail/compiler.hpp>

#include <memory>

namespace yore::detail {

/// The pages of a range of keys, side by side, so that finding one takes no walk down a trie. The list is that of one
/// branch, or else a table of the window's own. It is only a cache, and may be empty.
class PageWindow {
public:
    /// So many keys from `first` on may be read, and written.
    struct Range {
        Page* const* pages = nullptr;
        std::uint32_t first = 0;
        std::uint32_t readable = 0;
        mutable std::uint32_t writable = 0;
    };

    PageWindow() = default;
    explicit PageWindow(Range range) noexcept : range_{range} {}

    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_readable(std::uint32_t key) const {
        return key - range_.first < range_.readable;
    }
    /// If so, no copy of the trie can reach the branch above the key's page. Only the trie's owner may ask.
    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_writable(std::uint32_t key) const {
        return key - range_.first < range_.writable;
    }
    /// Whether the key lies shortly after a range that may be both read and written.
    [[nodiscard]] bool is_outgrown_by(std::uint32_t key) const {
        return range_.writable != 0 && (key - range_.first) / 2 < range_.readable;
    }
    /// For a key that is readable or writable.
    [[YORE_ALWAYS_INLINE]] Page& operator[](std::uint32_t key) const {
        return *range_.pages[(key - range_.first) / page_size];
    }

    /// Any thread that copies the trie calls this.
    void forbid_writes() const noexcept {
        if (load_acquire(range_.writable) != 0) store_relaxed(range_.writable, 0);
    }
    /// Shows a branch's list, or nothing.
    void show(Range range) noexcept {
        table_.reset();
        range_ = range;
    }

    [[nodiscard]] bool has_table() const { return table_ != nullptr; }
    /// Shows a table for those keys, which the caller fills. Null, with nothing done, if memory runs out.
    [[nodiscard]] Page** make_table(std::uint32_t first, std::uint32_t keys) noexcept {
        Page** const table = new (std::nothrow) Page*[keys / page_size];
        if (table == nullptr) return nullptr;
        range_ = {table, first, keys, keys};
        table_.reset(table);
        return table;
    }
    /// Follows a change in the trie.
    void note(std::uint32_t key, Page* page) noexcept {
        if (has_table() && is_readable(key)) table_[(key - range_.first) / page_size] = page;
    }

private:
    Range range_;
    std::unique_ptr<Page*[]> table_;  // NOLINT(modernize-avoid-c-arrays): the range has its size
};

}  // namespace yore::detail

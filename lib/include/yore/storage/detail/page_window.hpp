#pragma once

#include <yore/storage/detail/page.hpp>
#include <yore/types/detail/compiler.hpp>

#include <memory>

namespace yore::detail {

/// The pages of a range of keys, side by side, so that finding one takes no walk down a trie. The list is that of one
/// branch, or else a table of the window's own. It is only a cache, and may be empty.
class PageWindow {
public:
    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_readable(std::uint32_t key) const { return key - first_ < readable_; }
    /// If so, no copy of the trie can reach the branch above the key's page. Only the trie's owner may ask.
    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_writable(std::uint32_t key) const { return key - first_ < writable_; }
    /// For a key that is readable or writable.
    [[YORE_ALWAYS_INLINE]] Page& operator[](std::uint32_t key) const { return *pages_[(key - first_) / page_size]; }

    /// Any thread that copies the trie calls this.
    void forbid_writes() const noexcept {
        if (load_acquire(writable_) != 0) store_relaxed(writable_, 0);
    }
    /// Shows a branch's list. So many keys from `first` on may then be read, and written.
    void show(Page* const* pages, std::uint32_t first, std::uint32_t readable, std::uint32_t writable) noexcept {
        table_.reset();
        pages_ = pages;
        first_ = first;
        readable_ = readable;
        writable_ = writable;
    }
    void clear() noexcept { show(nullptr, 0, 0, 0); }

    [[nodiscard]] bool has_table() const { return table_ != nullptr; }
    /// Shows a table for those keys, which the caller fills. Null, with nothing done, if memory runs out.
    [[nodiscard]] Page** make_table(std::uint32_t first, std::uint32_t keys) noexcept {
        Page** const table = new (std::nothrow) Page*[keys / page_size];
        if (table == nullptr) return nullptr;
        show(table, first, keys, keys);
        table_.reset(table);
        return table;
    }
    /// Follows a change in the trie.
    void note(std::uint32_t key, Page* page) noexcept {
        if (has_table() && is_readable(key)) table_[(key - first_) / page_size] = page;
    }

    /// Whether the key lies shortly after a range that may be both read and written.
    [[nodiscard]] bool is_outgrown_by(std::uint32_t key) const {
        return writable_ != 0 && (key - first_) / 2 < readable_;
    }

private:
    Page* const* pages_ = nullptr;
    std::uint32_t first_ = 0;
    std::uint32_t readable_ = 0;
    mutable std::uint32_t writable_ = 0;
    std::unique_ptr<Page*[]> table_;  // NOLINT(modernize-avoid-c-arrays): its size is `readable_`
};

}  // namespace yore::detail

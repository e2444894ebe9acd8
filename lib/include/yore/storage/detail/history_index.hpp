#pragma once

#include <yore/storage/detail/change_log.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/spin_lock.hpp>

namespace yore::detail {

/// Leads from an entity to its newest record in a log, and from each record to the one before it.
/// A link is one past a record's index, so that 0 is none; it may lead to a record that has been pruned since.
class HistoryIndex : public Counted {
public:
    /// It knows the records from that index on.
    explicit HistoryIndex(std::uint32_t first) noexcept : first_{first} {}

    [[nodiscard]] std::uint32_t first() const { return first_; }
    [[nodiscard]] std::uint32_t end() const { return first_ + previous_.end(); }

    [[nodiscard]] std::uint32_t newest(std::uint32_t entity) const {
        const void* link = newest_.find(entity, sizeof(std::uint32_t));
        return link != nullptr ? read_cell<std::uint32_t>(link) : 0;
    }
    [[nodiscard]] std::uint32_t previous(std::uint32_t link) const {
        return read_cell<std::uint32_t>(previous_[link - 1 - first_]);
    }
    /// The mask of the entities, of the 64 from `first` on, that have a record from the index `since` on.
    [[nodiscard]] YORE_API std::uint64_t changed_in_page(std::uint32_t first, std::uint32_t since) const;

    YORE_API void catch_up(const ChangeLog& log);
    /// Forgets the records from that index on, which must still be in the log.
    YORE_API void go_back(const ChangeLog& log, std::uint32_t index);

private:
    std::uint32_t first_;
    Cells newest_{layout_of<std::uint32_t>};
    ChunkedLog previous_{sizeof(std::uint32_t), Chunk::no_box};
};

YORE_API void dispose(HistoryIndex* index) noexcept;

/// History is written all the time and read seldom, so writes keep no index. Readers build it, from any thread, and
/// copies of the log inherit it.
class LazyHistoryIndex {
public:
    LazyHistoryIndex() = default;
    LazyHistoryIndex(const LazyHistoryIndex& other) noexcept {
        other.lock_.lock();
        index_ = other.index_;
        other.lock_.unlock();
    }
    LazyHistoryIndex& operator=(const LazyHistoryIndex&) = delete;
    ~LazyHistoryIndex() = default;

    /// An index of at least the records from `first` on. Amortised O(1) for each record of the log.
    [[nodiscard]] YORE_API Ref<HistoryIndex> since(const ChangeLog& log, std::uint32_t first) const;

    /// These two are for the log's owner: before it takes back the records from that index on, and after it prunes.
    YORE_API void before_rewind(const ChangeLog& log, std::uint32_t index) noexcept;
    void after_prune(const ChangeLog& log) noexcept {
        if (index_ && log.records.begin() > std::uint64_t{index_->first()} + log.records.size()) index_ = {};
    }

private:
    mutable Ref<HistoryIndex> index_;
    mutable SpinLock lock_;
};

}  // namespace yore::detail

#include <yore/storage/detail/history_index.hpp>

#include <mutex>

namespace yore::detail {

void dispose(HistoryIndex* index) noexcept { delete index; }

std::uint64_t HistoryIndex::changed_in_page(std::uint32_t first, std::uint32_t since) const {
    const Page& page = newest_.page(first);
    std::uint64_t changed = 0;
    for (auto left = page.present; left != 0; left &= left - 1) {
        const auto link = read_cell<std::uint32_t>(page.at(lowest(left), sizeof(std::uint32_t)));
        changed |= std::uint64_t{link > since} << lowest(left);
    }
    return changed;
}

void HistoryIndex::catch_up(const ChangeLog& log) {
    log.each_record(end(), log.records.end(), [&](const Record& record, std::uint32_t index) {
        previous_.reserve(log.records.end() - index);
        Page& page = newest_.own_page(record.entity());
        const std::uint32_t link = index + 1;
        auto* previous = ::new (previous_.push(sizeof link)) std::uint32_t{0};
        newest_.exchange(layout_of<std::uint32_t>, page, record.entity(), page.has(record.entity()), &link, previous);
    });
}

void HistoryIndex::go_back(const ChangeLog& log, std::uint32_t index) {
    while (end() > index) {
        newest_.assign(log.record(end() - 1).entity(), previous_.ready_to_pop());
        previous_.pop();
    }
}

Ref<HistoryIndex> LazyHistoryIndex::since(const ChangeLog& log, std::uint32_t first) const {
    const std::scoped_lock lock{lock_};
    // A game that asks only about its latest turn never indexes the rest. One that asks for more gets all at once.
    if (index_ && first < index_->first()) {
        index_ = Ref{new HistoryIndex{log.records.begin()}};
    } else if (!index_ || index_->end() < log.records.begin()) {
        index_ = Ref{new HistoryIndex{first}};
    }
    if (index_->end() != log.records.end()) index_.own().catch_up(log);
    return index_;
}

void LazyHistoryIndex::before_rewind(const ChangeLog& log, std::uint32_t index) noexcept try {
    if (index_ && index <= index_->first()) index_ = {};
    if (index_ && index < index_->end()) index_.own().go_back(log, index);
} catch (const std::bad_alloc&) {
    index_ = {};
}

}  // namespace yore::detail

#include <yore/world/history.hpp>

#include <algorithm>

namespace yore::detail {

void dispose(Pending* pending) noexcept {
    Ref<Pending> older = std::move(pending->older);
    delete pending;
    // Another thread may let go of its share at any moment, so each link is released before it is judged.
    while (Pending* link = older.release_last()) {
        older = std::move(link->older);
        delete link;
    }
}

HistoryCursor::HistoryCursor(const Pending* pending, const Column* column, Id id)
    : pending_{pending}, column_{column}, entity_{id.number()} {
    if (column == nullptr) return;
    value_ = {column->type(), column->cells.find(entity_)};
    end_if_spent();
}

std::uint32_t HistoryCursor::link() const {
    if (link_) return *link_;
    // Most walks end within the latest changes, which are then searched for, and not indexed.
    constexpr std::uint32_t most_searched = 256;
    const ChangeLog& log = column_->log;
    const auto first = log.records.begin();
    auto link = newer_ != 0 ? newer_ - 1 : log.records.end();
    const auto stop = index_ ? link : std::max(first, log.records.end() - std::min(log.records.size(), most_searched));
    while (link > stop && log.record(link - 1).entity() != entity_) --link;
    if (link <= stop && link > first) {
        if (!index_) index_ = column_->history.since(log, first);
        link = newer_ != 0 ? index_->previous(newer_) : index_->newest(entity_);
    }
    return *(link_ = link > first ? link : 0);
}

void HistoryCursor::end_if_spent() {
    if (value_ || link() != 0) return;
    column_ = nullptr;
    newer_ = 0;
}

void HistoryCursor::next() {
    if (pending_ != nullptr) {
        pending_ = pending_->older.get();
        return;
    }
    const auto own = link();
    value_ = own != 0 ? column_->old_value(column_->log.record(own - 1)) : Value{};
    if (own != 0) link_.reset();
    newer_ = own;
    end_if_spent();
}

Mark HistoryCursor::mark() const {
    if (pending_ != nullptr) return {Moment::start_of(pending_->turn)};
    if (!pruned()) return column_->log.mark_of(link() - 1);
    const Turn next = newer_ != 0 ? column_->log.mark_of(newer_ - 1).turn : turn_limit;
    return {Moment::start_of(std::min(column_->known_from, next))};
}

}  // namespace yore::detail

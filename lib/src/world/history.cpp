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

Trail::Trail(const Pending* pending, const Column* column, Id id) : pending_{pending}, column_{column} {
    if (column == nullptr) return;
    cell_ = column->cells.find(id.number());
    link_ = column->cells.link(id.number());
    end_if_spent();
}

void Trail::end_if_spent() {
    if (cell_ != nullptr || column_->log.holds(link_)) return;
    column_ = nullptr;
    link_ = newer_ = 0;
}

void Trail::next() {
    if (pending_ != nullptr) {
        pending_ = pending_->older.get();
        return;
    }
    const Record* record = column_->log.holds(link_) ? &column_->log.record(link_ - 1) : nullptr;
    cell_ = record != nullptr ? record->old() : nullptr;
    newer_ = std::exchange(link_, record != nullptr ? record->previous : 0);
    end_if_spent();
}

Turn Trail::turn() const {
    if (pending_ != nullptr) return pending_->turn;
    if (!pruned()) return column_->log.mark_of(link_ - 1).turn;
    return std::min<Turn>(column_->known_from, newer_ != 0 ? column_->log.mark_of(newer_ - 1).turn : turn_limit);
}

const std::string* Trail::cause() const {
    if (pending_ != nullptr) return pending_->cause.shared();
    return pruned() ? nullptr : column_->log.mark_of(link_ - 1).cause;
}

}  // namespace yore::detail

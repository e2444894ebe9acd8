// How a `LinkIndex` follows its column's log, forwards and back.

#include "world/links/link_values.hpp"

#include <yore/world/detail/link_index.hpp>

#include <boost/container/small_vector.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

using Targets = boost::container::small_vector<Id, 16>;

Targets distinct_targets(const Type& type, const void* cell) {
    Targets targets;
    each_target(type, cell, [&](Id target) { targets.push_back(target); });
    std::sort(targets.begin(), targets.end());
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    return targets;
}

/// Calls `visit(entity, cell then, cell now)` for each that has changed from that record on.
template <class Visit>
void each_net_change(const Column& column, std::uint32_t first, Visit visit) {
    column.each_first_record(first, [&](const Record& record) {
        const void* now = column.cells.find(record.entity());
        if (!column.variable->packs) return visit(record.entity(), record.old(column.layout()), now);
        visit(record.entity(), column.old_value(record).cell(), now);
    });
}

}  // namespace

void LinkIndex::update(const Type& type, std::uint32_t holder, const void* before, const void* after) {
    if (!type.has_elements()) {
        const auto was = target_in(type, value_in(type.layout, before));
        const auto is = target_in(type, value_in(type.layout, after));
        if (was == is) return;
        if (was) remove(*was, holder);
        if (is) add(*is, holder);
        return;
    }
    const Targets was = distinct_targets(type, before);
    const Targets is = distinct_targets(type, after);
    for (auto old = was.begin(), fresh = is.begin(); old != was.end() || fresh != is.end();) {
        if (fresh == is.end() || (old != was.end() && *old < *fresh)) {
            remove(*old++, holder);
        } else if (old == was.end() || *fresh < *old) {
            add(*fresh++, holder);
        } else {
            ++old;
            ++fresh;
        }
    }
}

std::uint32_t LinkIndex::position(const ChangeLog& log) const { return log.records_before(from_) + extra_; }

bool LinkIndex::follows(const Column& column) const {
    return built_ && position(column.log) == column.log.records.end();
}

void LinkIndex::follow(const Column& column) {
    const ChangeLog& log = column.log;
    if (std::exchange(built_, false)) {
        each_net_change(column, position(log), [&](std::uint32_t holder, const void* then, const void* now) {
            update(column.type(), holder, then, now);
        });
    } else {
        *this = LinkIndex{};
        column.cells.each(
            [&](std::uint32_t holder, const void* cell) { update(column.type(), holder, nullptr, cell); });
    }
    from_ = log.last_mark() != nullptr ? Moment{*log.last_mark()} : Moment{};
    extra_ = log.records.end() - log.records_before(from_);
    built_ = true;
}

void LinkIndex::close_before(const ChangeLog& log, std::uint32_t mark_index) {
    from_ = {};
    extra_ = 0;
    if (mark_index == log.marks.begin()) return;
    from_ = log.mark(mark_index - 1);
    ++from_.order;
}

void LinkIndex::close(const Column& column) { close_before(column.log, column.log.marks.end()); }

void LinkIndex::rewind(const Column& column, Turn turn) noexcept try {
    if (turn < column.known_from) {
        *this = LinkIndex{};
        return;
    }
    follow(column);
    built_ = false;
    each_net_change(
        column, column.log.records_through(turn),
        [&](std::uint32_t holder, const void* then, const void* now) { update(column.type(), holder, now, then); });
    close_before(column.log, column.log.marks_through(turn));
    built_ = true;
} catch (...) {
    built_ = false;
}

}  // namespace yore::detail

#include "storage/prune.hpp"
#include "world/access.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yore {

Keep Keep::turns(Turn count) {
    if (count < 0) throw Error{fmt::format("cannot keep {} turns or changes: the count must not be negative", count)};
    Keep keep;
    keep.rule_ = {Mode::turns, count};
    return keep;
}

Keep Keep::last(std::int64_t count) {
    Keep keep = turns(count);
    if (count > 0) keep.rule_.mode = Mode::last;
    return keep;
}

Keep Keep::except(const detail::Variable& variable, Rule rule) const {
    Keep keep = *this;
    std::erase_if(keep.exceptions_, [&](const Exception& known) { return known.variable == &variable; });
    keep.exceptions_.push_back({&variable, rule});
    return keep;
}

Keep::Rule Keep::rule_for(const detail::Variable& variable) const {
    const auto found = std::ranges::find(exceptions_, &variable, &Exception::variable);
    return found != exceptions_.end() ? found->rule : rule_;
}

namespace detail {
namespace {

/// Who lived when is kept for as long as the most generous rule has a use for it.
Keep::Rule rule_for_entities(const Keep& keep) {
    const auto reach = [](Keep::Rule rule) {
        return std::tuple{rule.count > 0 || rule.mode == Keep::Mode::all, rule.mode, rule.count};
    };
    auto widest = keep.rule();
    for (const auto& exception : keep.exceptions()) {
        if (!exception.rule.only_global && reach(exception.rule) > reach(widest)) widest = exception.rule;
    }
    return widest;
}

/// Forgets the dead too. Where one lost the value before it died, the changes of that turn are no longer all known.
void keep_newest_of_living(const State& state, Ref<Column>& column, std::int64_t count) {
    Turn known_from = 0;
    keep_newest(column, static_cast<std::uint32_t>(std::min<std::int64_t>(count, UINT32_MAX)), [&](std::uint32_t slot) {
        if (column->variable->slot == streams_slot || state.alive(Id{slot})) return true;
        const Turn last = column->log.mark_of(column->cells.link(slot) - 1).turn;
        if (state.entities().as_of(slot, last).value_or(nullptr) != nullptr)
            known_from = std::max(known_from, last + 1);
        return false;
    });
    if (known_from > column->known_from) column.own().known_from = known_from;
}

void prune_column(State& state, std::uint32_t slot, const Keep& keep, bool lazily) {
    auto& column = state.columns[slot];
    const auto rule = slot == entities_slot ? rule_for_entities(keep) : keep.rule_for(*column->variable);
    if (rule.mode == Keep::Mode::turns) {
        if (slot == entities_slot) state.horizon = std::max(state.horizon, state.turn - rule.count);
        drop_through(column, state.turn - rule.count);
    } else if (rule.mode == Keep::Mode::last) {
        if (lazily && column->log.records.size() <= column->kept + ((column->kept + column->cells.count()) / 8)) return;
        keep_newest_of_living(state, column, rule.count);
        if (lazily) column.own().kept = column->log.records.size();
        if (slot == entities_slot) state.horizon = std::max(state.horizon, column->known_from);
    }
}

}  // namespace

void prune(State& state, const Keep& keep, bool lazily) {
    if (keeps_all(keep)) return;
    state.each_with_history([&](std::uint32_t slot) {
        prune_column(state, slot, keep, lazily);
        state.rest(slot);
    });
}

}  // namespace detail
}  // namespace yore

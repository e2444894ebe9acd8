#include "storage/prune.hpp"
#include "world/access.hpp"

#include <yore/types/detail/compiler.hpp>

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

namespace {

std::uint32_t key_of(const Keep::Exception& exception) { return exception.variable->column_key; }

}  // namespace

Keep Keep::except(const detail::Variable& variable, Rule rule) const {
    Keep keep = *this;
    keep.add_exception(variable, rule);
    return keep;
}

void Keep::add_exception(const detail::Variable& variable, Rule rule, bool replaces) {
    const auto place = std::ranges::lower_bound(exceptions_, variable.column_key, {}, key_of);
    if (place == exceptions_.end() || key_of(*place) != variable.column_key) {
        exceptions_.insert(place, {&variable, rule});
    } else if (replaces) {
        place->rule = rule;
    }
}

Keep::Rule Keep::rule_for(const detail::Variable& variable) const {
    const auto found = std::ranges::lower_bound(exceptions_, variable.column_key, {}, key_of);
    return found != exceptions_.end() && key_of(*found) == variable.column_key ? found->rule : rule_;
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
void keep_newest_of_living(State& state, std::uint32_t place, std::int64_t count) {
    const Column& column = *state.columns.likely(place);
    Turn known_from = 0;
    const auto survives = [&](std::uint32_t entity, std::uint32_t newest) {
        if (&column == state.streams() || state.alive(Id{entity})) return true;
        const Turn last = column.log.mark_of(newest).turn;
        if (state.entities().as_of(entity, last).value_or(Value{})) known_from = std::max(known_from, last + 1);
        return false;
    };
    auto kept = keep_newest(column, static_cast<std::uint32_t>(std::min<std::int64_t>(count, UINT32_MAX)), survives);
    if (!kept) return;
    kept.own().known_from = std::max(kept->known_from, known_from);
    state.install(std::move(kept));
}

/// Undo may pass the pruned changes of a transient variable, and must then know which values are from the future.
void note_pruned_turns(Column& column, Turn through) {
    Cells& turns = column.own_extras().pruned_turns;
    for (auto at = column.log.marks.begin(), end = column.log.marks_through(through); at < end; ++at) {
        const Mark& mark = column.log.mark(at);
        column.log.each_record(mark.begin, column.log.begin_of(at + 1), [&](const Record& record, std::uint32_t) {
            turns.assign(record.entity(), record.erases() ? nullptr : &mark.turn);
        });
    }
}

void keep_turns(State& state, std::uint32_t place, Turn count, bool lazily) {
    const Column& column = *state.columns.likely(place);
    const Turn through = state.turn - count;
    if (!has_change_through(column, through)) return;
    Column& own = state.own(place);
    if (!is_persistent(state, *own.variable)) note_pruned_turns(own, through);
    drop_through(own, through);
    if (!lazily) {
        own.log.records.shrink();
        own.log.marks.shrink();
    }
    if (needs_renumbering(own)) [[unlikely]]
        state.install(renumbered(own));
}

void keep_last(State& state, std::uint32_t place, std::int64_t count, bool lazily) {
    const Column& column = *state.columns.likely(place);
    if (lazily && column.log.records.size() <= column.kept + ((column.kept + column.cells.count()) / 8)) return;
    keep_newest_of_living(state, place, count);
    if (lazily) state.own(place).kept = state.columns.likely(place)->log.records.size();
    if (place == entities_key) state.horizon = std::max(state.horizon, state.entities().known_from);
}

[[YORE_NOINLINE]] void prune_column(State& state, std::uint32_t place, Keep::Rule rule, bool lazily) {
    const bool lives = place == entities_key;
    if (rule.mode == Keep::Mode::turns) keep_turns(state, place, rule.count, lazily);
    if (rule.mode == Keep::Mode::last) keep_last(state, place, rule.count, lazily);
    const Column& left = *state.columns.likely(place);
    if (left.log.marks.empty() && !lives && (!left.variable->per_turn || left.cells.count() == 0))
        state.columns.rest(place);
}

}  // namespace

void prune(State& state, const Keep& keep, bool lazily) {
    if (keeps_all(keep)) return;
    const auto prune_each = [&](auto rule_for) YORE_INLINE_LAMBDA {
        const Turn turn = state.turn;
        if (const Keep::Rule lives = rule_for(state.entities()); lives.mode == Keep::Mode::turns)
            state.horizon = std::max(state.horizon, turn - lives.count);
        state.columns.each_active([&](const Column& column, std::uint32_t place) YORE_INLINE_LAMBDA {
            const Keep::Rule rule = rule_for(column);
            const bool usual = lazily && rule.mode == Keep::Mode::turns && column.unique() && !column.is_bound() &&
                               is_persistent(state, *column.variable);
            if (!usual || !try_drop_through(const_cast<Column&>(column), turn - rule.count))
                prune_column(state, place, rule, lazily);
        });
    };
    if (keep.exceptions().empty()) return prune_each([rule = keep.rule()](const Column&) { return rule; });
    prune_each([&](const Column& column) {
        return &column == &state.entities() ? rule_for_entities(keep) : keep.rule_for(*column.variable);
    });
}

void erase_undone_transients(State& state) {
    if (!state.schema) return;
    for (const Column* column : state.all_columns()) {
        if (!column->extras || column->known_from <= state.turn || is_persistent(state, *column->variable)) continue;
        Column& own = state.own(State::usual_variable(*column));
        const Cells turns = own.own_extras().pruned_turns;
        own.index.reset();
        turns.each([&](std::uint32_t entity, const void* turn) {
            if (read_cell<std::uint32_t>(turn) <= state.turn) return;
            own.cells.assign(entity, nullptr);
            own.own_extras().pruned_turns.assign(entity, nullptr);
        });
        own.known_from = state.turn;
    }
    restore_indexes(state);
}

}  // namespace detail
}  // namespace yore

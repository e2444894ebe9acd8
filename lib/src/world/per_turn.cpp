#include "types/reflection/registry.hpp"
#include "world/join.hpp"

#include <algorithm>
#include <mutex>

namespace yore::detail {
namespace {

struct Joiners {
    std::mutex mutex;
    std::map<const Variable*, JoinEvents> by_variable;
};

Joiners& joiners() {
    static auto& all = *new Joiners;  // Never destroyed, like every variable.
    return all;
}

}  // namespace

void enrol_events(const Variable& variable, JoinEvents join) {
    const std::scoped_lock lock{joiners().mutex};
    joiners().by_variable.try_emplace(&variable, join);
}

JoinEvents joiner_of(const Variable& variable) {
    const std::scoped_lock lock{joiners().mutex};
    const auto found = joiners().by_variable.find(&variable);
    return found != joiners().by_variable.end() ? found->second : nullptr;
}

std::string event_name(std::string_view name) { return std::string{event_prefix}.append(name); }

void Access::erase_per_turn(Draft& draft) {
    State& state = draft.own_state();
    state.columns.each_active([&](const Column& column, std::uint32_t) {
        if (!column.variable->per_turn || column.cells.count() == 0) return;
        Column& own = draft.open(State::usual_variable(column));
        own.erase_all([&](std::uint32_t first) { draft.note_thinned(own, first); });
    });
    state.has_per_turn = false;
    draft.step_->revoke();
}

void gather_events(State& state) {
    for (const Column* found : state.changed_after(state.turn - 1)) {
        if (found->split_at == no_key) continue;
        Column& column = state.own(*found->variable);
        const ChangeLog& log = column.log;
        std::vector<const void*> parts;
        log.each_record(column.split_at, log.records.end(), [&](const Record& record, std::uint32_t) {
            if (record.entity() == global.number()) parts.push_back(record.old(column.layout()));
        });
        parts.push_back(column.cells.find(global.number()));
        // A list that was erased since counts for nothing.
        parts.erase(parts.begin(), std::find(parts.rbegin(), parts.rend(), nullptr).base());
        if (!parts.empty()) column.cells.assign(global.number(), joiner_of(*column.variable)(parts, 0).cell());
        column.hashed.forget_after(column.split_at);
        column.split_at = no_key;
    }
    state.events_split = false;
}

}  // namespace yore::detail

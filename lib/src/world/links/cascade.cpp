// What destroying an entity does to the links to it.

#include "storage/codec/codec.hpp"
#include "world/links/link_values.hpp"
#include "world/links/links.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

struct LostTarget {
    const Link* link;
    Id holder;
    Id target;

    friend auto operator<=>(const LostTarget&, const LostTarget&) = default;
};

/// Writes each value once, however many of its targets have gone.
void erase_lost_targets(Draft& draft, std::vector<LostTarget>& lost) {
    std::erase_if(lost, [&](const LostTarget& each) { return !draft.alive(each.holder); });
    std::ranges::sort(lost);
    for (auto first = lost.begin(), end = first; first != lost.end(); first = end) {
        while (end != lost.end() && end->link == first->link && end->holder == first->holder) ++end;
        erase_targets(draft, *first->link, first->holder, [&](Id target) {
            return std::ranges::binary_search(first, end, target, {}, &LostTarget::target);
        });
    }
}

}  // namespace

void erase_targets(Draft& draft, const Link& link, Id holder, Callback<bool(Id)> goes) {
    const State& state = Access::state(draft);
    const Variable& variable = State::usual_variable(*column_of(state, link));
    Access::write(draft, holder, variable, without_targets(*variable.type, state.cell(holder, variable), goes).cell());
}

void destroy_with_links(Draft& draft, Id id) {
    const CurrentLinks current{draft};
    for (const Link& link : current.links()) check_whole(Access::state(draft), column_of(Access::state(draft), link));
    // The indexes stay as they are meanwhile, so they may list the dead.
    std::vector<Id> doomed;
    if (current.count_cascading(id) > 0) doomed.reserve(32);
    std::vector<LostTarget> lost;
    const auto follow_links_to = [&](Id target) {
        for (const Link& link : current.links()) {
            if (link.on_destroy == OnDestroy::refuse) continue;
            const auto first = doomed.size();
            current.index(link).holders(target, doomed);
            const bool cascades = link.on_destroy == OnDestroy::cascade;
            for (auto at = first; at < doomed.size() && (!cascades || doomed[at] == global); ++at)
                lost.push_back({&link, doomed[at], target});
            if (!cascades) doomed.resize(first);
        }
    };
    if (draft.alive(id)) Access::destroy_alone(draft, id);
    follow_links_to(id);
    for (std::size_t i = 0; i < doomed.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        if (doomed[i] == global || !Access::state(draft).alive(doomed[i])) continue;
        Access::destroy_alone(draft, doomed[i]);
        follow_links_to(doomed[i]);
    }
    if (!lost.empty()) erase_lost_targets(draft, lost);
}

void settle_links(Draft& draft, Moment began) {
    if (links_in(Access::state(draft)).empty()) return;
    const CurrentLinks current{draft};
    std::vector<std::pair<Id, Cause>> deaths;
    const ChangeLog& log = Access::state(draft).entities().log;
    log.each_record(log.records_before(began), log.records.end(), [&](const Record& record, std::uint32_t at) {
        const Id id{record.entity()};
        const auto is_target = [&](const Link& link) { return current.index(link).count(id) > 0; };
        if (record.erases() && std::ranges::any_of(current.links(), is_target))
            deaths.emplace_back(id, Cause{log.mark_of(at).cause, log.mark_of(at).by});
    });
    if (deaths.empty()) return;
    const Cause outer = Access::cause(draft);
    for (const auto& [id, cause] : deaths) {
        Access::set_cause(draft, cause);
        destroy_with_links(draft, id);
    }
    Access::set_cause(draft, outer);
}

bool only_lost_targets(const State& fork, const Variable& variable, const void* base, const void* cell) {
    const Link* link = link_for(fork, variable);
    if (link == nullptr || link->on_destroy == OnDestroy::refuse) return false;
    const Type& type = *variable.type;
    bool lost = false;
    const auto is_dead = [&](Id target) { return !fork.alive(target); };
    each_target(type, base, [&](Id target) { lost = lost || is_dead(target); });
    return lost &&
           same_value(type, without_targets(type, base, is_dead).cell(), without_targets(type, cell, is_dead).cell());
}

}  // namespace yore::detail

#include "save/loading/link_repair.hpp"

#include "types/system/log.hpp"
#include "world/links/broken_links.hpp"
#include "world/links/link_values.hpp"

#include <fmt/format.h>

namespace yore::detail {
namespace {

std::optional<std::string> first_broken_link(const World& world, const LinkSuspects& suspects) {
    std::optional<std::string> first;
    find_broken_links(world, suspects, [&](const std::string& message) {
        if (!first) first = message;
    });
    return first;
}

std::optional<std::string> first_broken_link(const World& world) {
    return first_broken_link(world, all_link_holders(Access::state(world)));
}

/// The latest turn from `earliest` on in which a link is broken. O(changes since).
std::optional<Turn> last_broken_turn(World world, Turn earliest) {
    if (first_broken_link(world)) return world.turn();
    while (world.turn() > earliest) {
        const LinkSuspects suspects = link_changes_after(Access::state(world), world.turn() - 1);
        rewind(Access::own(world), world.turn() - 1);
        if (first_broken_link(world, suspects)) return world.turn();
    }
    return std::nullopt;
}

/// Only a target that once lived cascades: `Id{}` stood for no link.
void mend_dangling(Draft& draft) {
    const auto was_destroyed = [&](Id id) { return !draft.alive(id) && id.number() < Access::state(draft).next_id; };
    for (const auto& suspect : all_link_holders(Access::state(draft)).holders) {
        const Link& link = *suspect.first;
        const Id holder = suspect.second;
        const auto goes = [&](Id id) { return !draft.alive(id); };
        const Column& column = *column_of(Access::state(draft), link);
        bool orphaned = false;
        bool dangles = false;
        each_target(column.type(), column.cells.find(holder.number()), [&](Id target) {
            orphaned = orphaned || was_destroyed(target);
            dangles = dangles || goes(target);
        });
        if (orphaned && link.on_destroy == OnDestroy::cascade && holder != global) {
            draft.destroy(holder);
        } else if (dangles) {
            erase_targets(draft, link, holder, goes);
        }
    }
}

/// Erases one link of each cycle.
void break_cycles(Draft& draft) {
    const State& state = Access::own(draft);
    CurrentLinks current{draft};
    CycleSearch search{state, current};
    for (const auto& suspect : all_link_holders(state).holders) {
        for (std::vector<Id> cycle; !(cycle = search.from(suspect.second)).empty(); current = CurrentLinks{draft}) {
            const Id next = cycle[1 % cycle.size()];
            erase_targets(draft, cascading_link(state, cycle[0], next), cycle[0], [&](Id id) { return id == next; });
        }
    }
}

void mend_present(TimelineState& timeline, std::string_view name, const std::string& why) {
    World& world = timeline.world;
    const auto before = world.size();
    Access::transact(world, 0, [](Draft& draft) {
        draft.because("migration");
        // Twice, since a cascade leaves the links that refuse it.
        for (int pass = 0; pass < 2; ++pass) mend_dangling(draft);
        break_cycles(draft);
    });
    timeline.set_barrier(world.turn());
    warn(fmt::format("{}: its broken links are erased or cascaded, which destroys {} of its entities; for one, {}",
                     name, before - world.size(), why.substr(0, why.rfind("; "))));
}

void drop_undone_turns(TimelineState& timeline, std::string_view name) {
    const Turn cursor = timeline.world.turn();
    if (timeline.tip == cursor) return;
    warn(fmt::format("{}: its {} undone turns are dropped, because of a broken link", name, timeline.tip - cursor));
    timeline.ahead.clear();
    timeline.tip = cursor;
    std::erase_if(timeline.rests, [&](Turn rest) { return rest > cursor; });
}

}  // namespace

void repair_links(TimelineState& timeline, bool past_too, std::string_view name) {
    const Turn cursor = timeline.world.turn();
    const auto broken = first_broken_link(timeline.world);
    bool drops = broken.has_value();
    if (broken) {
        mend_present(timeline, name, *broken);
    } else if (past_too) {
        if (timeline.tip != cursor) {
            TimelineState ahead = timeline.copy();
            ahead.seek(timeline.tip);
            drops = last_broken_turn(std::move(ahead.world), cursor).has_value();
        }
        const Turn earliest = std::max(earliest_whole(timeline.world), timeline.barrier.value_or(0));
        if (const auto turn = last_broken_turn(timeline.world, earliest)) {
            timeline.set_barrier(*turn + 1);
            warn(fmt::format("{}: undo stops at turn {}, since a link is broken before it", name, *turn + 1));
        }
    }
    if (!drops) return;
    drop_undone_turns(timeline, name);
    Access::own(timeline.world).origin = Origin::trimmed_save;
}

}  // namespace yore::detail

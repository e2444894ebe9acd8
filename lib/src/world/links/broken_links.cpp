#include "world/links/broken_links.hpp"

#include "world/links/link_values.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

std::string by_last_cause(const Column& column, Id id) {
    const auto cause = last_cause(column, id.number());
    return cause.empty() ? "" : " (by " + quote(cause) + ")";
}

std::string dangling_message(const State& state, const Link& link, Id holder, Id target) {
    const auto subject = fmt::format("{} of {}{}", quote(link.variable->name), subject_for(holder),
                                     by_last_cause(*column_of(state, link), holder));
    if (target == Id{}) return subject + " links to Id{}, which names nobody; erase the link instead";
    if (target.number() >= state.next_id)
        return fmt::format("{} links to entity {}, which has not been spawned", subject, target.number());
    return fmt::format("{} links to entity {}, which was destroyed{}; erase the link, or give it a living target",
                       subject, target.number(), by_last_cause(state.entities(), target));
}

std::string cycle_message(const State& state, const std::vector<Id>& cycle) {
    constexpr std::size_t most_shown = 6;
    std::string text = "cascading links cannot form a cycle, but " + subject_for(cycle[0]);
    for (std::size_t i = 0; i < std::min(cycle.size(), most_shown); ++i) {
        const Id next = cycle[(i + 1) % cycle.size()];
        const Link& link = cascading_link(state, cycle[i], next);
        text += fmt::format("{} has {} {}{}", i == 0 ? "" : ", which", quote(link.variable->name), subject_for(next),
                            by_last_cause(*column_of(state, link), cycle[i]));
    }
    if (cycle.size() > most_shown) text += fmt::format(", and so on round {} entities", cycle.size());
    return text + "; ask ancestors() before linking";
}

}  // namespace

LinkSuspects all_link_holders(const State& state) {
    LinkSuspects suspects;
    for (const Link& link : links_in(state)) {
        if (const Column* column = column_of(state, link))
            column->cells.each(
                [&](std::uint32_t holder, const void*) { suspects.holders.emplace_back(&link, Id{holder}); });
    }
    return suspects;
}

LinkSuspects link_changes_after(const State& state, Turn since) {
    LinkSuspects suspects;
    for (const Link& link : links_in(state)) {
        const Column* column = column_of(state, link);
        if (column == nullptr || !column->changed_after(since)) continue;
        const Type& type = column->type();
        const auto note = [&](const Record& record, std::uint32_t = 0) {
            // Such as a step from one cell of a level to another.
            if (!type.layout.boxed &&
                target_in(type, record.old(type.layout)) == target_in(type, column->cells.find(record.entity())))
                return;
            suspects.holders.emplace_back(&link, Id{record.entity()});
        };
        const auto first = column->log.records_through(since);
        type.layout.boxed ? column->each_first_record(first, note)
                          : column->log.each_record(first, column->log.records.end(), note);
    }
    const ChangeLog& lives = state.entities().log;
    lives.each_record(lives.records_through(since), lives.records.end(),
                      [&](const Record& record, std::uint32_t) { suspects.targets.emplace_back(record.entity()); });
    return suspects;
}

void find_broken_links(const View& world, const LinkSuspects& suspects, Callback<void(const std::string&)> report) {
    if (suspects.holders.empty() && suspects.targets.empty()) return;
    const CurrentLinks current{world};
    const State& state = Access::state(world);
    for (const Id target : suspects.targets) {
        if (state.alive(target)) continue;
        for (const Link& link : current.links()) {
            if (current.index(link).count(target) == 0) continue;
            std::vector<Id> holders;
            current.index(link).holders(target, holders);
            for (const Id holder : holders) report(dangling_message(state, link, holder, target));
        }
    }
    CycleSearch search{state, current};
    std::vector<Id> cycle;
    const Link* last = nullptr;
    const Column* column = nullptr;
    for (const auto& suspect : suspects.holders) {
        const Link& link = *suspect.first;
        const Id holder = suspect.second;
        if (std::exchange(last, &link) != &link) column = column_of(state, link);
        const void* cell = column->cells.find(holder.number());
        each_target(column->type(), cell, [&](Id target) {
            if (!state.alive(target)) report(dangling_message(state, link, holder, target));
        });
        if (cell != nullptr && link.on_destroy == OnDestroy::cascade && cycle.empty()) cycle = search.from(holder);
    }
    if (!cycle.empty()) report(cycle_message(state, cycle));
}

void enforce_links(const Draft& draft, Turn since) {
    find_broken_links(draft, link_changes_after(Access::state(draft), since),
                      [](const std::string& message) { throw SchemaViolation{message}; });
}

}  // namespace yore::detail

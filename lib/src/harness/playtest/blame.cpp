#include "harness/playtest/blame.hpp"

#include "timeline/divergences.hpp"
#include "timeline/replay_record.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// How often a rule is asked in one pass over a turn's writes.
constexpr std::size_t most_looks = 256;

/// Nothing where it cannot say, as of an entity that is half made.
using Holds = std::function<std::optional<bool>(const World&)>;

/// Two numbers of writes: after `held` the rule was true for the last time, and after `broken` it was next false.
struct Break {
    std::size_t held;
    std::size_t broken;
};

/// Looks at evenly spaced points of `range`, with both of its ends. Nothing if the rule held at none of them.
std::optional<Break> narrowed(const World& before, std::span<const TurnWrite> writes, const Holds& holds, Break range) {
    const std::size_t stride = 1 + ((range.broken - range.held) / most_looks);
    std::optional<Break> found;
    static_cast<void>(before.step([&](Draft& next) {
        for (std::size_t made = 0; made < range.broken; write_again(next, writes[made++])) {
            if (made < range.held || (made - range.held) % stride != 0) continue;
            const auto verdict = holds(Access::snapshot(next));
            if (verdict == true) found = Break{made, range.broken};
            if (verdict == false && found) found->broken = std::min(found->broken, made);
        }
        next.cancel();
    }));
    if (!found || stride == 1 || found->broken - found->held > stride) return found;
    return narrowed(before, writes, holds, *found);
}

std::string told_write(const TurnWrite& write) {
    const auto cause = text_of(write.cause.shared());
    auto by = cause.empty() ? "with no cause" : "by " + quote(cause);
    if (write.cause.by() != Id{}) by += " of " + subject_for(write.cause.by());
    if (write.is_spawn_or_destroy())
        return fmt::format("{} was {} ({})", subject_for(write.id), write.after ? "spawned" : "destroyed", by);
    return fmt::format("{} {} went from {} to {} ({})", subject_for(write.id), quote(write.variable->name),
                       show(write.before), show(write.after), by);
}

/// The failed turn as the rules left it, even if the schema then refused it.
std::optional<World> failed_turn(const Runner& runner, const GameRun& run) {
    if (run.world.turn() == run.failure->turn) return run.world;
    std::optional<World> made;
    if (std::ssize(run.commands) + 1 != run.failure->turn || run.commands.empty()) return made;
    static_cast<void>(run.world.step([&](Draft& next) {
        runner.game().play(next, run.commands.back().command);
        made = Access::snapshot(next);
        next.cancel();
    }));
    return made;
}

Holds broken_rule(const Runner& runner, const PlaytestFailure& failure, const World& failed) {
    if (failure.check == FailedCheck::schema) {
        const auto all = violations(failed);
        const bool is_listed = std::ranges::count(all, failure.message) != 0;
        return [wanted = is_listed || all.empty() ? failure.message : all.front()](const World& world) {
            return std::ranges::count(violations(world), wanted) == 0;
        };
    }
    const auto& invariants = runner.options().invariants;
    const auto& holds = std::ranges::find(invariants, failure.invariant, &GameInvariant::name)->holds;
    const auto ask = [&holds](const World& world) -> std::optional<bool> {
        try {
            return holds(world);
        } catch (...) {
            return std::nullopt;
        }
    };
    if (ask(failed)) return ask;
    return [ask](const World& world) { return ask(world).has_value(); };
}

}  // namespace

void write_again(Draft& next, const TurnWrite& write) {
    Access::set_cause(next, write.cause);
    if (!write.is_spawn_or_destroy()) {
        const bool is_there = Access::state(next).cell(write.id, *write.variable) != nullptr;
        if (write.after ? next.alive(write.id) : is_there)
            Access::write(next, write.id, *write.variable, write.after.cell());
    } else if (write.after) {
        next.spawn();
    } else if (next.alive(write.id)) {
        Access::destroy_alone(next, write.id);
    }
}

std::vector<TurnWrite> writes_since(const View& world, Moment moment) {
    auto columns = Access::state(world).changed_after(Turn{moment.turn} - 1);
    sort_by_name(columns);
    std::vector<TurnWrite> writes;
    for (const Column* column : columns) {
        const Variable& variable = *column->variable;
        if (variable.column_key == streams_key || variable.name == recorded_hash().name()) continue;
        column->edits(column->log.marks_before(moment), [&](const Edit& edit) {
            writes.push_back({Id{edit.entity}, &variable, Value{*variable.type, edit.before},
                              Value{*variable.type, edit.after}, Cause{edit.mark->cause, edit.mark->by},
                              edit.mark->order});
        });
    }
    std::ranges::stable_sort(writes, {}, [](const TurnWrite& write) {
        return std::pair{write.order, write.is_spawn_or_destroy() && !write.after};
    });
    return writes;
}

std::optional<std::string> blame_difference(PlaytestFailure& failure, const World& first, const World& second,
                                            std::string_view in_first, std::string_view in_second) {
    const auto all = divergences(first, second);
    if (all.empty()) return std::nullopt;
    std::map<std::pair<Id, std::string>, std::uint32_t> orders;
    for (const World* world : {&first, &second}) {
        for (const TurnWrite& write : writes_since(*world, Moment::start_of(world->turn()))) {
            const auto place =
                orders.try_emplace({write.id, write.is_spawn_or_destroy() ? "" : write.variable->name}, write.order);
            place.first->second = std::min(place.first->second, write.order);
        }
    }
    // What neither side wrote differed before the turn began.
    const auto& earliest = *std::ranges::min_element(
        all, {}, [&](const Divergence& each) { return orders[{each.difference.id, each.difference.name}]; });
    failure.entity = earliest.difference.id;
    failure.variable = earliest.difference.name;
    failure.cause = earliest.saved_cause.value_or(earliest.replayed_cause.value_or(""));
    const auto others = all.size() > 1 ? fmt::format("; {} more differ", all.size() - 1) : "";
    return told(earliest, in_first, in_second) + others;
}

void blame_write(const Runner& runner, GameRun& run) try {
    PlaytestFailure& failure = *run.failure;
    if (failure.check != FailedCheck::invariant && failure.check != FailedCheck::schema) return;
    const auto failed = failed_turn(runner, run);
    if (!failed) return;
    const Holds holds = broken_rule(runner, failure, *failed);
    if (holds(*failed) != false) return;
    const auto writes = writes_since(*failed, Moment::start_of(failure.turn));
    const auto found = narrowed(run.world.as_of(failure.turn - 1), writes, holds, {0, writes.size()});
    if (!found) return;
    const TurnWrite& write = writes[found->broken - 1];
    failure.entity = write.id;
    failure.variable = write.is_spawn_or_destroy() ? "" : write.variable->name;
    failure.cause = text_of(write.cause.shared());
    failure.message += "\n  since " + told_write(write);
} catch (const std::exception&) {
    return;  // Rules that are not deterministic may throw this time. The failure stands without its write.
}

}  // namespace yore::detail

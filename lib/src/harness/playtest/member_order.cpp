// Whether the result of a `together` group depends on the order of its members. Members share the dice and the id
// counter, so each keeps the draws and ids that it had in the real order, and only the rest can differ.

#include "harness/playtest/blame.hpp"
#include "harness/playtest/repeats.hpp"
#include "systems/schedule_hook.hpp"
#include "timeline/replay_record.hpp"
#include "world/join.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <numeric>

namespace yore::detail {
namespace {

/// Up to this many members that write one value, every order is tried.
constexpr std::size_t most_permuted = 4;

struct GroupRecord;

/// What one member of a group did in the real order.
struct MemberRecord {
    explicit MemberRecord(const Draft& draft) : unused{Access::fork(draft, draft)} {
        Access::throws(unused) = Access::throws(draft);
    }

    Draft unused;  ///< Like the one that it was given.
    World result;
    std::list<GroupRecord> groups;  ///< Those that it ran.
};

struct GroupRecord {
    std::list<MemberRecord> members;
};

/// Of each member that wrote a value which another wrote too, those writes, and its destroys, by which links are
/// settled. Events are left out, since they are meant to be in the members' order.
std::vector<std::vector<TurnWrite>> contested_writes(const GroupRecord& group, const View& joined, Moment began) {
    std::vector<std::vector<TurnWrite>> writes;
    std::map<std::pair<std::uint32_t, Id>, std::set<std::size_t>> writers;
    for (const MemberRecord& member : group.members) {
        writes.push_back(writes_since(member.result, began));
        for (const TurnWrite& write : writes.back())
            writers[{write.variable->column_key, write.id}].insert(writes.size());
    }
    for (auto& own : writes) {
        std::erase_if(own, [&](const TurnWrite& write) {
            if (write.is_spawn_or_destroy()) return static_cast<bool>(write.after);
            return write.variable->per_turn || !joined.alive(write.id) ||
                   writers[{write.variable->column_key, write.id}].size() < 2;
        });
    }
    std::erase_if(writes, [](const auto& own) { return std::ranges::all_of(own, &TurnWrite::is_spawn_or_destroy); });
    return writes;
}

/// Every order of a few, and of more, each rotation forwards and backwards. The real order is the first.
std::vector<std::vector<std::size_t>> orders_of(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::vector<std::vector<std::size_t>> all;
    for (bool more = true; more;) {
        all.push_back(order);
        if (count <= most_permuted) {
            more = std::next_permutation(order.begin(), order.end());
        } else {
            all.emplace_back(order.rbegin(), order.rend());
            std::rotate(order.begin(), order.begin() + 1, order.end());
            more = order.front() != 0;
        }
    }
    return all;
}

class MemberOrder final : ScheduleHook {
public:
    /// Plays the turn as usual and then, if it has groups, once more with their members in reverse.
    std::optional<PlaytestFailure> check(const UntypedGame& game, const World& world, const PlayedCommand& played) && {
        for (const bool reversed : {false, true}) {
            if (failure_ || (reversed && top_.empty())) break;
            reversed_ = reversed;
            static_cast<void>(world.step([&](Draft& next) {
                write_inputs(game, next, played.inputs);
                game.play(next, played.command);
                next.cancel();
            }));
        }
        return std::move(failure_);
    }

private:
    void run_group(Draft& next, std::size_t size, RunMember run_member) override {
        if (groups_ == nullptr || failure_) return run_together(next, size, run_member);
        reversed_ ? run_in_reverse(next, size, run_member) : record(next, size, run_member);
    }

    /// Runs `action` with that as the place of any groups in it; with none, they run as usual.
    void within(std::list<GroupRecord>* groups, Callback<void()> action) {
        auto* const outer = std::exchange(groups_, groups);
        try {
            action();
        } catch (...) {
            groups_ = outer;
            throw;
        }
        groups_ = outer;
    }

    void record(Draft& next, std::size_t size, RunMember run_member) {
        GroupRecord& group = groups_->emplace_back();
        std::optional<World> start;
        Moment began;
        run_together(next, size, [&](std::size_t index, Draft& draft) {
            if (index == 0) {
                began = Access::begin_moment(draft);
                start = Access::snapshot(draft);
            }
            MemberRecord& member = group.members.emplace_back(draft);
            within(&member.groups, [&] { run_member(index, draft); });
            member.result = Access::snapshot(draft);
        });
        if (!next.cancelled() && start) join_in_other_orders(*start, next, contested_writes(group, next, began));
    }

    void join_in_other_orders(const World& start, const Draft& next,
                              const std::vector<std::vector<TurnWrite>>& writes) {
        if (writes.empty()) return;
        std::optional<World> real;
        for (const auto& order : orders_of(writes.size())) {
            if (failure_) return;
            Draft trial = Access::fork(start, next);
            run_together(trial, order.size(), [&](std::size_t index, Draft& draft) {
                for (const TurnWrite& write : writes[order[index]]) write_again(draft, write);
            });
            if (real) compare_with(*real, trial);
            if (!real) real = Access::snapshot(trial);
        }
    }

    /// The members cannot see each other's writes, so this finds what they pass to each other outside the world.
    void run_in_reverse(Draft& next, std::size_t size, RunMember run_member) {
        if (!groups_->empty()) {
            GroupRecord group = std::move(groups_->front());
            groups_->pop_front();
            for (; !group.members.empty() && group.members.size() <= size && !failure_; group.members.pop_back()) {
                MemberRecord& member = group.members.back();
                within(&member.groups, [&] { run_member(group.members.size() - 1, member.unused); });
                if (!failure_) compare_with(member.result, member.unused);
            }
        }
        within(nullptr, [&] { run_together(next, size, run_member); });
    }

    void compare_with(const World& real, const Draft& other) {
        PlaytestFailure failure{FailedCheck::member_order, real.turn(), {}};
        const auto difference =
            blame_difference(failure, real, Access::snapshot(other), "in their own order", "in another");
        if (!difference) return;
        failure.message = "the result of a together group depends on the order of its members\n  " + *difference;
        failure_ = std::move(failure);
    }

    std::list<GroupRecord> top_;
    std::list<GroupRecord>* groups_ = &top_;
    bool reversed_ = false;
    std::optional<PlaytestFailure> failure_;
};

}  // namespace

std::optional<PlaytestFailure> check_member_order(const UntypedGame& game, const World& world,
                                                  const PlayedCommand& played) {
    return MemberOrder{}.check(game, world, played);
}

}  // namespace yore::detail

#pragma once

#include <yore/conflict/resolve.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

/// "Bodies, shoves and sweeps" of docs/conflicts.md, one sentence at a time, with no thought for speed. It shares no
/// code with `resolve`.
class LiteralSteps {
public:
    using Place = yore::Int3;
    using Unit = yore::Unit<Place>;
    using Outcome = yore::Outcome<Place>;

    LiteralSteps(const std::vector<Unit>& units, yore::Rules rules, yore::Board<Place> board, yore::Luck luck)
        : rules_{std::move(rules)}, board_{std::move(board)}, luck_{luck} {
        states_.reserve(units.size());
        for (const auto& unit : units) all_.push_back(&states_.emplace_back(State{unit, {unit.id, unit.at}}));
    }

    [[nodiscard]] std::vector<Outcome> outcomes() {
        // Bodies, 1.
        Group stacked;
        for (Who u : by_hold(those(all_, [](Who one) { return one->unit.solid && !one->unit.prone; }))) {
            u->stands = standers(cells(u)).empty();
            if (!u->stands) stacked.push_back(u);
        }
        // Sweeps, 1 and 2.
        for (int k = 1; k == 1 || !those(all_, [&](Who u) { return has_step(u, k); }).empty(); ++k) {
            take_step(k);
            give_way(std::exchange(stacked, {}));
        }
        // Bodies, 8, and sweeps, 4.
        for (Who u :
             by_hold(those(all_, [](Who one) { return one->unit.solid && one->unit.prone && !one->got_going; }))) {
            const auto above = standers(cells(u));
            u->stands = above.empty();
            if (u->stands) continue;
            if (!u->unit.moves()) stop(u, Reason::occupied, above[0]);
            u->end.result = Result::prone;
        }
        std::vector<Outcome> list;
        list.reserve(all_.size());
        for (Who u : all_) list.push_back(u->end);
        return list;
    }

private:
    using Reason = yore::Reason;
    using Result = yore::Result;
    using Cells = std::vector<Place>;
    struct State;
    using Who = State*;
    using Group = std::vector<Who>;
    struct State {
        Unit unit;
        Outcome end;
        bool stands = false;
        bool got_going = false;
        // The rest is of the step in hand.
        Place from;
        Place to;
        Cells wanted;
        Cells points;     ///< With their coordinates doubled.
        Group occupants;  ///< One for each wanted cell, or null.
        Group beaten;
        bool contends = false;
        bool running = false;
        bool has_moved = false;
    };

    template <class Test>
    static Group those(Group group, const Test& test) {
        std::erase_if(group, [&](Who u) { return u == nullptr || !test(u); });
        return group;
    }
    template <class List, class Item>
    static bool has(const List& list, const Item& item) {
        return std::find(list.begin(), list.end(), item) != list.end();
    }
    static Group each_once(const Group& group) {
        Group once;
        for (Who u : group) {
            if (u != nullptr && !has(once, u)) once.push_back(u);
        }
        return once;
    }

    /// In units of 2^-29, so that the die's fraction is whole.
    [[nodiscard]] std::int64_t thrown(Who u, int base) const {
        constexpr std::int64_t one = 1 << 29;
        if (rules_.contest != yore::Contest::roll) return base * one;
        const auto bits = yore::detail::splitmix(yore::detail::splitmix(luck_.seed, luck_.turn), u->unit.id.number());
        return ((base + 1 + static_cast<std::int64_t>((bits >> 32U) * rules_.die >> 32U)) * one) +
               static_cast<std::int64_t>(bits % one);
    }
    [[nodiscard]] std::int64_t strength(Who u) const { return thrown(u, u->unit.strength); }
    [[nodiscard]] std::int64_t hold(Who u) const { return thrown(u, u->unit.hold.value_or(u->unit.strength)); }
    static bool earlier(Who a, Who b) {
        return std::tie(a->unit.rank, a->unit.id) < std::tie(b->unit.rank, b->unit.id);
    }
    static bool allied(Who a, Who b) { return a->unit.team && a->unit.team == b->unit.team; }
    [[nodiscard]] Group by_hold(Group group) const {
        std::sort(group.begin(), group.end(),
                  [&](Who a, Who b) { return hold(a) != hold(b) ? hold(a) > hold(b) : earlier(a, b); });
        return group;
    }
    [[nodiscard]] Who strongest(const Group& group) const {
        return *std::min_element(group.begin(), group.end(), [&](Who a, Who b) {
            return strength(a) != strength(b) ? strength(a) > strength(b) : earlier(a, b);
        });
    }

    static Cells cells(Who u, Place corner) {
        const auto& body = u->unit.body;
        Cells list;
        for (int bit = 0; bit < body.width * body.height * body.depth; ++bit) {
            if (bit >= 32 || (body.gaps >> bit & 1U) == 0)
                list.push_back(corner +
                               Place{bit % body.width, bit / body.width % body.height, bit / body.width / body.height});
        }
        return list;
    }
    static Cells cells(Who u) { return cells(u, u->end.at); }
    static bool meet(const Cells& some, const Cells& others) {
        return std::any_of(some.begin(), some.end(), [&](Place cell) { return has(others, cell); });
    }
    [[nodiscard]] bool is_open(const Cells& list) const {
        return std::all_of(list.begin(), list.end(), [&](Place cell) { return board_.open(cell); });
    }
    [[nodiscard]] Who stander(Place cell) const {
        for (Who u : all_) {
            if (u->stands && !board_.stacks(cell) && has(cells(u), cell)) return u;
        }
        return nullptr;
    }
    [[nodiscard]] Group standers(const Cells& list) const {
        Group group;
        for (const auto cell : list) group.push_back(stander(cell));
        return each_once(group);
    }
    static Place direction(Who u) {
        const auto way = u->to - u->from;
        return {std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1), std::clamp(way.z, -1, 1)};
    }
    [[nodiscard]] int knockback(Who u) const { return u->unit.knockback.value_or(rules_.knockback); }

    static void stop(Who u, Reason reason, Who by = nullptr, Result result = Result::blocked) {
        u->end = {u->unit.id, u->end.at, result, reason, by != nullptr ? std::optional{by->unit.id} : std::nullopt};
        u->running = false;
    }
    static void enter(Who u) {
        u->end = {u->unit.id, u->to, Result::moved};
        u->running = false;
        u->has_moved = u->got_going = true;
        u->stands = u->unit.solid;
    }

    // Sweeps.
    [[nodiscard]] int steps(Who u) const {
        const auto way = u->unit.to.value_or(u->unit.at) - u->unit.at;
        const int longest = std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)});
        return rules_.sweep ? longest : std::min(longest, 1);
    }
    [[nodiscard]] bool has_step(Who u, int k) const {
        return k <= steps(u) && (k == 1 || u->end.result == Result::moved);
    }
    [[nodiscard]] Place end_of_step(Who u, int k) const {
        const auto way = *u->unit.to - u->unit.at;
        const auto part = [&](int whole) { return static_cast<int>(std::lround(1.0 * whole * k / steps(u))); };
        return u->unit.at + Place{part(way.x), part(way.y), part(way.z)};
    }

    void take_step(int k) {
        for (Who u : all_) *u = {u->unit, u->end, u->stands, u->got_going, u->end.at};
        for (Who u : those(all_, [&](Who one) { return has_step(one, k); })) state_wants(u, end_of_step(u, k));
        fight();
        const Group unstopped = those(all_, [](Who u) { return u->running; });
        Group shovers;
        while (!those(all_, [](Who u) { return u->running; }).empty()) settle_a_ring(shovers);
        displace(those(unstopped, [](Who u) { return u->has_moved; }));
        if (rules_.occupied == yore::Occupied::shove) take_turns(shovers);
    }

    // Bodies, 2.
    void state_wants(Who u, Place to) {
        u->to = to;
        if (!is_open(cells(u, to))) return stop(u, Reason::wall);
        if (!u->unit.solid) return enter(u);
        for (const auto cell : cells(u, to)) {
            Who occupant = stander(cell);
            if (board_.stacks(cell) || occupant == u) continue;
            if (rules_.follow == yore::Follow::earlier && occupant != nullptr && earlier(u, occupant))
                return stop(u, Reason::occupied, occupant);
            u->wanted.push_back(cell);
            u->occupants.push_back(occupant);
        }
        const auto step = to - u->from;
        if (rules_.sweep && std::abs(step.x) + std::abs(step.y) + std::abs(step.z) > 1) {
            for (const auto cell : cells(u)) u->points.push_back((cell * 2) + step);
        }
        u->contends = u->running = true;
    }

    // Bodies, 3, and sweeps, 3. Gives the reason and the `by` of the first contest that it loses.
    [[nodiscard]] std::optional<std::pair<Reason, Who>> loss_among(Who u, const Group& rivals, Reason reason) const {
        const auto wins = [&](Who one) {
            return those(rivals,
                         [&](Who other) {
                             if (rules_.contest == yore::Contest::bounce) return other != one;
                             return other != one &&
                                    (rules_.contest == yore::Contest::first ? earlier(other, one)
                                                                            : strength(other) >= strength(one));
                         })
                .empty();
        };
        if (wins(u)) return std::nullopt;
        if (const auto winners = those(rivals, wins); !winners.empty()) return {{reason, winners[0]}};
        return {{reason, rivals.size() == 2 ? rivals[rivals[0] == u ? 1 : 0] : nullptr}};
    }
    [[nodiscard]] std::optional<std::pair<Reason, Who>> loss(Who u) const {
        for (std::size_t i = 0; i < u->wanted.size(); ++i) {
            const Group left_out = u->occupants[i] != nullptr ? u->occupants[i]->beaten : Group{};
            const auto rivals = those(
                all_, [&](Who one) { return one->contends && has(one->wanted, u->wanted[i]) && !has(left_out, one); });
            if (auto lost = has(left_out, u) ? std::nullopt : loss_among(u, rivals, Reason::contest)) return lost;
        }
        for (const auto point : u->points) {
            const auto rivals = those(all_, [&](Who one) { return has(one->points, point); });
            const auto across = those(
                rivals, [&](Who one) { return direction(one) != direction(u) && direction(one) != -direction(u); });
            if (auto lost = across.empty() ? std::nullopt : loss_among(u, rivals, Reason::crossing)) return lost;
        }
        return std::nullopt;
    }

    // Bodies, 5.
    [[nodiscard]] Group head_on_with(Who u) const {
        return those(u->occupants, [&](Who other) {
            return rules_.swap == yore::Swap::block && other->contends && has(other->occupants, u) &&
                   other->to - other->from != u->to - u->from;
        });
    }
    void fight() {
        const Group contenders = those(all_, [](Who u) { return u->contends; });
        for (Who u : those(contenders, [&](Who one) { return !loss(one); })) {
            u->beaten = those(head_on_with(u), [&](Who other) {
                return rules_.occupied != yore::Occupied::block && !allied(u, other) && strength(u) > strength(other);
            });
        }
        for (Who u : contenders) {
            const auto unbeaten = those(head_on_with(u), [&](Who other) { return !has(u->beaten, other); });
            if (const auto lost = loss(u)) {
                stop(u, lost->first, lost->second);
            } else if (!unbeaten.empty()) {
                stop(u, Reason::head_on, unbeaten[0]);
            }
        }
    }

    // Bodies, 4.
    [[nodiscard]] bool outweighs(Who u, const Group& others) const {
        std::int64_t sum = 0;
        for (Who other : others) {
            const auto defence = has(u->beaten, other) ? strength(other) : hold(other);
            sum += others.size() > 1 ? std::max<std::int64_t>(defence, 0) : defence;
        }
        return strength(u) > sum;
    }
    [[nodiscard]] Who obstacle(Who u, const Group& ring) const {
        const auto uncleared = those(each_once(u->occupants), [&](Who other) {
            const bool followed = has(ring, other) || (other->has_moved && rules_.follow != yore::Follow::never);
            return !followed || meet(cells(other, other->to), u->wanted);
        });
        const auto safe =
            those(uncleared, [&](Who other) { return other->has_moved || has(ring, other) || allied(u, other); });
        const bool displaces = rules_.occupied == yore::Occupied::push || rules_.occupied == yore::Occupied::dislodge;
        return uncleared.empty() || (displaces && safe.empty() && outweighs(u, uncleared)) ? nullptr : uncleared[0];
    }
    void displace(const Group& entered) {
        for (Who u : those(all_, [](Who one) { return !one->has_moved; })) {
            const auto attackers = those(entered, [&](Who one) { return has(one->occupants, u); });
            if (attackers.empty()) continue;
            stop(u, Reason::displaced, strongest(attackers), Result::dislodged);
            u->stands = false;
        }
    }

    // Bodies, 6. It takes a unit that waits for nobody but its own ring.
    static Group awaited(Who u) {
        Group group{u};
        for (std::size_t i = 0; i < group.size(); ++i) {
            for (Who other :
                 those(each_once(group[i]->occupants), [&](Who one) { return one->running && !has(group, one); }))
                group.push_back(other);
        }
        return group;
    }
    void settle_a_ring(Group& shovers) {
        const auto is_next = [](Who u) {
            return u->running && those(awaited(u), [&](Who other) { return !has(awaited(other), u); }).empty();
        };
        const Group ring = awaited(*std::find_if(all_.begin(), all_.end(), is_next));
        const bool may_turn = ring.size() < 3 || rules_.rotate;
        std::map<Who, Who> obstacles;
        for (Who u : ring) obstacles[u] = may_turn ? obstacle(u, ring) : nullptr;
        const bool turns = may_turn && those(ring, [&](Who u) { return obstacles[u] != nullptr; }).empty();
        for (Who u : ring)
            turns ? enter(u) : stop(u, obstacles[u] != nullptr ? Reason::occupied : Reason::ring, obstacles[u]);
        if (!turns && ring.size() == 1) shovers.push_back(ring[0]);
    }

    // Shoves.
    void take_turns(Group shovers) {
        while (!shovers.empty()) {
            Who u = strongest(those(shovers, [&](Who one) {
                return those(one->occupants, [&](Who other) { return has(shovers, other); }).empty();
            }));
            std::erase(shovers, u);
            if (!u->has_moved) shove(u);
        }
    }
    [[nodiscard]] bool has_room(const Group& row, Who mover) const {
        std::set<Place> taken;
        for (Who u : those(all_, [&](Who one) { return one->stands && one != mover && !has(row, one); })) {
            for (const auto cell : cells(u)) taken.insert(cell);
        }
        for (const auto cell : cells(mover, mover->to)) taken.insert(cell);
        for (Who u : row) {
            for (const auto cell : cells(u, u->end.at + direction(mover))) {
                if (!board_.open(cell) || (!board_.stacks(cell) && !taken.insert(cell).second)) return false;
            }
        }
        return true;
    }
    void shove(Who u) {
        const auto is_fixed = [&](Who other) { return other != nullptr && (other->has_moved || allied(u, other)); };
        for (std::size_t i = 0; i < u->wanted.size(); ++i) {
            if (Who left = u->occupants[i]; rules_.follow == yore::Follow::never && left != nullptr && left->has_moved)
                return stop(u, Reason::occupied, left);
            if (Who there = stander(u->wanted[i]); is_fixed(there)) return stop(u, Reason::occupied, there);
        }
        Group row = standers(u->wanted);
        if (row.empty()) return enter(u);
        for (std::size_t i = 0; i < row.size(); ++i) {
            for (Who next : standers(cells(row[i], row[i]->end.at + direction(u)))) {
                if (next != u && !has(row, next)) row.push_back(next);
            }
        }
        if (!outweighs(u, row)) return stop(u, Reason::too_heavy, row[0]);
        if (!those(row, is_fixed).empty() || !has_room(row, u)) return stop(u, Reason::jammed, row[0]);
        enter(u);
        for (int count = 0; count < knockback(u) && has_room(row, u); ++count) {
            for (Who member : row) member->end.at += direction(u);
        }
        for (Who member : row) {
            stop(member, Reason::displaced, u, Result::forced);
            member->has_moved = true;
        }
    }

    // Bodies, 7.
    [[nodiscard]] bool could_take(Who u, Place corner) const {
        return is_open(cells(u, corner)) && standers(cells(u, corner)).empty();
    }
    bool take(Who u, Place corner) {
        if (!could_take(u, corner)) return false;
        if (corner != u->end.at) u->end.result = Result::forced;
        u->end.at = corner;
        u->stands = true;
        return true;
    }
    [[nodiscard]] Who attacker(Who u) const {
        return u->end.reason == Reason::displaced ? those(all_, [&](Who one) { return one->unit.id == u->end.by; })[0]
                                                  : nullptr;
    }
    [[nodiscard]] bool climbs(Who u, Place from, Place step) const {
        const auto list = cells(u, from);
        return std::all_of(list.begin(), list.end(),
                           [&](Place cell) { return board_.climbable && board_.climbable(cell, cell + step); });
    }
    void scatter(Who u) {
        const Cells forbidden = attacker(u) != nullptr ? cells(attacker(u), attacker(u)->from) : Cells{};
        std::set<Place> seen{u->end.at};
        for (int count = 0; count < rules_.reach; ++count) {
            std::set<std::tuple<int, int, int>> rim;
            for (const auto from : std::set{seen}) {
                for (const auto step : Cells{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
                    const auto next = from + step;
                    if (is_open(cells(u, next)) && (step.z == 0 || climbs(u, from, step)) && seen.insert(next).second)
                        rim.emplace(next.z, next.y, next.x);
                }
            }
            for (const auto& [z, y, x] : rim) {
                if (!meet(cells(u, {x, y, z}), forbidden) && take(u, {x, y, z})) return;
            }
        }
    }
    void give_way(const Group& stacked) {
        Group waiting = by_hold(those(all_, [&](Who u) {
            return (has(stacked, u) && !u->has_moved) ||
                   (rules_.occupied == yore::Occupied::push && u->end.result == Result::dislodged);
        }));
        const auto still_waiting = [&] { return those(waiting, [](Who u) { return !u->stands; }); };
        for (Who u : waiting) take(u, u->end.at);
        for (Who u : still_waiting()) {
            const auto above = standers(cells(u));
            if (attacker(u) == nullptr) stop(u, Reason::stacked, above.empty() ? nullptr : above[0]);
            u->end.result = Result::prone;
        }
        for (Who u : still_waiting()) {
            auto goal = u->unit.back && u->unit.back->z == u->end.at.z ? *u->unit.back : u->end.at;
            if (Who by = attacker(u)) {
                goal = u->end.at;
                for (int count = 0; count < knockback(by) && could_take(u, goal + direction(by)); ++count)
                    goal += direction(by);
            }
            take(u, goal);
        }
        for (Who u : still_waiting()) scatter(u);
    }

    yore::Rules rules_;
    yore::Board<Place> board_;
    yore::Luck luck_;
    std::vector<State> states_;
    Group all_;
};

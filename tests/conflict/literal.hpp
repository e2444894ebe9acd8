#pragma once

#include <yore/conflict/resolve.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

/// The steps of docs/conflicts.md, one sentence at a time, with no thought for speed. It shares no code with `resolve`.
class Literal {
public:
    using Place = yore::Int3;
    using Unit = yore::Unit<Place>;
    using Outcome = yore::Outcome<Place>;

    Literal(std::vector<Unit> units, yore::Rules rules, yore::Board<Place> board, yore::Luck luck)
        : units_{std::move(units)}, rules_{std::move(rules)}, board_{std::move(board)}, luck_{luck} {}

    [[nodiscard]] std::vector<Outcome> outcomes() {
        using enum yore::Result;
        std::vector<Who> waiting;
        std::vector<Who> lying;
        for (Who u : all([](Who) { return true; })) {
            auto& end = ends_[u] = {u->id, u->at, u->moves() ? blocked : held};
            if (u->moves()) std::tie(end.reason, end.by) = failure(u);
            if (enters(u)) {
                end = {u->id, *u->to, moved};
            } else if (Who attacker = displacer(u)) {
                end = {u->id, u->at, dislodged, yore::Reason::displaced, attacker->id};
                if (rules_.occupied == yore::Occupied::push) waiting.push_back(u);
            } else if (u->solid && !board_.stacks(u->at) && occupant(u->at) != u) {
                (u->prone ? lying : waiting).push_back(u);
                continue;
            }
            if (u->solid && end.result != dislodged && !board_.stacks(end.at)) standing_[end.at] = u;
        }
        give_way(by_hold(waiting));
        for (Who u : by_hold(lying)) {
            if (standing_.emplace(u->at, u).second) continue;
            if (!u->moves()) ends_[u] = {u->id, u->at, prone, yore::Reason::occupied, standing_[u->at]->id};
            ends_[u].result = prone;
        }
        std::vector<Outcome> list;
        list.reserve(units_.size());
        for (const auto& unit : units_) list.push_back(ends_[&unit]);
        return list;
    }

private:
    using Who = const Unit*;
    using Power = std::pair<std::int64_t, std::uint64_t>;

    template <class Test>
    [[nodiscard]] std::vector<Who> all(const Test& test) const {
        std::vector<Who> found;
        for (const auto& unit : units_) {
            if (test(&unit)) found.push_back(&unit);
        }
        return found;
    }

    [[nodiscard]] Power thrown(Who u, int base) const {
        if (rules_.contest != yore::Contest::roll) return {base, 0};
        const auto bits = yore::detail::splitmix(yore::detail::splitmix(luck_.seed, luck_.turn), u->id.number());
        return {base + 1 + static_cast<std::int64_t>((bits >> 32U) * rules_.die >> 32U), bits % (1U << 29U)};
    }
    [[nodiscard]] Power strength(Who u) const { return thrown(u, u->strength); }
    [[nodiscard]] Power hold(Who u) const { return thrown(u, u->hold.value_or(u->strength)); }
    static bool earlier(Who a, Who b) { return std::tie(a->rank, a->id) < std::tie(b->rank, b->id); }

    [[nodiscard]] std::vector<Who> by_hold(std::vector<Who> list) const {
        std::sort(list.begin(), list.end(),
                  [&](Who a, Who b) { return hold(a) != hold(b) ? hold(a) > hold(b) : earlier(a, b); });
        return list;
    }

    // Step 1.
    [[nodiscard]] Who occupant(Place place) const {
        const auto there = by_hold(all([&](Who u) { return u->at == place && u->solid && !u->prone; }));
        return there.empty() || board_.stacks(place) ? nullptr : there.front();
    }

    // Step 2.
    [[nodiscard]] bool wants(Who u) const {
        if (!u->moves() || !board_.open(*u->to)) return false;
        Who there = occupant(*u->to);
        return !u->solid || rules_.follow != yore::Follow::earlier || there == nullptr || earlier(there, u);
    }

    // Step 3.
    [[nodiscard]] std::vector<Who> suitors(Place place, bool leave_out) const {
        Who there = occupant(place);
        Who absent = leave_out && there != nullptr && wins_head_on(there) ? facing(there) : nullptr;
        return all([&](Who u) { return u->to == place && u->solid && u != absent && wants(u); });
    }
    [[nodiscard]] Who winner(Place place, bool leave_out = true) const {
        const auto rivals = suitors(place, leave_out);
        for (Who u : rivals) {
            const auto beaten = [&](Who other) {
                if (other == u) return true;
                if (rules_.contest == yore::Contest::bounce) return false;
                return rules_.contest == yore::Contest::first ? earlier(u, other) : strength(u) > strength(other);
            };
            if (std::all_of(rivals.begin(), rivals.end(), beaten)) return u;
        }
        return nullptr;
    }

    // Step 4.
    [[nodiscard]] bool overpowers(Who u, Who other, Power defence) const {
        return rules_.occupied != yore::Occupied::block && !(u->team && u->team == other->team) &&
               strength(u) > defence;
    }
    [[nodiscard]] bool enters(Who u) const {
        if (!wants(u)) return false;
        if (!u->solid || board_.stacks(*u->to)) return true;
        if (facing(u) != nullptr) return wins_head_on(u);
        if (winner(*u->to) != u) return false;
        if (const auto members = ring_size(u)) return members == 2 || rules_.rotate;
        Who there = occupant(*u->to);
        if (there == nullptr) return true;
        return enters(there) ? rules_.follow != yore::Follow::never : overpowers(u, there, hold(there));
    }
    [[nodiscard]] Who displacer(Who u) const {
        Who attacker = occupant(u->at) == u ? winner(u->at) : nullptr;
        return attacker != nullptr && enters(attacker) ? attacker : nullptr;
    }

    // Step 5.
    [[nodiscard]] Who facing(Who u) const {
        if (rules_.swap == yore::Swap::allow || occupant(u->at) != u || !wants(u)) return nullptr;
        Who other = occupant(*u->to);
        return other != nullptr && wants(other) && other->to == u->at ? other : nullptr;
    }
    [[nodiscard]] bool wins_head_on(Who u) const {
        Who other = facing(u);
        return other != nullptr && overpowers(u, other, strength(other)) && winner(*u->to, false) == u;
    }

    // Step 6.
    [[nodiscard]] std::size_t ring_size(Who u) const {
        Who member = u;
        for (std::size_t count = 1; count <= units_.size(); ++count) {
            if (member == nullptr || !wants(member) || winner(*member->to) != member) return 0;
            member = occupant(*member->to);
            if (member == u) return count;
        }
        return 0;
    }

    [[nodiscard]] std::pair<yore::Reason, std::optional<yore::Id>> failure(Who u) const {
        using enum yore::Reason;
        if (!board_.open(*u->to)) return {wall, {}};
        if (enters(u)) return {};
        if (Who won = winner(*u->to); wants(u) && won != u) {
            if (won != nullptr) return {contest, won->id};
            const auto rivals = suitors(*u->to, true);
            if (rivals.size() != 2) return {contest, {}};
            return {contest, rivals[rivals[0] == u ? 1 : 0]->id};
        }
        if (facing(u) != nullptr) return {head_on, facing(u)->id};
        if (ring_size(u) != 0) return {ring, {}};
        return {occupied, occupant(*u->to)->id};
    }

    // Step 7.
    bool take(Who u, Place place) {
        if (!board_.open(place) || standing_.contains(place)) return false;
        if (!board_.stacks(place)) standing_[place] = u;
        if (place != u->at) ends_[u].result = yore::Result::forced;
        ends_[u].at = place;
        return true;
    }
    void scatter(Who u) {
        std::set<Place> seen{u->at};
        for (int steps = 0; steps < rules_.reach; ++steps) {
            std::set<std::tuple<int, int, int>> rim;
            for (const auto from : std::set{seen}) {
                for (const auto axis : {Place{1, 0, 0}, Place{0, 1, 0}, Place{0, 0, 1}}) {
                    for (const auto next : {from + axis, from - axis}) {
                        if (axis.z != 0 && !(board_.climbable && board_.climbable(from, next))) continue;
                        if (board_.open(next) && seen.insert(next).second) rim.emplace(next.z, next.y, next.x);
                    }
                }
            }
            for (const auto& [z, y, x] : rim) {
                if ((displacer(u) == nullptr || displacer(u)->at != Place{x, y, z}) && take(u, {x, y, z})) return;
            }
        }
    }
    void give_way(const std::vector<Who>& waiting) {
        std::set<Who> placed;
        for (Who u : waiting) {
            if (take(u, u->at)) placed.insert(u);
        }
        for (Who u : waiting) {
            if (placed.contains(u)) continue;
            auto next = u->back && u->back->z == u->at.z ? u->back : std::nullopt;
            if (Who attacker = displacer(u)) {
                const auto way = u->at - attacker->at;
                next = u->at + Place{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1), std::clamp(way.z, -1, 1)};
            } else {
                ends_[u].reason = yore::Reason::stacked;
                ends_[u].by = standing_.at(u->at)->id;
            }
            ends_[u].result = yore::Result::prone;
            if (next && take(u, *next)) placed.insert(u);
        }
        for (Who u : waiting) {
            if (!placed.contains(u)) scatter(u);
        }
    }

    std::vector<Unit> units_;
    yore::Rules rules_;
    yore::Board<Place> board_;
    yore::Luck luck_;
    std::map<Who, Outcome> ends_;
    std::map<Place, Who> standing_;
};

#include "conflict/resolution.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace yore::detail {
namespace {

/// Who stands where once all moves are settled.
class Ground {
public:
    Ground(Resolution& resolution, Terrain& terrain) : resolution_{resolution}, terrain_{terrain} {}

    [[nodiscard]] Ordinal stander(Ordinal place) const {
        if (place >= resolution_.sites.size()) return no_ordinal;
        const auto& site = resolution_.sites[place];
        const auto moved = [&](Ordinal mover) { return resolution_.movers[mover].result == Result::moved; };
        if (site.winner != no_ordinal && moved(site.winner)) return site.winner;
        return site.occupant != no_ordinal && !moved(site.occupant) ? site.occupant : no_ordinal;
    }

    /// Puts `mover` on `place` if there is room.
    bool take(Ordinal mover, Ordinal place) {
        if (place == no_ordinal || stander(place) != no_ordinal || !terrain_.open(place)) return false;
        if (place >= resolution_.sites.size()) resolution_.sites.resize(place + 1);
        if (!terrain_.stacks(place)) resolution_.sites[place].occupant = mover;
        if (auto& taker = resolution_.movers[mover]; place != taker.at) {
            taker.result = Result::forced;
            taker.to = place;
        }
        return true;
    }

private:
    Resolution& resolution_;
    Terrain& terrain_;
};

/// Finds the nearest places with room. Room only shrinks, so those who scatter from one place share a list of what was
/// found, and each new search looks for twice as much: a pile of any height costs no more than its last search twice.
class Scatter {
public:
    Scatter(const Ground& ground, Terrain& terrain, int reach) : ground_{ground}, terrain_{terrain}, reach_{reach} {}

    [[nodiscard]] Ordinal for_stacked(Ordinal origin) { return nearest(origin, no_ordinal); }

    /// Only one unit is pushed from a place, and it seldom needs more than a look around.
    [[nodiscard]] Ordinal for_pushed(Ordinal origin, Ordinal forbidden) {
        if (reach_ != 1) return nearest(origin, forbidden);
        auto best = no_ordinal;
        for (const auto place : terrain_.ways_from(origin)) {
            if (place == forbidden || ground_.stander(place) != no_ordinal) continue;
            if (best == no_ordinal || terrain_.preferred(place, best)) best = place;
        }
        return best;
    }

private:
    struct Note {
        std::size_t next = 0;  ///< With `end`, the part of `found_` that is left for those who start here.
        std::size_t end = 0;
        Ordinal wanted = 1;
        Ordinal last_search = 0;  ///< The latest search that came by.
        bool complete = false;
    };

    [[nodiscard]] bool taken(std::size_t found) const { return ground_.stander(found_[found]) != no_ordinal; }

    Note& note(Ordinal place) {
        if (place >= notes_.size()) notes_.resize(place + 1);
        return notes_[place];
    }

    [[nodiscard]] Ordinal nearest(Ordinal origin, Ordinal forbidden) {
        while (true) {
            auto& list = note(origin);
            while (list.next < list.end && taken(list.next)) ++list.next;
            for (auto i = list.next; i < list.end; ++i) {
                if (found_[i] != forbidden && !taken(i)) return found_[i];
            }
            if (list.complete) return no_ordinal;
            search(origin);
        }
    }

    void search(Ordinal origin) {
        const auto begin = found_.size();
        const auto wanted = note(origin).wanted;
        note(origin).last_search = ++searches_;

        reached_.assign(1, origin);
        std::size_t rim = 0;
        int steps = 0;
        for (; steps < reach_ && rim < reached_.size() && found_.size() - begin < wanted; ++steps) {
            const auto inner = reached_.size();
            const auto nearer = found_.size();
            for (; rim < inner; ++rim) {
                for (const auto place : terrain_.ways_from(reached_[rim])) {
                    if (std::exchange(note(place).last_search, searches_) == searches_) continue;
                    reached_.push_back(place);
                    if (ground_.stander(place) == no_ordinal) found_.push_back(place);
                }
            }
            std::sort(found_.begin() + nearer, found_.end(),
                      [&](Ordinal a, Ordinal b) { return terrain_.preferred(a, b); });
        }
        const auto count = static_cast<Ordinal>(found_.size() - begin);
        note(origin) = {begin, found_.size(), 2 * count, searches_, steps == reach_ || rim == reached_.size()};
    }

    const Ground& ground_;
    Terrain& terrain_;
    int reach_;
    Ordinal searches_ = 0;
    std::vector<Note> notes_;
    std::vector<Ordinal> reached_;
    std::vector<Ordinal> found_;
};

/// Keeps those for whom `placed` fails. Unlike `std::erase_if`, it promises to ask in order.
template <class Attempt>
void hold_round(SmallVector<Ordinal>& waiting, const Attempt& placed) {
    std::size_t kept = 0;
    for (const auto mover : waiting) {
        if (!placed(mover)) waiting[kept++] = mover;
    }
    waiting.resize(kept);
}

void find_room(Resolution& resolution, Terrain& terrain, Ground& ground, SmallVector<Ordinal>& waiting) {
    const auto movers = resolution.movers;
    const auto pushed = [&](Ordinal i) { return movers[i].reason == Reason::displaced; };
    hold_round(waiting, [&](Ordinal i) { return ground.take(i, movers[i].at); });
    for (const auto i : waiting) {
        if (!pushed(i)) resolution.block(i, Reason::stacked, ground.stander(movers[i].at));
        movers[i].result = Result::prone;
    }
    hold_round(waiting,
               [&](Ordinal i) { return ground.take(i, pushed(i) ? terrain.beyond(movers[i].by) : terrain.back(i)); });
    Scatter scatter{ground, terrain, resolution.rules.reach};
    for (const auto i : waiting) {
        const auto at = movers[i].at;
        ground.take(i, pushed(i) ? scatter.for_pushed(at, movers[movers[i].by].at) : scatter.for_stacked(at));
    }
}

void get_up(Resolution& resolution, const Ground& ground, Ordinal lying) {
    auto& mover = resolution.movers[lying];
    const auto stander = ground.stander(mover.at);
    if (stander == no_ordinal) {
        resolution.sites[mover.at].occupant = lying;
        return;
    }
    const auto& other = resolution.movers[stander];
    if (other.stance == Mover::Stance::lying && other.at == mover.at) resolution.use_throws(lying, stander);
    if (mover.result == Result::held) resolution.block(lying, Reason::occupied, stander);
    mover.result = Result::prone;
}

}  // namespace

void give_way(Resolution& resolution, Terrain& terrain, bool untidy) {
    SmallVector<Ordinal> waiting;
    SmallVector<Ordinal> lying;
    if (resolution.rules.occupied == Occupied::push) {
        const auto pushed = resolution.those_who([](const Mover& mover) { return mover.result == Result::dislodged; });
        for (const auto i : pushed) waiting.push_back(i);
    }
    for (Ordinal i = 0; untidy && i < resolution.size(); ++i) {
        const auto& mover = resolution.movers[i];
        if (mover.result == Result::moved) continue;
        if (mover.stance == Mover::Stance::lying) lying.push_back(i);
        if (mover.stance == Mover::Stance::standing && resolution.sites[mover.at].occupant != i) waiting.push_back(i);
    }
    for (auto* queue : {&waiting, &lying}) {
        if (queue->size() < 2) continue;
        std::sort(queue->begin(), queue->end(), [&](Ordinal a, Ordinal b) { return resolution.holds_better(a, b); });
    }
    Ground ground{resolution, terrain};
    if (!waiting.empty()) find_room(resolution, terrain, ground, waiting);
    for (const auto i : lying) get_up(resolution, ground, i);
}

}  // namespace yore::detail

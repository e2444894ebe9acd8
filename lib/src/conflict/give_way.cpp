#include "conflict/resolution.hpp"
#include "conflict/scatter.hpp"

#include <algorithm>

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
    Scatter<Ground, Terrain> scatter{ground, terrain, resolution.rules.reach};
    for (const auto i : waiting) {
        const auto at = movers[i].at;
        ground.take(i, pushed(i) ? scatter.for_pushed(at, movers[movers[i].by].at) : scatter.for_stacked(at));
    }
}

void get_up(Resolution& resolution, const Ground& ground, Ordinal lying) {
    const auto& mover = resolution.movers[lying];
    const auto stander = ground.stander(mover.at);
    if (stander == no_ordinal) {
        resolution.sites[mover.at].occupant = lying;
        return;
    }
    const auto& other = resolution.movers[stander];
    resolution.keep_prone(lying, stander, other.stance == Mover::Stance::lying && other.at == mover.at);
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

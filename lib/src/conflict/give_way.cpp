#include "conflict/field.hpp"

#include <yore/conflict/terrain.hpp>

#include <algorithm>
#include <utility>

namespace yore::detail {
namespace {

/// Who stands where once all moves are settled.
class Ground {
public:
    Ground(Field& field, Terrain& terrain) : field_{field}, terrain_{terrain} {}

    [[nodiscard]] Ordinal stander(Ordinal place) const {
        if (place >= field_.sites.size()) return no_ordinal;
        const auto& site = field_.sites[place];
        const auto moved = [&](Ordinal mover) { return field_.movers[mover].result == Result::moved; };
        if (site.winner != no_ordinal && moved(site.winner)) return site.winner;
        return site.occupant != no_ordinal && !moved(site.occupant) ? site.occupant : no_ordinal;
    }

    [[nodiscard]] bool has_room(Ordinal place) const {
        return place != no_ordinal && stander(place) == no_ordinal && terrain_.open(place);
    }

    /// Puts `mover` on `place` if there is room.
    bool take(Ordinal mover, Ordinal place) {
        if (!has_room(place)) return false;
        if (place >= field_.sites.size()) field_.sites.resize(place + 1);
        if (!terrain_.stacks(place)) field_.sites[place].occupant = mover;
        if (auto& taker = field_.movers[mover]; place != taker.at) {
            taker.result = Result::forced;
            taker.to = place;
        }
        return true;
    }

private:
    Field& field_;
    Terrain& terrain_;
};

/// Finds the nearest places with room. Room only shrinks, so those who scatter from one place share a list of what was
/// found, and each new search looks for twice as much: a pile of any height costs no more than its last search twice.
class Scatter {
public:
    Scatter(const Ground& ground, Terrain& terrain, int reach) : ground_{ground}, terrain_{terrain}, reach_{reach} {}

    [[nodiscard]] Ordinal nearest(Ordinal origin, Ordinal forbidden) {
        while (true) {
            auto& list = note(origin);
            while (list.next < list.end && !ground_.has_room(found_[list.next])) ++list.next;
            for (auto i = list.next; i < list.end; ++i) {
                if (found_[i] != forbidden && ground_.has_room(found_[i])) return found_[i];
            }
            if (list.complete) return no_ordinal;
            search(origin);
        }
    }

private:
    struct Note {
        std::size_t next = 0;  ///< With `end`, the part of `found_` that is left for those who start here.
        std::size_t end = 0;
        Ordinal wanted = 1;
        Ordinal last_search = 0;  ///< The latest search that came by.
        bool complete = false;
    };

    Note& note(Ordinal place) {
        if (place >= notes_.size()) notes_.resize(std::max<std::size_t>(32, 2 * std::size_t{place}));
        return notes_[place];
    }

    void search(Ordinal origin) {
        const auto begin = found_.size();
        const auto wanted = note(origin).wanted;
        note(origin).last_search = ++searches_;
        reached_.reserve(32);
        reached_.assign(1, origin);
        std::size_t rim = 0;
        int steps = 0;
        for (; steps < reach_ && rim < reached_.size() && found_.size() - begin < wanted; ++steps) {
            const auto inner = reached_.size();
            for (; rim < inner; ++rim) terrain_.add_neighbours(reached_[rim], reached_);
            const auto known_or_wall = [&](Ordinal place) {
                return std::exchange(note(place).last_search, searches_) == searches_ || !terrain_.open(place);
            };
            reached_.erase(std::remove_if(reached_.begin() + inner, reached_.end(), known_or_wall), reached_.end());
            const auto nearer = found_.size();
            for (auto i = inner; i < reached_.size(); ++i) {
                if (ground_.stander(reached_[i]) == no_ordinal) found_.push_back(reached_[i]);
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
void hold_round(std::vector<Ordinal>& waiting, const Attempt& placed) {
    std::size_t kept = 0;
    for (const auto mover : waiting) {
        if (!placed(mover)) waiting[kept++] = mover;
    }
    waiting.resize(kept);
}

void find_room(Field& field, Terrain& terrain, Ground& ground, std::vector<Ordinal>& waiting) {
    const auto movers = field.movers;
    const auto pushed = [&](Ordinal i) { return movers[i].reason == Reason::displaced; };
    hold_round(waiting, [&](Ordinal i) { return ground.take(i, movers[i].at); });
    for (const auto i : waiting) {
        if (!pushed(i)) field.block(i, Reason::stacked, ground.stander(movers[i].at));
        movers[i].result = Result::prone;
    }
    hold_round(waiting,
               [&](Ordinal i) { return ground.take(i, pushed(i) ? terrain.beyond(movers[i].by) : terrain.back(i)); });
    Scatter scatter{ground, terrain, field.rules.reach};
    for (const auto i : waiting) {
        ground.take(i, scatter.nearest(movers[i].at, pushed(i) ? movers[movers[i].by].at : no_ordinal));
    }
}

void get_up(Field& field, const Ground& ground, Ordinal lying) {
    auto& mover = field.movers[lying];
    const auto stander = ground.stander(mover.at);
    if (stander == no_ordinal) {
        field.sites[mover.at].occupant = lying;
        return;
    }
    if (mover.result == Result::held) field.block(lying, Reason::occupied, stander);
    mover.result = Result::prone;
}

}  // namespace

std::optional<Int3> stepped(Int3 cell, Int3 from, Int3 to) {
    for (const auto axis : {&Int3::x, &Int3::y, &Int3::z}) {
        if (to.*axis == from.*axis) continue;
        const bool ascends = to.*axis > from.*axis;
        if (cell.*axis == (ascends ? INT32_MAX : INT32_MIN)) return std::nullopt;
        cell.*axis += ascends ? 1 : -1;
    }
    return cell;
}

void give_way(Field& field, Terrain& terrain) {
    std::vector<Ordinal> waiting;
    std::vector<Ordinal> lying;
    for (Ordinal i = 0; i < field.size(); ++i) {
        const auto& mover = field.movers[i];
        if (mover.result == Result::moved || mover.stance == Mover::Stance::aside) continue;
        if (mover.stance == Mover::Stance::lying) {
            lying.push_back(i);
        } else if (mover.result == Result::dislodged ? field.rules.occupied == Occupied::push
                                                     : field.sites[mover.at].occupant != i) {
            waiting.push_back(i);
        }
    }
    for (auto* queue : {&waiting, &lying}) {
        std::sort(queue->begin(), queue->end(), [&](Ordinal a, Ordinal b) { return field.holds_better(a, b); });
    }
    Ground ground{field, terrain};
    find_room(field, terrain, ground, waiting);
    for (const auto i : lying) get_up(field, ground, i);
}

}  // namespace yore::detail

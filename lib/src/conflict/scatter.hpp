#pragma once

#include "conflict/resolution.hpp"

#include <algorithm>
#include <utility>
#include <vector>

// What both resolvers use to find room for those who give way.
namespace yore::detail {

/// Finds the nearest places with room. Room only shrinks, so those who scatter from one place share a list of what was
/// found, and each new search looks for twice as much: a pile of any height costs no more than its last search twice.
/// `Standers` has `stander(place)`, and `Ways` has a `Terrain`'s `ways_from` and `preferred`.
template <class Standers, class Ways>
class Scatter {
public:
    Scatter(const Standers& ground, Ways& terrain, int reach) : ground_{ground}, terrain_{terrain}, reach_{reach} {}

    /// The nearest place with room, other than those that are `forbidden(place)`.
    template <class Forbidden>
    [[nodiscard]] Ordinal nearest(Ordinal origin, const Forbidden& forbidden) {
        while (true) {
            auto& list = note(origin);
            while (list.next < list.end && taken(list.next)) ++list.next;
            for (auto i = list.next; i < list.end; ++i) {
                if (!forbidden(found_[i]) && !taken(i)) return found_[i];
            }
            if (list.complete) return no_ordinal;
            search(origin);
        }
    }

    [[nodiscard]] Ordinal for_stacked(Ordinal origin) {
        return nearest(origin, [](Ordinal) { return false; });
    }

    /// Only one unit is pushed from a place, and it seldom needs more than a look around.
    [[nodiscard]] Ordinal for_pushed(Ordinal origin, Ordinal forbidden) {
        if (reach_ != 1) return nearest(origin, [&](Ordinal place) { return place == forbidden; });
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

    const Standers& ground_;
    Ways& terrain_;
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

}  // namespace yore::detail

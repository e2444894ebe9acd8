#include "conflict/scatter.hpp"
#include "conflict/steps/step.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace yore::detail {
namespace {

/// The places where the corner of one shape of body can be, numbered for `Scatter`.
class Corners {
public:
    /// `model` is any unit of that shape.
    Corners(Field& field, Ordinal model) : field_{field}, model_{model} {}

    [[nodiscard]] Ordinal stander(Ordinal place) const { return field_.stander_under(model_, places[place]); }
    [[nodiscard]] bool preferred(Ordinal a, Ordinal b) const {
        return std::tie(places[a].z, places[a].y, places[a].x) < std::tie(places[b].z, places[b].y, places[b].x);
    }
    [[nodiscard]] SmallVector<Ordinal> ways_from(Ordinal place) {
        static constexpr std::array<Int3, 6> steps{
            {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
        const auto from = places[place];
        SmallVector<Ordinal> ways;
        for (const auto step : steps) {
            if (step.z != 0 && !field_.board.climbable) break;
            if (const auto to = shifted(from, step);
                to && field_.fits(model_, *to) && (step.z == 0 || climbs(from, step)))
                ways.push_back(places.number(*to));
        }
        return ways;
    }

    Numbering<Int3> places;

private:
    [[nodiscard]] bool climbs(Int3 from, Int3 step) const {
        const auto cells = field_.cells(model_, from);
        return std::all_of(cells.begin(), cells.end(),
                           [&](Int3 cell) { return field_.board.climbable(cell, cell + step); });
    }

    Field& field_;
    Ordinal model_;
};

/// The searches that units of one shape share.
struct ShapeSearch {
    ShapeSearch(Field& field, Ordinal model)
        : corners{field, model}, scatter{corners, corners, field.resolution.rules.reach} {}

    Corners corners;
    Scatter<Corners, Corners> scatter;
};

}  // namespace

bool MoveStep::take(Ordinal unit, Int3 corner) {
    if (!field_.has_room(unit, corner)) return false;
    if (corner != field_.pieces[unit].at) resolution_.movers[unit].result = Result::forced;
    field_.stand(unit, corner);
    return true;
}

bool MoveStep::take_onwards(Ordinal unit) {
    const Attempt& attack = *attempt_of(resolution_.movers[unit].by);
    auto end = field_.pieces[unit].at;
    for (int left = field_.pieces[attack.unit].knockback; left > 0; --left) {
        const auto next = shifted(end, attack.direction);
        if (!next || !field_.has_room(unit, *next)) break;
        end = *next;
    }
    return take(unit, end);
}

void MoveStep::scatter(std::span<const Ordinal> waiting) {
    std::map<std::tuple<int, int, int, std::uint32_t>, ShapeSearch> searches;
    for (const auto unit : waiting) {
        const auto& mover = resolution_.movers[unit];
        const Body body = field_.pieces[unit].body;
        auto& search =
            searches.try_emplace({body.width, body.height, body.depth, body.gaps}, field_, unit).first->second;
        const Attempt* attack = mover.reason == Reason::displaced ? attempt_of(mover.by) : nullptr;
        const auto is_behind_attacker = [&](Ordinal place) {
            const auto cells = attack != nullptr ? field_.cells(unit, search.corners.places[place]) : BodyCells{};
            return std::any_of(cells.begin(), cells.end(),
                               [&](Int3 cell) { return covers(field_.pieces[attack->unit].body, attack->from, cell); });
        };
        const auto place =
            search.scatter.nearest(search.corners.places.number(field_.pieces[unit].at), is_behind_attacker);
        if (place != no_ordinal) static_cast<void>(take(unit, search.corners.places[place]));
    }
}

void MoveStep::make_room(std::span<const Ordinal> stacked) {
    SmallVector<Ordinal> waiting;
    if (rules_.occupied == Occupied::push) waiting.assign(displaced_.begin(), displaced_.end());
    std::copy_if(stacked.begin(), stacked.end(), std::back_inserter(waiting), [&](Ordinal i) { return !has_moved(i); });
    std::sort(waiting.begin(), waiting.end(), [&](Ordinal a, Ordinal b) { return resolution_.holds_better(a, b); });

    const auto pushed = [&](Ordinal i) { return resolution_.movers[i].reason == Reason::displaced; };
    hold_round(waiting, [&](Ordinal i) { return take(i, field_.pieces[i].at); });
    for (const auto i : waiting) {
        if (!pushed(i)) resolution_.block(i, Reason::stacked, field_.stander_under(i, field_.pieces[i].at));
        resolution_.movers[i].result = Result::prone;
    }
    hold_round(waiting, [&](Ordinal i) {
        const auto& piece = field_.pieces[i];
        return pushed(i) ? take_onwards(i) : piece.back && piece.back->z == piece.at.z && take(i, *piece.back);
    });
    scatter({waiting.data(), waiting.size()});
}

}  // namespace yore::detail

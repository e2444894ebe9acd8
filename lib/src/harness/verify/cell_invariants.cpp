#include "harness/footprint.hpp"
#include "harness/verify/faults.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace yore::detail {
namespace {

/// Whether the unit's own moves need not account for where it ends.
bool was_put_aside(Result result) {
    return result == Result::forced || result == Result::prone || result == Result::dislodged;
}

template <GridPlace Place>
class CellCheck {
public:
    CellCheck(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer)
        : units_{scenario.units}, rules_{scenario.rules}, scenario_{scenario}, answer_{answer} {}

    std::optional<Fault> run() && {
        for (const auto check : {&CellCheck::check_end, &CellCheck::check_path}) {
            for (std::size_t i = 0; i < units_.size(); ++i) {
                if (auto fault = (this->*check)(i)) return fault;
            }
        }
        return check_free_moves();
    }

private:
    /// A cell, which has no axes, or the midpoint of a diagonal.
    using Spot = std::pair<Int3, Int3>;

    [[nodiscard]] BodyCells cells(std::size_t i, Int3 corner) const { return cells_of(units_[i].body, corner); }
    [[nodiscard]] bool stacks(Int3 cell) const { return board_.stacks(lowered<Place>(cell)); }
    /// How far along its path it ends.
    [[nodiscard]] std::optional<int> steps_of(std::size_t i) const {
        return path_of(units_[i], rules_).steps_to(lifted(answer_[i].at));
    }
    [[nodiscard]] std::vector<Midpoint> midpoints(std::size_t i, const Path& path, int step) const {
        std::vector<Midpoint> points;
        for (const auto cell : sweeps(units_[i], rules_) ? cells(i, path[step - 1]) : BodyCells{}) {
            const auto next = shifted(cell, path[step] - path[step - 1]);
            if (const auto point = next ? midpoint_of(cell, *next) : std::nullopt) points.push_back(*point);
        }
        return points;
    }

    std::optional<Fault> check_end(std::size_t i) {
        const auto& [id, at, result, reason, by] = answer_[i];
        const auto closed = closed_under(board_, units_[i].body, at);
        if (closed && !(at == units_[i].at && scenario_.entrances.contains(at))) return faults_.open_ground(i, *closed);
        if (!steps_of(i) && !(rules_.sweep ? was_put_aside(result) : result == Result::forced))
            return faults_.at_or_to(i, at);
        if (!units_[i].solid || result == Result::prone || result == Result::dislodged) return std::nullopt;
        for (const auto cell : cells(i, lifted(at))) {
            if (const auto [other, fresh] = standers_.emplace(cell, i); !fresh && !stacks(cell))
                return faults_.one_per_place(other->second, i, lowered<Place>(cell));
        }
        return std::nullopt;
    }

    /// Whether it has come to its end by that step, and stands there from then on.
    [[nodiscard]] bool rests_by(std::size_t i, int step) const {
        const auto steps = steps_of(i);
        return !was_put_aside(answer_[i].result) && steps && *steps <= step && (*steps > 0 || !units_[i].prone);
    }

    std::optional<Fault> check_cell_on_way(std::size_t i, int step, Int3 cell) {
        if (!board_.open(lowered<Place>(cell))) return faults_.through_wall(i, lowered<Place>(cell));
        if (!units_[i].solid || stacks(cell)) return std::nullopt;
        const auto stander = standers_.find(cell);
        const bool is_held = stander != standers_.end() && rests_by(stander->second, step);
        const auto other = is_held ? stander->second : passing_.emplace(std::pair{step, cell}, i).first->second;
        return other != i ? std::optional{faults_.through_unit(i, other, lowered<Place>(cell))} : std::nullopt;
    }

    std::optional<Fault> check_path(std::size_t i) {
        if (!rules_.sweep || was_put_aside(answer_[i].result)) return std::nullopt;
        const auto path = path_of(units_[i], rules_);
        const int steps = steps_of(i).value_or(0);
        for (int step = 1; step <= steps; ++step) {
            for (const auto cell : step < steps ? cells(i, path[step]) : BodyCells{}) {
                if (auto fault = check_cell_on_way(i, step, cell)) return fault;
            }
            if (!units_[i].solid) continue;
            for (const auto& point : midpoints(i, path, step)) {
                const auto first = crossings_.try_emplace({step, {point.low, point.axes}}, i, point.line).first->second;
                if (first.second != point.line) return faults_.crossing(first.first, i);
            }
        }
        return std::nullopt;
    }

    /// All that it would enter or pass through.
    [[nodiscard]] std::vector<Spot> spots_ahead(std::size_t i) const {
        const auto path = path_of(units_[i], rules_);
        std::vector<Spot> spots;
        for (int step = 1; step <= std::min<std::int64_t>(path.steps(), longest_path); ++step) {
            for (const auto cell : cells(i, path[step])) spots.emplace_back(cell, Int3{});
            for (const auto& point : midpoints(i, path, step)) spots.emplace_back(point.low, point.axes);
        }
        return spots;
    }

    [[nodiscard]] std::optional<Fault> check_free_moves() const {
        // Whoever gives way in one step may be in anybody's path in the next.
        const auto gave_way = [](const auto& outcome) { return was_put_aside(outcome.result); };
        if (rules_.sweep && std::any_of(answer_.begin(), answer_.end(), gave_way)) return std::nullopt;
        const auto several = units_.size();
        std::map<Spot, std::size_t> concerned;
        for (std::size_t i = 0; i < units_.size(); ++i) {
            auto spots = spots_ahead(i);
            for (const auto cell : cells(i, lifted(units_[i].at))) spots.emplace_back(cell, Int3{});
            for (const auto& spot : spots) {
                if (auto& who = concerned.emplace(spot, i).first->second; who != i) who = several;
            }
        }
        for (std::size_t i = 0; i < units_.size(); ++i) {
            if (!units_[i].moves() || answer_[i].at == units_[i].to) continue;
            const auto spots = spots_ahead(i);
            const auto is_free = [&](const Spot& spot) {
                return concerned[spot] == i && (spot.second != Int3{} || board_.open(lowered<Place>(spot.first)));
            };
            if (std::all_of(spots.begin(), spots.end(), is_free)) return faults_.free_move(i);
        }
        return std::nullopt;
    }

    const std::vector<Unit<Place, std::string>>& units_;
    const Rules& rules_;
    const BasicScenario<Place>& scenario_;
    const BasicAnswer<Place>& answer_;
    Board<Place> board_ = scenario_.board();
    Faults<Place> faults_{scenario_};
    std::map<Int3, std::size_t> standers_;
    /// By step.
    std::map<std::pair<int, Int3>, std::size_t> passing_;
    std::map<std::pair<int, Spot>, std::pair<std::size_t, Int3>> crossings_;
};

}  // namespace

template <GridPlace Place>
std::optional<Fault> find_fault_by_cells(const BasicScenario<Place>& scenario, const BasicAnswer<Place>& answer) {
    return CellCheck<Place>{scenario, answer}.run();
}

template std::optional<Fault> find_fault_by_cells(const BasicScenario<Int2>&, const BasicAnswer<Int2>&);
template std::optional<Fault> find_fault_by_cells(const BasicScenario<Int3>&, const BasicAnswer<Int3>&);
template std::optional<Fault> find_fault_by_cells(const BasicScenario<Location>&, const BasicAnswer<Location>&);

}  // namespace yore::detail

#include <yore/harness/verify.hpp>

#include "harness/footprint.hpp"

#include <yore/conflict/detail/steps.hpp>

#include <algorithm>
#include <array>
#include <tuple>

namespace yore {
namespace {

/// What makes a scenario hard to read, the worst first. Each step of shrinking lowers it, so shrinking ends.
auto bulk_of(const Scenario& scenario) {
    const auto count = [](auto... given) { return (std::int64_t{0} + ... + (given ? 1 : 0)); };
    auto details = std::ssize(scenario.walls) + std::ssize(scenario.stackable) +
                   count(scenario.luck.seed != 0, scenario.luck.turn != 0);
    for (const auto& unit : scenario.units) {
        details += count(unit.to, unit.hold, unit.team, unit.back, !unit.solid, unit.prone, unit.knockback) +
                   std::abs(std::int64_t{unit.strength} - 1) + std::abs(std::int64_t{unit.rank});
        details += std::ssize(detail::cells_of(unit.body, {})) +
                   (scenario.rules.sweep ? detail::path_of(unit, scenario.rules).steps() : 0);
    }
    const auto size = scenario.size.value_or(Int2{});
    return std::tuple{scenario.units.size(), is_plain(scenario) ? 0 : 1, std::int64_t{size.x} * size.y, details};
}

/// Takes out a row or a column, unless somebody starts on it.
void cut_line(Scenario& scenario, int Int2::* axis, int line) {
    auto& units = scenario.units;
    if ((*scenario.size).*axis == 1) return;
    const auto is_on_line = [&](const auto& unit) {
        return unit.at.*axis <= line && line - unit.at.*axis < Int2{unit.body.width, unit.body.height}.*axis;
    };
    if (std::any_of(units.begin(), units.end(), is_on_line)) return;
    const auto close_up = [&](Int2& cell) { cell.*axis -= cell.*axis > line ? 1 : 0; };
    close_up(*scenario.size);
    for (auto& unit : units) {
        // A move onto the line goes on in the same direction.
        if (unit.to && (*unit.to).*axis == line && unit.at.*axis > line) --((*unit.to).*axis);
        close_up(unit.at);
        if (unit.to) close_up(*unit.to);
        if (unit.back) close_up(*unit.back);
    }
    for (auto* cells : {&scenario.walls, &scenario.stackable}) {
        for (auto cell : std::exchange(*cells, {})) {
            if (cell.*axis == line) continue;
            close_up(cell);
            cells->insert(cell);
        }
    }
}

/// Takes away the cells of its body for which `goes(offset)`, unless none would be left.
template <class Goes>
void trim_body(Unit<Int2, std::string>& unit, const Goes& goes) {
    auto cells = detail::cells_of(unit.body, {});
    cells.erase(std::remove_if(cells.begin(), cells.end(), goes), cells.end());
    if (cells.empty()) return;
    const auto [body, corner] = detail::body_over(cells);
    const auto shift = detail::lowered<Int2>(corner);
    unit.body = body;
    unit.at += shift;
    if (unit.to) *unit.to += shift;
    if (unit.back) *unit.back += shift;
}

class Shrinker {
public:
    Shrinker(Scenario scenario, const std::function<bool(const Scenario&)>& fails)
        : best_{std::move(scenario)}, fails_{fails} {}

    Scenario run() && {
        descend();
        // Taking things away cannot rearrange what is left, so the smallest boards are also tried outright.
        for (const auto size : {Int2{1, 1}, Int2{2, 1}, Int2{1, 2}, Int2{3, 1}, Int2{1, 3}, Int2{2, 2}}) {
            // With more units, the further moves and strengths of such rules would make too many.
            const auto most_units = detail::needs_steps(best_.rules) ? std::optional{2} : std::nullopt;
            const auto boards = Boards::exhaustive(size, best_.rules, {.most_units = most_units});
            for (std::uint64_t i = 0; i < boards.size() && !best_.numbered; ++i) {
                attempt([&](Scenario& next) {
                    next = boards[i];
                    next.luck = best_.luck;
                });
            }
        }
        descend();
        rename();
        return std::move(best_);
    }

private:
    template <class Change>
    bool attempt(const Change& change) {
        auto next = best_;
        change(next);
        if (bulk_of(next) >= bulk_of(best_) || !fails_(next)) return false;
        best_ = std::move(next);
        return true;
    }

    void descend() {
        for (auto before = bulk_of(best_);; before = bulk_of(best_)) {
            drop_units();
            for (std::size_t i = 0; i < best_.units.size(); ++i) simplify_unit(i);
            simplify_ground();
            if (bulk_of(best_) == before && !drop_a_pair()) return;
        }
    }

    void drop_units() {
        for (auto run = std::ssize(best_.units); run > 0; run /= 2) {
            for (std::ptrdiff_t first = 0; first + run <= std::ssize(best_.units);) {
                const auto drop = [&](Scenario& next) {
                    next.units.erase(next.units.begin() + first, next.units.begin() + first + run);
                };
                if (!attempt(drop)) first += run;
            }
        }
    }

    bool drop_a_pair() {
        for (std::ptrdiff_t second = 1; second < std::ssize(best_.units); ++second) {
            for (std::ptrdiff_t first = 0; first < second; ++first) {
                const auto drop = [&](Scenario& next) {
                    next.units.erase(next.units.begin() + second);
                    next.units.erase(next.units.begin() + first);
                };
                if (attempt(drop)) return true;
            }
        }
        return false;
    }

    void simplify_unit(std::size_t i) {
        using Subject = Unit<Int2, std::string>;
        static constexpr std::array<void (*)(Subject&), 9> changes{
            [](Subject& unit) { unit.to.reset(); },
            [](Subject& unit) { unit.back.reset(); },
            [](Subject& unit) { unit.hold.reset(); },
            [](Subject& unit) { unit.team.reset(); },
            [](Subject& unit) { unit.knockback.reset(); },
            [](Subject& unit) { unit.solid = true; },
            [](Subject& unit) { unit.prone = false; },
            [](Subject& unit) { unit.rank /= 2; },
            [](Subject& unit) { unit.strength = unit.strength > 2 ? (unit.strength / 2) + 1 : 1; },
        };
        for (const auto change : changes) attempt([&](Scenario& next) { change(next.units[i]); });
        if (const auto path = detail::path_of(best_.units[i], best_.rules); path.steps() > 1) {
            const auto nearer = path[std::min<std::int64_t>(path.steps() - 1, detail::longest_path)];
            attempt([&](Scenario& next) { next.units[i].to = detail::lowered<Int2>(nearer); });
        }
        if (best_.units[i].body != Body{}) simplify_body(i);
    }

    void simplify_body(std::size_t i) {
        const auto trim = [&](const auto& goes) { attempt([&](Scenario& next) { trim_body(next.units[i], goes); }); };
        const auto body = [&] { return best_.units[i].body; };
        trim([](Int3 cell) { return cell.x == 0; });
        trim([](Int3 cell) { return cell.y == 0; });
        trim([&](Int3 cell) { return cell.x == body().width - 1; });
        trim([&](Int3 cell) { return cell.y == body().height - 1; });
        if (body().width * body().height > Body::most_cells_with_gaps) return;
        for (const auto gone : detail::cells_of(body(), {})) trim([&](Int3 cell) { return cell == gone; });
    }

    void simplify_ground() {
        attempt([](Scenario& next) { next.luck.seed = 0; });
        attempt([](Scenario& next) { next.luck.turn = 0; });
        for (const auto cells : {&Scenario::walls, &Scenario::stackable}) {
            for (const auto cell : std::set{best_.*cells}) attempt([&](Scenario& next) { (next.*cells).erase(cell); });
        }
        if (!best_.size) return;
        for (const auto axis : {&Int2::x, &Int2::y}) {
            for (int line = (*best_.size).*axis - 1; line >= 0; --line)
                attempt([&](Scenario& next) { cut_line(next, axis, line); });
        }
    }

    /// Calls the units a, b, c and so on, if the failure does not hang on their names.
    void rename() {
        auto next = best_;
        if (next.numbered || next.units.size() > 26) return;
        for (std::size_t i = 0; i < next.units.size(); ++i) {
            const auto lower = [&](const auto& unit) { return unit.id < best_.units[i].id; };
            const auto position = std::count_if(best_.units.begin(), best_.units.end(), lower);
            next.units[i].id = std::string(1, static_cast<char>('a' + position));
        }
        if (fails_(next)) best_ = std::move(next);
    }

    Scenario best_;
    const std::function<bool(const Scenario&)>& fails_;
};

}  // namespace

Scenario shrink(Scenario scenario, const std::function<bool(const Scenario&)>& fails) {
    scenario.expect.clear();
    return Shrinker{std::move(scenario), fails}.run();
}

}  // namespace yore

#pragma once

#include <yore/conflict/board.hpp>
#include <yore/conflict/detail/core.hpp>

#include <array>
#include <span>
#include <type_traits>
#include <vector>

namespace yore::detail {

/// Moves a coordinate by the sign of `way`. Returns false if no `int` can hold the result.
constexpr bool step_along(int& coordinate, std::int64_t way) {
    if (way == 0) return true;
    if (coordinate == (way > 0 ? INT32_MAX : INT32_MIN)) return false;
    coordinate += way > 0 ? 1 : -1;
    return true;
}

/// The `Terrain` of a board and the units on it.
template <AnyPlace Place, UnitName Name>
class TerrainOf final : public Terrain {
public:
    TerrainOf(std::span<const Unit<Place, Name>> units, const Board<Place>& board, Places<Place>& places)
        : units_{units}, board_{board}, places_{places} {}

    [[nodiscard]] bool open(Ordinal place) const override { return board_.open(places_[place]); }
    [[nodiscard]] bool stacks(Ordinal place) const override {
        return board_.stackable && board_.stacks(places_[place]);
    }

    [[nodiscard]] bool preferred(Ordinal a, Ordinal b) const override {
        if constexpr (GridPlace<Place>) {
            const auto p = lifted(places_[a]);
            const auto q = lifted(places_[b]);
            return Int3{p.z, p.y, p.x} < Int3{q.z, q.y, q.x};
        } else {
            return places_[a] < places_[b];
        }
    }

    [[nodiscard]] Ordinal back(Ordinal mover) override {
        const auto& place = units_[mover].back;
        if constexpr (GridPlace<Place>) {
            if (place && lifted(*place).z != lifted(units_[mover].at).z) return no_ordinal;
        }
        return place ? places_.number(*place) : no_ordinal;
    }

    [[nodiscard]] Ordinal beyond([[maybe_unused]] Ordinal attacker) override {
        if constexpr (GridPlace<Place>) {
            const auto from = lifted(units_[attacker].at);
            auto cell = lifted(*units_[attacker].to);
            if (std::same_as<Place, Location> && cell.z != from.z) return no_ordinal;
            if (step_along(cell.x, std::int64_t{cell.x} - from.x) &&
                step_along(cell.y, std::int64_t{cell.y} - from.y) &&
                step_along(cell.z, std::int64_t{cell.z} - from.z)) {
                return places_.number(lowered<Place>(cell));
            }
        }
        return no_ordinal;
    }

    [[nodiscard]] std::span<const Ordinal> ways_from(Ordinal place) override {
        std::size_t count = 0;
        if constexpr (GridPlace<Place>) {
            const auto from = places_[place];
            const auto try_axis = [&](int Int3::* axis, const auto& allowed) {
                for (const int way : {-1, 1}) {
                    auto stepped = lifted(from);
                    if (!step_along(stepped.*axis, way)) continue;
                    if (const auto cell = lowered<Place>(stepped); board_.open(cell) && allowed(from, cell))
                        ways_[count++] = places_.number(cell);
                }
            };
            const auto always = [](Place, Place) { return true; };
            try_axis(&Int3::x, always);
            try_axis(&Int3::y, always);
            if constexpr (std::same_as<Place, Int3>) {
                if (board_.climbable) try_axis(&Int3::z, board_.climbable);
            }
        } else if (board_.neighbours) {
            const auto nodes = board_.neighbours(places_[place]);
            ways_.resize(nodes.size());
            for (const auto& node : nodes) {
                if (board_.open(node)) ways_[count++] = places_.number(node);
            }
        }
        return {ways_.data(), count};
    }

private:
    std::span<const Unit<Place, Name>> units_;
    const Board<Place>& board_;
    Places<Place>& places_;
    std::conditional_t<GridPlace<Place>, std::array<Ordinal, 6>, std::vector<Ordinal>> ways_{};
};

}  // namespace yore::detail

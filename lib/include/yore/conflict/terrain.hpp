#pragma once

#include <yore/conflict/board.hpp>
#include <yore/conflict/core.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace yore::detail {

/// The cell one step from `cell` in the direction from `from` to `to`, unless no `int` can name it.
[[nodiscard]] std::optional<Int3> stepped(Int3 cell, Int3 from, Int3 to);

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
        return place ? places_.number(*place) : no_ordinal;
    }

    [[nodiscard]] Ordinal beyond([[maybe_unused]] Ordinal attacker) override {
        if constexpr (GridPlace<Place>) {
            const auto taken = lifted(*units_[attacker].to);
            if (const auto cell = stepped(taken, lifted(units_[attacker].at), taken)) {
                return places_.number(lowered<Place>(*cell));
            }
        }
        return no_ordinal;
    }

    void add_neighbours(Ordinal place, std::vector<Ordinal>& out) override {
        if constexpr (GridPlace<Place>) {
            static constexpr std::array<Int3, 6> steps{
                {{0, -1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
            const auto from = lifted(places_[place]);
            for (const auto step : std::span{steps}.first(std::same_as<Place, Int2> ? 4 : 6)) {
                const auto cell = stepped(from, {}, step);
                if (cell && board_.contains(lowered<Place>(*cell)))
                    out.push_back(places_.number(lowered<Place>(*cell)));
            }
        } else if (board_.neighbours) {
            for (const auto& node : board_.neighbours(places_[place])) out.push_back(places_.number(node));
        }
    }

private:
    std::span<const Unit<Place, Name>> units_;
    const Board<Place>& board_;
    Places<Place>& places_;
};

}  // namespace yore::detail

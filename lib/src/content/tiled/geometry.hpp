#pragma once

#include "types/json/json.hpp"

#include <yore/types/point.hpp>

#include <complex>

namespace yore::detail {

/// A place in pixels. Multiplying by a unit turns it clockwise, as the screen shows it.
using Pixels = std::complex<double>;

/// Where a map's cells lie on the screen.
class MapGeometry {
public:
    /// Throws `Error` for an orientation that it does not know.
    explicit MapGeometry(const Json& map);

    [[nodiscard]] bool is_isometric() const { return kind_ == Orientation::isometric; }
    [[nodiscard]] bool is_hexagonal() const { return kind_ == Orientation::hexagonal; }
    /// Whether every other row or column is shifted.
    [[nodiscard]] bool is_staggered() const { return kind_ >= Orientation::staggered; }
    [[nodiscard]] double cell_height() const { return cell_.imag(); }

    /// From the coordinates of objects, which in an isometric map follow its axes.
    [[nodiscard]] Pixels on_screen(Pixels place) const;
    /// Throws `Error`, at `at`, if it is absurdly far.
    [[nodiscard]] Int2 cell_at(Pixels screen, const Json& at) const;

private:
    enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

    [[nodiscard]] Pixels nearest_staggered(Pixels screen) const;

    Orientation kind_;
    Pixels cell_;
    double side_;          ///< Of a hexagon, along the staggered axis.
    bool shifts_columns_;  ///< Otherwise it shifts rows.
    bool shifts_even_;
};

}  // namespace yore::detail

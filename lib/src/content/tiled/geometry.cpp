#include "content/tiled/geometry.hpp"

#include "content/tiled/tiled_files.hpp"

#include <yore/types/text.hpp>

#include <cmath>

namespace yore::detail {
namespace {

std::uint8_t orientation_of(const Json& json) {
    static constexpr std::array<std::string_view, 4> names{"orthogonal", "isometric", "staggered", "hexagonal"};
    const auto index = std::ranges::find(names, json.string()) - names.begin();
    if (index == std::ssize(names))
        refuse_unsupported(json, "the orientation " + quote(json.string()),
                           "use orthogonal, isometric, staggered or hexagonal");
    return static_cast<std::uint8_t>(index);
}

Pixels transposed(Pixels place) { return {place.imag(), place.real()}; }

}  // namespace

MapGeometry::MapGeometry(const Json& map)
    : kind_{orientation_of(map.at("orientation"))},
      cell_(map.at("tilewidth").integer<int>(1), map.at("tileheight").integer<int>(1)),
      side_{is_hexagonal() ? std::max(real_field(map, "hexsidelength"), 0.0) : 0},
      shifts_columns_{text_field(map, "staggeraxis") == "x"},
      shifts_even_{text_field(map, "staggerindex") == "even"} {}

Pixels MapGeometry::on_screen(Pixels place) const {
    if (!is_isometric()) return place;
    return {(place.real() - place.imag()) * cell_.real() / cell_.imag() / 2, (place.real() + place.imag()) / 2};
}

Pixels MapGeometry::nearest_staggered(Pixels screen) const {
    const Pixels place = shifts_columns_ ? transposed(screen) : screen;
    const Pixels cell = shifts_columns_ ? transposed(cell_) : cell_;
    const double row_height = (cell.imag() + side_) / 2;
    const double upper = std::floor((place.imag() - (cell.imag() / 2)) / row_height);
    Pixels nearest = place;
    double least = HUGE_VAL;
    for (const double row : {upper, upper + 1}) {
        const double shift = (std::fmod(row, 2) == 0) == shifts_even_ ? 0.5 : 0;
        const double column = std::floor((place.real() / cell.real()) - shift);
        const Pixels away =
            place - Pixels{(column + shift + 0.5) * cell.real(), (row * row_height) + (cell.imag() / 2)};
        const double distance = is_hexagonal()
                                    ? std::norm(away)
                                    : (std::abs(away.real()) / cell.real()) + (std::abs(away.imag()) / cell.imag());
        if (distance < least) std::tie(least, nearest) = std::pair{distance, Pixels{column, row}};
    }
    return shifts_columns_ ? transposed(nearest) : nearest;
}

Int2 MapGeometry::cell_at(Pixels screen, const Json& at) const {
    Pixels cell{screen.real() / cell_.real(), screen.imag() / cell_.imag()};
    if (is_isometric()) cell = {cell.imag() + cell.real(), cell.imag() - cell.real()};
    if (is_staggered()) cell = nearest_staggered(screen);
    const auto whole = [&](double number) {
        if (!(std::abs(number) < 1e9)) at.fail("the object lies past the limit of 1,000,000,000 cells from the map");
        // The margin keeps a place on the edge of a cell there, however a platform rounds its sines.
        return static_cast<int>(std::floor(number + 1e-9));
    };
    return {whole(cell.real()), whole(cell.imag())};
}

}  // namespace yore::detail

#include "types/body_cells.hpp"

#include <yore/types/detail/lifted.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace yore {
namespace {

std::string flaw_of_sides(int width, int height, int depth) {
    const auto [least, most] = std::minmax({width, height, depth});
    if (least >= 1 && most <= Body::longest_side) return {};
    return fmt::format("is {}x{}{}, and each side must be from 1 to {}", width, height,
                       depth != 1 ? fmt::format("x{}", depth) : "", Body::longest_side);
}

}  // namespace

Body::Body(int along_x, int along_y, int along_z)
    : width{static_cast<std::uint8_t>(along_x)},
      height{static_cast<std::uint8_t>(along_y)},
      depth{static_cast<std::uint16_t>(along_z)} {
    if (const auto flaw = flaw_of_sides(along_x, along_y, along_z); !flaw.empty()) throw Error{"this body " + flaw};
}

Body Body::without(Int3 offset) const {
    if (!covers(offset)) {
        throw Error{fmt::format("this body has no cell at ({}, {}{}) to leave out; count from 0 at its corner",
                                offset.x, offset.y, offset.z != 0 ? fmt::format(", {}", offset.z) : "")};
    }
    Body less = *this;
    less.gaps |= 1U << static_cast<unsigned>(((((offset.z * height) + offset.y) * width) + offset.x) % 32);
    if (const auto flaw = detail::flaw_of(less); !flaw.empty()) throw Error{"this body " + flaw};
    return less;
}

namespace detail {

BodyCells cells_of(Body body, Int3 corner) {
    BodyCells cells;
    each_cell(body, corner, [&](Int3 cell) { cells.push_back(cell); });
    return cells;
}

PlacedBody body_over(const BodyCells& cells) {
    Bounds box;
    for (const auto cell : cells) box.add(cell);
    const auto [low, high] = box;
    Body body{high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1};
    for (const auto cell : cells_of(body, low)) {
        if (std::find(cells.begin(), cells.end(), cell) == cells.end()) body = body.without(cell - low);
    }
    return {body, low};
}

BodyCells gaps_of(Body body) {
    BodyCells gaps;
    for (const auto offset : cells_of({body.width, body.height, body.depth}, {})) {
        if (!body.covers(offset)) gaps.push_back(offset);
    }
    return gaps;
}

bool covers(Body body, Int3 corner, Int3 cell) {
    const auto offset = [&](int Int3::* axis) {
        return static_cast<int>(
            std::clamp<std::int64_t>(std::int64_t{cell.*axis} - corner.*axis, -1, Body::longest_side));
    };
    return body.covers({offset(&Int3::x), offset(&Int3::y), offset(&Int3::z)});
}

std::string flaw_of(Body body) {
    if (auto flaw = flaw_of_sides(body.width, body.height, body.depth); !flaw.empty() || body.gaps == 0) return flaw;
    const int cells = body.width * body.height * body.depth;
    if (cells > Body::most_cells_with_gaps)
        return fmt::format("has gaps in a box of {} cells, and the limit is {}", cells, Body::most_cells_with_gaps);
    if (static_cast<int>(std::bit_width(body.gaps)) > cells) return "has a gap outside its box";
    return std::popcount(body.gaps) == cells ? "has no cells" : "";
}

}  // namespace detail
}  // namespace yore

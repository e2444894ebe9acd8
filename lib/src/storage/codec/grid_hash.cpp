#include "storage/codec/grid_hash.hpp"

#include "storage/codec/codec.hpp"

#include <bit>

namespace yore::detail {
namespace {

/// The weights of the first `count` places, row by row. A place's own weight is the difference of two of these, so
/// the weight of all that holds the fill is known without a visit.
std::uint64_t weight_of_first(int count) { return splitmix(0, static_cast<std::uint64_t>(count)); }

std::uint64_t weight_at(const Tiles& grid, Int2 p) {
    const int index = (p.y * grid.width()) + p.x;
    return weight_of_first(index + 1) - weight_of_first(index);
}

std::uint64_t cell_hash(const Type& element, const void* cell) {
    if (element.kind <= Kind::u64) {
        // The same bytes as below, without an allocation.
        std::array<char, Out::longest_number> bytes{};
        char* end = with_scalar(element.kind, [&]<class T>(T) { return put_scalar(bytes.data(), peek<T>(cell)); });
        return hash_bytes({bytes.data(), end});
    }
    Out out;
    encode_canonical(out, element, value_in(element.layout, cell));
    return hash_bytes(out.view());
}

/// A `weight` that is negated takes the cell out again.
void add_to_sum(GridSum& sum, const Type& element, const Tiles& grid, const void* cell, std::uint64_t weight) {
    if (std::memcmp(cell, grid.fill().cell(), element.layout.size) == 0) return;
    sum.weights += weight;
    sum.values += weight * cell_hash(element, cell);
}

GridSum counted_sum(const Type& element, const Tiles& grid) {
    GridSum sum;
    changed_tiles(element, grid, {grid.width(), grid.height(), grid.fill()},
                  [&](std::uint32_t tile, std::uint64_t mask) {
                      for (; mask != 0; mask &= mask - 1) {
                          const Int2 p = grid.point(tile, static_cast<std::uint32_t>(std::countr_zero(mask)));
                          add_to_sum(sum, element, grid, grid.cell(p), weight_at(grid, p));
                      }
                  });
    return sum;
}

}  // namespace

GridSum sum_after_edit(const Tiles& grid, Int2 p, const void* cell) try {
    const Type& element = *grid.fill().type();
    GridSum sum = grid.sum();
    if (!sum.known || !element.savable) return {.known = false};
    const std::uint64_t weight = weight_at(grid, p);
    add_to_sum(sum, element, grid, grid.cell(p), 0 - weight);
    add_to_sum(sum, element, grid, cell, weight);
    return sum;
} catch (const Error&) {
    return {.known = false};  // The edit stands. Hashing or saving the grid will throw the same error.
}

std::uint64_t grid_hash(const Type& element, const Tiles& grid) {
    // Inside a `serialize` function, a type may be saved in another form than the one that the grid summed.
    const bool kept = grid.sum().known && grid.fill().type()->tag == element.tag;
    const GridSum sum = kept ? grid.sum() : counted_sum(element, grid);
    const std::uint64_t of_fill = weight_of_first(grid.width() * grid.height()) - weight_of_first(0) - sum.weights;
    return sum.values + (of_fill * cell_hash(element, grid.fill().cell()));
}

}  // namespace yore::detail

#pragma once

#include <yore/storage/detail/cells.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/value.hpp>

namespace yore {
namespace detail {

/// What the hash of a large grid is made from. Each edit brings it up to date, so hashing never visits the cells.
struct GridSum {
    std::uint64_t weights = 0;  ///< Of the places that do not hold the fill.
    std::uint64_t values = 0;   ///< The hash of each of their values, times its weight.
    bool known = true;          ///< False once a value could not be hashed.
};

/// A grid of any type, in shared tiles of 8 by 8. A tile that was never written does not exist, and reads as `fill`.
class Tiles {
public:
    static constexpr int side = 8;
    static constexpr std::int64_t most_cells = std::int64_t{1} << 26;

    Tiles() = default;
    /// Throws `Error` for a negative size, or one past `most_cells`.
    YORE_API Tiles(int width, int height, Value fill);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] const Value& fill() const { return fill_; }
    [[nodiscard]] const GridSum& sum() const { return sum_; }
    /// Each tile is a page, whose first key is 64 times its number.
    [[nodiscard]] const Cells& tiles() const { return tiles_; }
    [[nodiscard]] bool contains(Int2 p) const { return p.x >= 0 && p.y >= 0 && p.x < width_ && p.y < height_; }

    [[nodiscard]] const void* cell(Int2 p) const {
        if (!contains(p)) refuse(p);
        const Page& tile = tiles_.page(tile_of(p) * page_size);
        return tile.present != 0 ? tile.cells() + (std::size_t{place_of(p)} * tiles_.layout().size) : fill_.cell();
    }
    YORE_API void set(Int2 p, const void* cell);

    /// The point at that place of that tile, which may lie outside the grid.
    [[nodiscard]] YORE_API Int2 point(std::uint32_t tile, std::uint32_t place) const;
    [[nodiscard]] std::uint32_t tile_count() const { return across() * ((height_ + side - 1) / side); }

private:
    [[nodiscard]] std::uint32_t across() const { return static_cast<std::uint32_t>(width_ + side - 1) / side; }
    [[nodiscard]] std::uint32_t tile_of(Int2 p) const {
        return (static_cast<std::uint32_t>(p.y) / side * across()) + (static_cast<std::uint32_t>(p.x) / side);
    }
    static std::uint32_t place_of(Int2 p) {
        return (static_cast<std::uint32_t>(p.y) % side * side) + (static_cast<std::uint32_t>(p.x) % side);
    }
    [[noreturn]] YORE_API void refuse(Int2 p) const;

    int width_ = 0;
    int height_ = 0;
    Value fill_;
    GridSum sum_;
    Cells tiles_{Layout{}};
};

}  // namespace detail

/// An immutable rectangle of values. Copying is O(1), and an edit shares every tile that it does not touch,
/// in memory and in a save.
template <class T>
class Grid {
public:
    using value_type = T;

    Grid() = default;
    /// O(1). At most 2^26 cells.
    Grid(int width, int height, T fill) : tiles_{width, height, Value::of<T>(std::move(fill))} {}

    [[nodiscard]] int width() const { return tiles_.width(); }
    [[nodiscard]] int height() const { return tiles_.height(); }
    [[nodiscard]] bool contains(Int2 p) const { return tiles_.contains(p); }

    /// A copy, so that it outlives any grid. Throws `Error` outside the grid.
    [[nodiscard]] T operator[](Int2 p) const { return detail::read_cell<T>(tiles_.cell(p)); }

    /// This grid with one cell changed. Throws `Error` outside the grid.
    [[nodiscard]] Grid with(Int2 p, T value) const& { return Grid{*this}.with(p, std::move(value)); }
    /// The same, in place where no other grid shares the tile.
    [[nodiscard]] Grid with(Int2 p, T value) && {
        tiles_.set(p, Value::of<T>(std::move(value)).cell());
        return std::move(*this);
    }

    friend bool operator==(const Grid& a, const Grid& b)
        requires std::equality_comparable<T>
    {
        if (a.width() != b.width() || a.height() != b.height()) return false;
        for (Int2 p; p.y < a.height(); ++p.y) {
            for (p.x = 0; p.x < a.width(); ++p.x) {
                if (!(detail::read_cell<T>(a.tiles_.cell(p)) == detail::read_cell<T>(b.tiles_.cell(p)))) return false;
            }
        }
        return true;
    }

private:
    detail::Tiles tiles_;  // The only member: the codec reads any Grid as its Tiles.
};

}  // namespace yore

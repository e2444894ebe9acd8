#include "conflict/board.hpp"

namespace yore::python {
namespace {

/// A `yore._conflict.Mask`, whose bytes any thread may read.
class CellMask {
public:
    explicit CellMask(nb::handle mask) : CellMask{field_from<Int3>(mask.attr("size"), "size"), mask.attr("cells")} {}

    bool operator()(Int3 cell) const {
        if (!Board<Int3>{.size = size_}.contains(cell)) return false;
        const auto index = (((static_cast<std::uint64_t>(cell.z) * size_.y) + cell.y) * size_.x) + cell.x;
        return index < cells_.size() && cells_[static_cast<std::size_t>(index)] != 0;
    }
    bool operator()(Int2 cell) const { return (*this)(Int3{cell.x, cell.y, 0}); }
    bool operator()(Location at) const { return (*this)(at.cell); }

private:
    CellMask(Int3 size, const nb::object& cells) : size_{size}, owner_{cells} {
        const auto bytes = nb::cast<nb::bytes>(cells);
        cells_ = {bytes.c_str(), bytes.size()};
    }

    Int3 size_;
    Held owner_;
    std::string_view cells_;
};

}  // namespace

template <class Place>
PythonBoard<Place>::PythonBoard(nb::handle given) {
    static constinit Imported board_class{"yore._conflict", "Board"};
    static constinit Imported mask_class{"yore._conflict", "Mask"};
    if (given.is_none()) return;
    expect_class(given, board_class);
    const auto read_test = [&](const char* name, auto& test) {
        const nb::object function = nb::getattr(given, name);
        if (function.is_none()) return;
        if constexpr (std::is_assignable_v<decltype(test), CellMask>) {
            if (function.type().is(*mask_class)) return static_cast<void>(test = CellMask{function});
        }
        test = held_predicate(function);
        calls_python = true;
    };
    const auto refuse = [&](const char* name, const char* ground) {
        if (!nb::getattr(given, name).is_none()) throw Error{std::string{ground} + " has no " + name};
    };
    read_test("wall", board.wall);
    read_test("stackable", board.stackable);
    if constexpr (GridPlace<Place>) {
        refuse("neighbours", "a grid's board");
        read_field(given, "size", board.size);
        read_test("climbable", board.climbable);
    } else {
        refuse("size", "a graph's board");
        refuse("climbable", "a graph's board");
        const nb::object neighbours = given.attr("neighbours");
        if (neighbours.is_none()) return;
        calls_python = true;
        board.neighbours = [held = held_function(neighbours)](const Place& place) {
            return call_back([&] {
                return field_from<std::vector<Place>>(call(*held, to_python(place)), "the neighbours of a place");
            });
        };
    }
}

template struct PythonBoard<Int2>;
template struct PythonBoard<Int3>;
template struct PythonBoard<Location>;
template struct PythonBoard<std::string>;

}  // namespace yore::python

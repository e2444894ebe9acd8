#include "values/grid.hpp"

#include "interpreter/fast_calls.hpp"
#include "values/packing.hpp"

namespace yore::python {
namespace {

using namespace nb::literals;

bool grid_contains(const GridObject& grid, Int2 point) {
    const Int2 size = size_of(grid.value);
    return point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
}

Int2 point_in(const GridObject& grid, nb::handle given) {
    const auto point = place_from<Int2>(given);
    if (grid_contains(grid, point)) return point;
    const Int2 size = size_of(grid.value);
    raise(PyExc_IndexError, show(Value::of(point)) + " is outside this " + std::to_string(size.x) + " by " +
                                std::to_string(size.y) + " grid; ask `point in grid` first");
}

PyObject* cell_of_grid(PyObject* self, PyObject* point) try {
    const auto& grid = instance<GridObject>(self);
    return grid.converter->part(0).to_python(cell_of(grid.value, point_in(grid, point))).release().ptr();
} catch (...) {
    return raise_current_exception();
}

GridObject make_grid(int width, int height, nb::handle fill, nb::handle cell_type) {
    static constinit Imported grid_annotation{"yore._types", "grid_annotation"};
    const Converter& converter = Converter::of(call(*grid_annotation, fill, cell_type));
    return {converter.type().from_cells({width, height}, converter.part(0).from_python(fill, "the fill")), &converter};
}

nb::object packed_cells(const GridObject& grid) {
    Packer cells{grid.converter->part(0)};
    without_gil([&] {
        const Int2 size = size_of(grid.value);
        for (Int2 point; point.y < size.y; ++point.y) {
            for (point.x = 0; point.x < size.x; ++point.x) cells.add(cell_of(grid.value, point));
        }
    });
    return cells.take();
}

GridObject with_packed_cells(const GridObject& grid, nb::handle packed) {
    const Int2 size = size_of(grid.value);
    const auto next = unpacker(grid.converter->part(0), packed, static_cast<std::size_t>(size.x) * size.y);
    const auto edited = [&] { return with_cells(grid.value, [&](Int2) { return next(); }); };
    return {PyList_Check(packed.ptr()) ? edited() : without_gil(edited), grid.converter};
}

}  // namespace

Value GridObject::converted(const Converter& to) const {
    if (converter->type() == to.type()) return to.type().convert(value);
    const auto cell = [&](const Value& held) { return to.part(0).from_python(converter->part(0).to_python(held)); };
    return with_cells(to.type().from_cells(size_of(value), cell(fill_of(value))),
                      [&](Int2 point) { return cell(cell_of(value, point)); });
}

void bind_grid(nb::module_& module) {
    static constinit Imported to_numpy{"yore._arrays", "grid_to_numpy"};
    static constinit Imported from_numpy{"yore._arrays", "grid_from_numpy"};
    static constinit Imported with_array{"yore._arrays", "grid_with_cells"};
    static const std::array slots{slot(Py_mp_subscript, cell_of_grid), PyType_Slot{}};
    nb::class_<GridObject> grid{module, "Grid", nb::is_generic{}, nb::is_final{}, nb::type_slots{slots.data()}};
    def_shared_copies(grid);
    grid.def(
            "__init__",
            [](GridObject* self, int width, int height, nb::handle fill, nb::handle type) {
                new (self) GridObject{make_grid(width, height, fill, type)};
            },
            "width"_a, "height"_a, "fill"_a.none(), "type"_a = nb::none())
        .def_prop_ro("width", [](const GridObject& self) { return size_of(self.value).x; })
        .def_prop_ro("height", [](const GridObject& self) { return size_of(self.value).y; })
        .def_prop_ro("type", [](const GridObject& self) { return self.converter->part(0).annotation(); })
        .def("__contains__", grid_contains)
        .def(
            "with_cell",
            [](const GridObject& self, nb::handle point, nb::handle cell) {
                const Value held = self.converter->part(0).from_python(cell);
                return GridObject{with_cell(self.value, point_in(self, point), held), self.converter};
            },
            "point"_a, "value"_a.none())
        .def(
            "with_cells", [](nb::handle self, nb::handle array) { return call(*with_array, self, array); }, "array"_a)
        .def("to_numpy", [](nb::handle self) { return call(*to_numpy, self); })
        .def_static(
            "from_numpy", [](nb::handle array, nb::handle type) { return call(*from_numpy, array, type); }, "array"_a,
            "type"_a = nb::none())
        .def(
            "__eq__", [](const GridObject& a, const GridObject& b) { return equal_values(a.value, b.value); },
            nb::is_operator{})
        .def("__hash__", [](const GridObject& self) { return std::hash<Int2>{}(size_of(self.value)); })
        .def("__repr__",
             [](const GridObject& self) {
                 const Int2 size = size_of(self.value);
                 return nb::str{"<Grid of {}, {} by {}>"}.format(to_python(self.converter->part(0).type().tag()),
                                                                 size.x, size.y);
             })
        .def_prop_ro("_packed_tag", [](const GridObject& self) { return packed_tag(self.converter->part(0).type()); })
        .def("_packed_cells", packed_cells)
        .def("_with_packed_cells", with_packed_cells);
}

}  // namespace yore::python

#pragma once

#include "values/grid.hpp"

#include <yore/yore.hpp>

namespace yore::python {

/// The tiles of a map. The library lays out their numbers, whatever type they have.
class NumberedTiles {
public:
    /// Without `type`, they have that of `sample`.
    NumberedTiles(nb::handle sample, nb::handle type) {
        static constinit Imported grid_annotation{"yore._types", "grid_annotation"};
        converter_ = &Converter::of(call(*grid_annotation, sample, type));
    }

    /// Gives its number.
    int add(nb::handle tile) {
        tiles_.push_back(converter_->part(0).from_python(tile, "a tile"));
        return static_cast<int>(tiles_.size()) - 1;
    }

    [[nodiscard]] GridObject grid_of(const Grid<int>& numbers) const {
        const int fill = fill_of(Value::of(numbers)).as<int>().value_or(0);
        const Value blank = converter_->type().from_cells({numbers.width(), numbers.height()}, tiles_.at(fill));
        return {without_gil([&] { return with_cells(blank, [&](Int2 cell) { return tiles_.at(numbers[cell]); }); }),
                converter_};
    }

private:
    const Converter* converter_;
    std::vector<Value> tiles_;
};

}  // namespace yore::python

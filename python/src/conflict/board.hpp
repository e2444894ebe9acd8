#pragma once

#include "conflict/units.hpp"

#include <yore/conflict/board.hpp>

namespace yore::python {

/// A `yore.Board` as the library's, or open ground for `None`. Defined for the places of `with_place_type`.
template <class Place>
struct PythonBoard {
    explicit PythonBoard(nb::handle given);

    Board<Place> board;
    bool calls_python = false;
};

/// Runs `work` without the GIL, unless it would only take it again for each cell or contest.
template <class Work>
auto without_gil_unless(bool calls_python, Work work) {
    return calls_python ? work() : without_gil(work);
}

}  // namespace yore::python

#pragma once

#include "content/map_lines.hpp"

namespace yore::detail {

/// For a legend in which a space is a tile. `sketch` was read from `rows`, which lie in `plain`, without the `indent`
/// that they share, the spaces at their ends, and the lines of spaces around and between them. If the text shows that
/// those were typed as cells, this puts them back, and returns how many rows it has put between the others.
std::size_t restore_margin(Sketch& sketch, MapLines rows, std::string_view indent, std::string_view plain);

}  // namespace yore::detail

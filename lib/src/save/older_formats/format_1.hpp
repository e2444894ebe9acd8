#pragma once

// What only a save of format 1 needs. Format 2 only lacks fields of format 3, so it needs no reader of its own.

#include "save/payload/first_values.hpp"

namespace yore::detail {

/// `read_first_values`, where they are listed as runs of entities and not as pages.
std::uint32_t read_first_values_of_format_1(In& in, BatchReader& values, const Type& saved, Column& column,
                                            EntityRange entities);

}  // namespace yore::detail

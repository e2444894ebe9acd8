#include "save/older_formats/format_1.hpp"

namespace yore::detail {

std::uint32_t read_first_values_of_format_1(In& in, BatchReader& values, const Type& saved, Column& column,
                                            EntityRange entities) {
    std::uint32_t end = 0;
    read_runs(in, entities, [&](std::uint32_t first, std::uint32_t count, bool erases) {
        if (erases || count == 0) malformed("a first value is an erasure or a patch");
        end = std::max(end, first + count);
        const Batch& run = values.read(saved, column, count);
        for (std::uint32_t i = 0; i < count; ++i) {
            if (column.cells.find(first + i) != nullptr) malformed("an entity has two first values");
            column.cells.assign(first + i, run.cell(column.type().layout, i));
        }
    });
    return end;
}

}  // namespace yore::detail

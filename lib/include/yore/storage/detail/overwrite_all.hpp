#pragma once

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

/// Replaces each value but that of `global` with `change(value)`, a page at a time. For inline values and no index.
template <class Stored, class Change>
void overwrite_all(Column& column, Change change) {
    constexpr Layout layout = layout_of<Stored>;
    const auto overwrite_page = [&](std::uint32_t first, const Page& page) {
        auto left = page.present & bits_from(first == 0 ? 1 : 0);
        while (left != 0) {
            column.log.reserve();
            // The count stays in a register, and goes into the log even if `change` throws.
            struct Pushed {
                ChunkedLog& records;
                std::uint32_t count = 0;
                ~Pushed() { records.push(Record::stride(layout_of<Stored>), count); }
            } pushed{column.log.records};
            std::byte* item = pushed.records.push(Record::stride(layout), 0);
            for (const auto room = pushed.records.room(); left != 0 && pushed.count < room; left &= left - 1) {
                auto* const cell = reinterpret_cast<Stored*>(page.at(lowest(left), sizeof(Stored)));
                const Stored value = change(*cell);
                const auto* record = ::new (item) Record{Record::of(first + lowest(left), true, false)};
                ::new (record->cell(layout)) Stored(*cell);
                ::new (cell) Stored(value);
                item += Record::stride(layout);
                ++pushed.count;
            }
        }
    };
    column.cells.own_each_page(overwrite_page);
}

}  // namespace yore::detail

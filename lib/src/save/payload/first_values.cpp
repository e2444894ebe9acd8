#include "save/payload/first_values.hpp"

#include "save/older_formats/format_1.hpp"

#include <bit>

namespace yore::detail {
namespace {

struct ListedPage {
    std::uint64_t mask;
    std::uint32_t first;
    std::uint32_t count;
};

std::uint32_t first_values_in_pages(In& in, BatchReader& values, const Type& saved, Column& column,
                                    EntityRange entities) {
    std::array<ListedPage, largest_batch> pages;
    std::int64_t end = 0;
    for (std::int64_t first = -std::int64_t{page_size};;) {
        std::size_t listed = 0;
        std::uint32_t total = 0;
        for (std::uint64_t gap = 0; (gap = in.number_to(key_limit / page_size, "a page")) != 0;) {
            first += static_cast<std::int64_t>(gap * page_size);
            const auto mask = in.word();
            if (mask == 0) malformed("a page is empty");
            entities.require(first + lowest(mask), end = first + page_size - std::countl_zero(mask));
            const auto count = static_cast<std::uint32_t>(count_bits(mask));
            total += count;
            if (total > largest_batch) malformed("a block has too many values");
            pages[listed++] = {mask, static_cast<std::uint32_t>(first), count};
        }
        if (total == 0) return static_cast<std::uint32_t>(end);
        const std::byte* cells = values.read(saved, column, total).cells.data();
        for (const ListedPage& page : std::span{pages}.first(listed)) {
            column.cells.add_page(page.first, page.mask, cells);
            cells += page.count * column.type().layout.size;
        }
    }
}

}  // namespace

void write_first_values(Out& out, BatchWriter& values, const Column& column) {
    Batch batch;
    const auto end_block = [&] {
        out.number(0);
        values.write(column.type(), batch);
        batch.count = 0;
    };
    const Layout layout = column.type().layout;
    std::uint32_t after = 0;
    const auto earlier = column.log.records.empty() ? std::nullopt : std::optional{column.first_values()};
    (earlier ? *earlier : column.cells).each_page([&](std::uint32_t first, const Page& page) {
        const auto count = static_cast<std::uint32_t>(page.count());
        if (batch.count + count > largest_batch) end_block();
        out.number((first / page_size) + 1 - std::exchange(after, (first / page_size) + 1));
        out.word(page.present);
        page.gather(layout, batch.cell(layout, batch.count));
        batch.count += count;
    });
    if (batch.count > 0) end_block();
    out.number(0);
}

std::uint32_t read_first_values(In& in, BatchReader& values, const Type& saved, Column& column, EntityRange entities) {
    return (values.packed() ? first_values_in_pages : read_first_values_of_format_1)(in, values, saved, column,
                                                                                     entities);
}

}  // namespace yore::detail

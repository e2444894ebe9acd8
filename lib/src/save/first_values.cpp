#include "save/first_values.hpp"

#include <bit>

namespace yore::detail {
namespace {

std::uint32_t first_values_in_runs(In& in, BatchReader& values, const Type& saved, Column& column, SlotRange slots) {
    std::uint32_t end = 0;
    read_runs(in, slots, [&](std::uint32_t first, std::uint32_t count, bool erases) {
        if (erases) malformed("a first value is an erasure");
        end = std::max(end, first + count);
        const Batch& run = values.read(saved, column, count);
        for (std::uint32_t i = 0; i < count; ++i) {
            if (column.cells.find(first + i) != nullptr) malformed("an entity has two first values");
            column.cells.assign(first + i, run.cell(column.type().layout, i));
        }
    });
    return end;
}

struct ListedPage {
    std::uint64_t mask;
    std::uint32_t first;
    std::uint32_t count;
};

void add_pages(Cells& cells, std::span<const ListedPage> pages, const Batch& batch) {
    const Layout layout = cells.layout();
    std::uint32_t done = 0;
    for (const ListedPage& page : pages) {
        static_cast<void>(cells.add_page(page.first, page.mask, batch.cell(layout, done)));
        for (auto i = done; layout.boxed && i < done + page.count; ++i)
            retain_box(value_in(layout, batch.cell(layout, i)));
        done += page.count;
    }
}

std::uint32_t first_values_in_pages(In& in, BatchReader& values, const Type& saved, Column& column, SlotRange slots) {
    std::array<ListedPage, largest_batch> pages;
    std::int64_t end = 0;
    for (std::int64_t first = -std::int64_t{fan};;) {
        std::size_t listed = 0;
        std::uint32_t total = 0;
        for (std::uint64_t gap = 0; (gap = in.number_to(slot_limit / fan, "a page")) != 0;) {
            first += static_cast<std::int64_t>(gap * fan);
            const auto mask = in.word();
            if (mask == 0) malformed("a page is empty");
            slots.require(first + lowest(mask), end = first + fan - std::countl_zero(mask));
            const auto count = static_cast<std::uint32_t>(std::popcount(mask));
            total += count;
            if (total > largest_batch) malformed("a block has too many values");
            pages[listed++] = {mask, static_cast<std::uint32_t>(first), count};
        }
        if (total == 0) return static_cast<std::uint32_t>(end);
        add_pages(column.cells, {pages.data(), listed}, values.read(saved, column, total));
    }
}

}  // namespace

void write_first_values(Out& out, BatchWriter& values, const Column& column) {
    Batch batch;
    if (column.type().holds_grid) batch.before.fill(nullptr);
    const auto end_block = [&](std::uint32_t count) {
        out.number(0);
        batch.count = count;
        values.write(column.type(), batch);
    };
    with_layout(column.type().layout, [&](Layout layout) {
        std::uint32_t count = 0;
        std::uint32_t after = 0;  // One past the number of the page that `mask` is for.
        std::uint64_t mask = 0;
        column.each_base([&](std::uint32_t slot, const void* cell) __attribute__((always_inline)) {
            if (slot / fan >= after) {
                if (mask != 0) out.word(std::exchange(mask, 0));
                if (count + fan > largest_batch) end_block(std::exchange(count, 0));
                const auto next = std::exchange(after, (slot / fan) + 1);
                out.number(after - next);
            }
            mask |= bit_for(slot);
            copy_cell(layout, batch.cell(layout, count++), cell);
        });
        if (mask == 0) return;
        out.word(mask);
        end_block(count);
    });
    out.number(0);
}

std::uint32_t read_first_values(In& in, BatchReader& values, const Type& saved, Column& column, SlotRange slots) {
    return (values.packed() ? first_values_in_pages : first_values_in_runs)(in, values, saved, column, slots);
}

}  // namespace yore::detail

#include <yore/storage/detail/page.hpp>

namespace yore::detail {
namespace {

/// Calls `copy_all(cells, bytes)` if the cells are many and have no gaps. Otherwise calls
/// `copy_one(layout, cell, offset)` for each, with the offset that it would have if there were none.
template <class CopyCell, class CopyBytes>
[[YORE_ALWAYS_INLINE]] inline void copy_cells(const Page& page, Layout any, CopyCell copy_one, CopyBytes copy_all) {
    if (page.present == 0 || any.size == 0) return;
    const auto run = page.present >> lowest(page.present);
    if (!has_fixed_place(any.size) || ((run & (run + 1)) | (~run & 0xffU)) == 0)
        return copy_all(page.at(lowest(page.present), any.size), page.count() * any.size);
    with_layout(any, [&](Layout layout) YORE_INLINE_LAMBDA {
        std::byte* const first = page.at(lowest(page.present), layout.size);
        std::size_t offset = 0;
        for (auto left = run; left != 0; left &= left - 1, offset += layout.size)
            copy_one(layout, first + (std::size_t{lowest(left)} * layout.size), offset);
    });
}

}  // namespace

void Page::gather(Layout layout, std::byte* to) const {
    copy_cells(
        *this, layout, [=](Layout known, const std::byte* cell, std::size_t at) { copy_cell(known, to + at, cell); },
        [=](const std::byte* all, std::size_t bytes) { std::memcpy(to, all, bytes); });
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes the cells
void Page::scatter(Layout layout, const std::byte* from) {
    copy_cells(
        *this, layout, [=](Layout known, std::byte* cell, std::size_t at) { copy_cell(known, cell, from + at); },
        [=](std::byte* all, std::size_t bytes) { std::memcpy(all, from, bytes); });
}

}  // namespace yore::detail

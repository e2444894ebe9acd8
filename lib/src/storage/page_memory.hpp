#pragma once

#include <yore/storage/detail/page.hpp>

namespace yore::detail {

inline constexpr Page* no_page = const_cast<Page*>(&empty_page.page);

inline std::size_t page_bytes(std::size_t capacity, std::size_t cell_size) {
    return sizeof(Page) + (((capacity * cell_size) + 7) & ~std::size_t{7});
}

inline void free_page(Page* page, std::size_t cell_size) noexcept {
    Pool::free({page, page->slab_offset}, page_bytes(page->capacity, cell_size));
}

inline void each_box(Layout layout, const Page& page, void (*visit)(const void*) noexcept) {
    if (!layout.boxed) return;
    for (auto left = page.present; left != 0; left &= left - 1)
        visit(value_in(layout, page.at(lowest(left), sizeof(void*))));
}

}  // namespace yore::detail

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/cursor.hpp>

namespace yore::detail {

/// A cursor that knows the types of its terms, and so can read rows. A plain one serves all with the same roles.
template <class... Terms>
struct RowCursor : Cursor<Terms::role...> {
    using Plain = Cursor<Terms::role...>;

    std::array<std::uintptr_t, sizeof...(Terms)> origins{};  ///< See `Term::origin`.

    [[nodiscard, YORE_ALWAYS_INLINE]] static RowCursor seek(const State& state, const typename Plain::Sources& sources,
                                                            std::uint32_t entity, std::uint32_t limit) {
        RowCursor found{Plain::seek(state, sources, entity, limit)};
        if (found.rows != 0) found.enter_page();
        return found;
    }

    /// After `turn_page`, and before any row of that page is read.
    [[YORE_ALWAYS_INLINE]] void enter_page() {
        std::size_t i = 0;
        ((origins[i] = Terms::origin(*this->pages[i]), ++i), ...);
    }
    [[YORE_ALWAYS_INLINE]] void prefetch() const {
        std::size_t i = 0;
        if (this->is_large) (Terms::prefetch(this->groups[i++], this->pages_left), ...);
    }

    /// The row at that place of the page.
    [[nodiscard, YORE_ALWAYS_INLINE]] auto row(std::uint32_t place) const {
        return row_of_terms(place, std::index_sequence_for<Terms...>{});
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] auto first_row() const { return row(lowest(this->rows)); }

private:
    template <std::size_t... I>
    [[nodiscard, YORE_ALWAYS_INLINE]] auto row_of_terms(std::uint32_t place,
                                                        std::index_sequence<I...> /*terms*/) const {
        return std::tuple_cat(std::tuple<Id>{Id{this->first + place}},
                              Terms::item(this->pages[I], origins[I], place)...);
    }
};

}  // namespace yore::detail

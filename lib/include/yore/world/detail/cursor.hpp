#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/open_columns.hpp>
#include <yore/world/detail/value_term.hpp>

namespace yore::detail {

/// The mask of the entities, of the 64 from `first` on, whose value in that column changed in the latest turn.
[[nodiscard]] YORE_API std::uint64_t changed_in_page(const State& state, const Column* column, std::uint32_t first);

/// For a loop over a draft that comes to those rows of the page from `first` on. If it has been moving entities on a
/// large map, it will look up the places around these too, so the processor is asked for them all at once.
YORE_API void prefetch_surroundings(const OpenColumns& open, std::span<const Source> sources, std::uint32_t first,
                                    std::uint64_t rows) noexcept;

/// A place in a join of columns. A join ANDs masks: first those of the groups, then those of the pages.
template <Role... Roles>
struct Cursor {
    static constexpr std::size_t width = sizeof...(Roles);
    static constexpr bool asks_changed = ((Roles == Role::changed) || ...);
    static constexpr std::size_t value_terms = (std::size_t{Roles == Role::value} + ...);

    struct Sources {
        std::array<Source, width> all;
        std::array<ValueTerm, value_terms> by_value;
    };

    std::uint64_t rows = 0;   ///< What is left of this page. Zero only at the end.
    std::uint32_t first = 0;  ///< The first entity of this page.
    bool is_large = false;    ///< See `State::is_large`.
    std::uint64_t pages_left = 0;
    std::array<PageGroup, width> groups{};
    std::array<const Page*, width> pages{};

    [[nodiscard]] std::uint32_t entity() const { return first + lowest(rows); }

    /// The first row from `entity` on and below `limit`. Returned by value, so that a cursor can live in registers.
    [[nodiscard, YORE_NOINLINE]] static Cursor seek(const State& state, const Sources& sources, std::uint32_t entity,
                                                    std::uint32_t limit) {
        Cursor at;
        std::array<const Column*, width> columns;
        each_term([&]<Role Asked>(std::size_t i) YORE_INLINE_LAMBDA {
            columns[i] = state.column(*sources.all[i].variable);
            if ((Asked == Role::has || Asked == Role::value) && columns[i] == nullptr) limit = 0;
        });
        at.is_large = state.is_large();
        std::array<const Cells*, value_terms> candidates;
        if (entity < limit) {
            each_value_term(
                [&](std::size_t i, auto n) { candidates[n] = &sources.by_value[n].candidates(*columns[i]); });
        }
        while (entity < limit) {
            // Each term that the rows must have may skip groups, and the others must then look again.
            std::uint32_t start = no_key;
            std::uint64_t shared_pages = bits_from(0);
            const auto skip = [&](const Cells& cells) YORE_INLINE_LAMBDA {
                const PageGroup group = cells.next_group(entity);
                start = std::min(start, entity);
                shared_pages &= group.mask;
                return group;
            };
            each_term([&]<Role Asked>(std::size_t i) YORE_INLINE_LAMBDA {
                if constexpr (Asked == Role::has) at.groups[i] = skip(columns[i]->cells);
            });
            each_value_term([&](std::size_t, auto n) { skip(*candidates[n]); });
            if (entity != start || entity >= limit) continue;
            each_term([&]<Role Asked>(std::size_t i) YORE_INLINE_LAMBDA {
                if constexpr (Asked != Role::has)
                    at.groups[i] = columns[i] != nullptr ? columns[i]->cells.group(entity) : PageGroup{};
            });
            at.first = entity;
            at.pages_left = shared_pages & bits_from(entity / page_size);
            while (at.turn_page(limit)) {
                if (at.first < entity) at.rows &= bits_from(entity);
                each_term([&]<Role Asked>(std::size_t i) {
                    if constexpr (Asked == Role::changed) at.rows &= changed_in_page(state, columns[i], at.first);
                });
                each_value_term([&](std::size_t i, auto n) {
                    at.rows = sources.by_value[n].passing(*columns[i], *candidates[n], at.first, at.rows);
                });
                if (at.rows != 0) return at;
            }
            entity = (entity | (PageGroup::keys - 1)) + 1;
        }
        at.rows = 0;
        return at;
    }

    /// Moves to the next page of the same group that has any rows, leaving `changed` and values aside.
    [[YORE_ALWAYS_INLINE]] bool turn_page(std::uint32_t limit) {
        while (pages_left != 0) {
            const auto digit = lowest(pages_left);
            pages_left &= pages_left - 1;
            first = (first & ~(PageGroup::keys - 1)) + (digit * page_size);
            each_term([&]<Role Asked>(std::size_t i) YORE_INLINE_LAMBDA {
                const bool exists = Asked == Role::has || (groups[i].mask & bit_for(digit)) != 0;
                pages[i] = exists ? groups[i].pages[digit] : &empty_page.page;
            });
            rows = rows_of_page(limit);
            if (rows != 0) return true;
        }
        return false;
    }

    /// All the rows of this page, leaving `changed` and values aside.
    [[nodiscard, YORE_ALWAYS_INLINE]] std::uint64_t rows_of_page(std::uint32_t limit) const {
        std::uint64_t found = bits_from(0);
        each_term([&]<Role Asked>(std::size_t i) YORE_INLINE_LAMBDA {
            if constexpr (Asked == Role::has) found &= pages[i]->present;
            if constexpr (Asked == Role::without) found &= ~pages[i]->present;
        });
        if (first + page_size > limit) found &= first < limit ? ~bits_from(limit) : 0;
        return found;
    }

private:
    template <class Visit>
    [[YORE_ALWAYS_INLINE]] static void each_term(Visit visit) {
        std::size_t i = 0;
        (visit.template operator()<Roles>(i++), ...);
    }
    /// Calls `visit` with each one's place among all terms, and among `Sources::by_value`.
    template <class Visit>
    [[YORE_ALWAYS_INLINE]] static void each_value_term([[maybe_unused]] Visit visit) {
        if constexpr (value_terms != 0) {
            std::size_t n = 0;
            each_term([&]<Role Asked>(std::size_t i) YORE_INLINE_LAMBDA {
                if (Asked == Role::value) visit(i, n++);
            });
        }
    }
};

}  // namespace yore::detail

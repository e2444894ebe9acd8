#pragma once

#include <yore/world/detail/state.hpp>

#include <span>

namespace yore::detail {

enum class Role : std::uint8_t { has, maybe, without, changed };

/// What a query asks of one variable.
struct Source {
    const Variable* variable;
    Role role;
};

/// Throws `Pruned` if the answer would rest on something that is no longer known.
void check_query(const State& state, std::span<const Source> sources);

/// The first page from `key` on in which every variable that a row must have has a value, or `no_key`.
[[nodiscard]] std::uint32_t first_shared_page(const State& state, std::span<const Source> sources, std::uint32_t key);

/// A place in a join of columns. A join ANDs masks: first those of the branches, then those of the pages.
template <Role... Roles>
struct Cursor {
    static constexpr std::size_t width = sizeof...(Roles);
    using Sources = std::array<Source, width>;

    std::uint64_t rows = 0;  ///< What is left of this page. Zero only at the end.
    std::uint32_t key = 0;
    std::uint64_t pages_left = 0;
    std::uint64_t unfetched = 0;  ///< Those of `pages_left` that the processor has not been told of.
    std::array<const Branch*, width> twigs{};
    std::array<const Page*, width> pages{};
    std::array<std::uint32_t, width> unchanged{};  ///< For `changed`: links up to this are from earlier turns.

    [[nodiscard]] std::uint32_t slot() const { return (key * fan) + lowest(rows); }

    /// The first candidate from `slot` on and below `limit`. Returned by value, so that a cursor can live in registers.
    [[nodiscard, gnu::noinline]] static Cursor seek(const State& state, const Sources& sources, std::uint32_t slot,
                                                    std::uint32_t limit) {
        Cursor at;
        for (auto key = slot / fan; (key = first_shared_page(state, sources, key)) <= limit / fan;
             key = (key | (fan - 1)) + 1) {
            at.key = key;
            at.pages_left = bits_from(key);
            for (std::size_t i = 0; i < width; ++i) {
                const Column* column = state.column(sources[i].variable->slot);
                at.twigs[i] = column != nullptr ? column->cells.pages().twig(key) : nullptr;
                if (sources[i].role == Role::has) at.pages_left &= at.twigs[i]->live;
                if (sources[i].role == Role::changed && column != nullptr)
                    at.unchanged[i] = column->log.records_through(state.turn - 1);
            }
            at.unfetched = at.pages_left;
            for (int lead = 0; lead < 4; ++lead) at.fetch_ahead();
            while (at.turn_page(limit)) {
                if (at.key == slot / fan) at.rows &= bits_from(slot);
                if (at.rows != 0) return at;
            }
        }
        return {};
    }

    /// Moves to the next page under the same branches that has any candidates.
    [[gnu::always_inline]] bool turn_page(std::uint32_t limit) {
        while (pages_left != 0) {
            const auto digit = lowest(pages_left);
            pages_left &= pages_left - 1;
            key = (key & ~(fan - 1)) + digit;
            fetch_ahead();
            rows = key < limit / fan ? ~std::uint64_t{0} : (key == limit / fan ? ~bits_from(limit) : 0);
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                (join<Roles>(twigs[I], pages[I], digit), ...);
            }(std::make_index_sequence<width>{});
            if (rows != 0) return true;
        }
        return false;
    }

    /// Asked of each row as it is reached, since a write in place does not disturb the cursor.
    [[nodiscard]] bool changed_as_asked() const {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return ((Roles != Role::changed || pages[I]->link(lowest(rows)) > unchanged[I]) && ...);
        }(std::make_index_sequence<width>{});
    }

private:
    /// The processor cannot guess where the next pages lie.
    [[gnu::always_inline]] void fetch_ahead() {
        if (unfetched == 0) return;
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            ((Roles == Role::has
                  ? static_cast<const Page*>(twigs[I]->children[lowest(unfetched)])->fetch(width == 1 ? 10 : 5)
                  : void()),
             ...);
        }(std::make_index_sequence<width>{});
        unfetched &= unfetched - 1;
    }

    template <Role Asked>
    [[gnu::always_inline]] void join(const Branch* twig, const Page*& page, std::uint32_t digit) {
        page = Asked == Role::has || twig != nullptr ? static_cast<const Page*>(twig->children[digit]) : nullptr;
        if constexpr (Asked == Role::has) rows &= page->present;
        if constexpr (Asked == Role::without) rows &= page != nullptr ? ~page->present : rows;
        if constexpr (Asked == Role::changed) rows &= page != nullptr ? page->used : 0;
    }
};

}  // namespace yore::detail

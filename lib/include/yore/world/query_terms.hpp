#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/value_term.hpp>

namespace yore {
namespace detail {

template <class T, Role Asked>
struct Term {
    using value_type = T;
    static constexpr Role role = Asked;

    const Variable* variable;

    static constexpr bool lends = Asked == Role::has && !lies_inline<T>;

    static constexpr std::size_t size = layout_of<T>.size;

    /// With fixed places, where the cell of a page's first key would lie. A loop works that out once for each page.
    [[YORE_ALWAYS_INLINE]] static std::uintptr_t origin(const Page& page) {
        return reinterpret_cast<std::uintptr_t>(page.cells()) - (page.first_place * size);
    }
    /// What this term adds to the row at that place of the page.
    [[YORE_ALWAYS_INLINE]] static auto item(const Page* page, std::uintptr_t origin, std::uint32_t place) {
        const auto cell = [&]() YORE_INLINE_LAMBDA -> const void* {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the origin may lie before the page, where no pointer may point
            return has_fixed_place(size) ? reinterpret_cast<std::byte*>(origin + (place * size))
                                         : page->at(place, size);
        };
        if constexpr (Asked == Role::maybe) {
            return std::tuple<std::optional<T>>{read_optional<T>(page->has(place) ? cell() : nullptr)};
        } else if constexpr (Asked == Role::has && !std::is_same_v<T, Tag>) {
            return std::tuple<Read<T>>{read_cell<T>(cell())};
        } else {
            return std::tuple<>{};
        }
    }
    [[YORE_ALWAYS_INLINE]] static void prefetch(const PageGroup& group, std::uint64_t left) {
        if constexpr (Asked == Role::has) group.prefetch_after(left, size);
    }
};

template <class T>
Term<T, Role::has> term_for(const Var<T>& var) {
    return {&var.variable()};
}
template <class T, Role Asked>
Term<T, Asked> term_for(Term<T, Asked> term) {
    return term;
}
inline ValueTerm term_for(ValueTerm term) { return term; }

/// The terms that test values, in their order.
template <class... Terms>
auto value_terms_of(const Terms&... terms) {
    if constexpr ((std::same_as<Terms, ValueTerm> || ...)) {
        const auto pick = []<class One>([[maybe_unused]] const One& term) {
            if constexpr (std::same_as<One, ValueTerm>) {
                return std::tie(term);
            } else {
                return std::tuple<>{};
            }
        };
        return std::apply([](const auto&... kept) { return std::array{kept...}; }, std::tuple_cat(pick(terms)...));
    } else {
        return std::array<ValueTerm, 0>{};
    }
}

}  // namespace detail

/// A `Var`, or one wrapped in `maybe`, `without`, `changed`, `is` or `on`.
template <class T>
concept QueryTerm = requires(const T& term) { detail::term_for(term); };

/// Adds a `std::optional<T>` to the row.
template <class T>
[[nodiscard]] detail::Term<T, detail::Role::maybe> maybe(const Var<T>& var) {
    return {&var.variable()};
}

/// Keeps the entities that lack this variable.
template <class T>
[[nodiscard]] detail::Term<T, detail::Role::without> without(const Var<T>& var) {
    return {&var.variable()};
}

/// Keeps the entities on which this variable was set or erased in the latest turn; in a draft, so far in this one.
template <class T>
[[nodiscard]] detail::Term<T, detail::Role::changed> changed(const Var<T>& var) {
    return {&var.variable()};
}

/// Keeps the entities on which this variable equals `value`. If the schema indexes it, only those are looked at.
template <std::equality_comparable T>
[[nodiscard]] detail::ValueTerm is(const Var<T>& var, std::type_identity_t<T> value) {
    return {var.variable(), Value::of<T>(std::move(value)), detail::keep_equal<T>};
}

/// Keeps the entities whose location is on that level. If the schema indexes it, other levels cost nothing.
[[nodiscard]] inline detail::ValueTerm on(const Var<Location>& var, Id level) { return {var, level}; }

/// The same for the level that `yore::global` has in that variable as the query is made, so that one `Schedule` serves
/// every level. The query throws `MissingVar` if it has none.
[[nodiscard]] inline detail::ValueTerm on(const Var<Location>& var, const Var<Id>& level) { return {var, level}; }

}  // namespace yore

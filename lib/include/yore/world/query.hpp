#pragma once

#include <yore/world/detail/cursor.hpp>

#include <iterator>

namespace yore {
namespace detail {

template <class T, Role Asked>
struct Term {
    using value_type = T;
    static constexpr Role role = Asked;

    const Variable* variable;

    /// What this term adds to a row. In a `Full` page, cell i is at place i.
    template <bool Full>
    [[gnu::always_inline]] static auto item(const Page* page, std::uint32_t bit) {
        constexpr std::size_t size = layout_of<T>.size;
        if constexpr (Asked == Role::maybe) {
            return std::tuple<std::optional<T>>{read_optional<T>(page != nullptr ? page->find(bit, size) : nullptr)};
        } else if constexpr (Asked == Role::has && !std::is_same_v<T, Tag>) {
            return std::tuple<Read<T>>{read_cell<T>(page->values() + (size * (Full ? bit : page->places[bit])))};
        } else {
            return std::tuple<>{};
        }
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

template <class Visit, class Row>
inline constexpr bool takes_row = false;
template <class Visit, class... Items>
inline constexpr bool takes_row<Visit, std::tuple<Items...>> = std::is_invocable_v<Visit&, const Items&...>;

}  // namespace detail

/// A `Var`, or one wrapped in `maybe`, `without` or `changed`.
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

/// A range of `(Id, values...)` in id order. Small values come as copies, and others as references that no write
/// alters. A query on a `World` keeps it alive; one on a `Draft` follows its writes, and ends with the step.
template <class... Terms>
class Query {
    using Cursor = detail::Cursor<Terms::role...>;

    template <bool Full, std::size_t... I>
    [[gnu::always_inline]] static auto row_at(const Cursor& at, std::uint32_t bit,
                                              std::index_sequence<I...> /*terms*/) {
        return std::tuple_cat(std::tuple<Id>{Id{(at.key * detail::fan) + bit}},
                              Terms::template item<Full>(at.pages[I], bit)...);
    }

public:
    using Row = decltype(row_at<false>(std::declval<Cursor>(), 0, std::index_sequence_for<Terms...>{}));

    class Iterator {
    public:
        using value_type = Row;
        using reference = const Row;
        using pointer = void;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;

        Iterator() = default;
        [[gnu::always_inline]] explicit Iterator(const Query& query)
            : query_{&query}, reshapes_{query.reshapes_}, limit_{query.state().next_id} {
            seek(1);
            settle();
        }

        /// Const, so that `auto& [id, hp]` binds, and a write through it, which would be lost, does not compile.
        [[gnu::always_inline]] const Row operator*() const {  // NOLINT(readability-const-return-type)
            if (*reshapes_ != seen_) [[unlikely]]
                return query_->row_again(at_.slot());
            return row_at<false>(at_, detail::lowest(at_.rows), std::index_sequence_for<Terms...>{});
        }
        [[gnu::always_inline]] Iterator& operator++() {
            if (*reshapes_ != seen_) [[unlikely]] {
                seek(at_.slot() + 1);
            } else {
                step();
            }
            settle();
            return *this;
        }
        Iterator operator++(int) {
            auto before = *this;
            ++*this;
            return before;
        }
        [[gnu::always_inline]] friend bool operator==(const Iterator& a, const Iterator& b) {
            return a.at_.rows == b.at_.rows && (b.at_.rows == 0 || a.at_.key == b.at_.key);
        }

    private:
        friend Query;

        [[gnu::always_inline]] void seek(std::uint32_t slot) {
            seen_ = *reshapes_;
            const Cursor found = Cursor::seek(query_->state(), query_->sources_, slot, limit_);
            at_ = found;
        }
        [[gnu::always_inline]] void leave_page() {
            if (!at_.turn_page(limit_)) seek(((at_.key | (detail::fan - 1)) + 1) * detail::fan);
        }
        [[gnu::always_inline]] void step() {
            at_.rows &= at_.rows - 1;
            if (at_.rows == 0) [[unlikely]]
                leave_page();
        }
        [[gnu::always_inline]] void settle() {
            while (asks_changed && at_.rows != 0 && !at_.changed_as_asked()) step();
            seen_ = *reshapes_;  // It is so already, and saying it spares a loop the check in `operator*`.
        }

        Cursor at_;
        const Query* query_ = nullptr;
        const std::uint64_t* reshapes_ = nullptr;
        std::uint64_t seen_ = 0;
        std::uint32_t limit_ = 0;
    };

    /// @cond
    /// `reshapes` is null for a world. For a draft, it counts the writes that may have moved a page.
    Query(const detail::Ref<detail::State>& state, const std::uint64_t* reshapes, Terms... terms)
        : held_{reshapes == nullptr ? state : detail::Ref<detail::State>{}},
          live_{reshapes != nullptr ? &state : nullptr},
          reshapes_{reshapes != nullptr ? reshapes : &still},
          sources_{detail::Source{terms.variable, Terms::role}...} {
        detail::check_query(*state, sources_);
    }
    /// @endcond

    [[nodiscard, gnu::always_inline]] Iterator begin() const { return Iterator{*this}; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return begin() == end(); }
    /// How many rows there are. O(rows).
    [[nodiscard]] std::size_t count() const { return std::distance(begin(), end()); }

    /// Calls `visit(id, values...)` for each row. On a `World` this is quicker than a loop.
    template <class Visit>
    [[gnu::always_inline]] void each(Visit visit) const {
        static_assert(detail::takes_row<Visit, Row>,
                      "each's function takes (yore::Id, one value for each variable that is no Tag), all read-only");
        if (asks_changed || live_ != nullptr) {
            for (const Row& row : *this) std::apply(visit, row);
            return;
        }
        constexpr std::index_sequence_for<Terms...> terms;
        for (auto page = begin(); page != end(); page.leave_page()) {
            if (page.at_.rows == ~std::uint64_t{0}) {
                for (std::uint32_t bit = 0; bit < detail::fan; ++bit)
                    std::apply(visit, row_at<true>(page.at_, bit, terms));
            } else {
                for (auto rows = page.at_.rows; rows != 0; rows &= rows - 1)
                    std::apply(visit, row_at<false>(page.at_, detail::lowest(rows), terms));
            }
        }
    }

private:
    static constexpr bool asks_changed = ((Terms::role == detail::Role::changed) || ...);
    static constexpr std::uint64_t still = 0;

    /// For an iterator that is read after a write, which may have freed its pages.
    [[nodiscard, gnu::cold, gnu::noinline]] Row row_again(std::uint32_t slot) const {
        const Cursor at = Cursor::seek(state(), sources_, slot, slot + 1);
        if (at.rows == 0)
            throw Error{"this iterator's entity no longer matches the query; copy the row before writing"};
        return row_at<false>(at, detail::lowest(at.rows), std::index_sequence_for<Terms...>{});
    }

    [[nodiscard]] const detail::State& state() const { return live_ != nullptr ? **live_ : *held_; }

    detail::Ref<detail::State> held_;
    const detail::Ref<detail::State>* live_;
    const std::uint64_t* reshapes_;
    typename Cursor::Sources sources_;
};

}  // namespace yore

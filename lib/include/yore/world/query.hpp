#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/cursor.hpp>
#include <yore/world/detail/step_link.hpp>

#include <iterator>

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
            return has_fixed_place(size) ? reinterpret_cast<std::byte*>(origin + (place * size)) : page->at(place, size);
        };
        if constexpr (Asked == Role::maybe) {
            return std::tuple<std::optional<T>>{read_optional<T>(page->has(place) ? cell() : nullptr)};
        } else if constexpr (Asked == Role::has && !std::is_same_v<T, Tag>) {
            return std::tuple<Read<T>>{read_cell<T>(cell())};
        } else {
            return std::tuple<>{};
        }
    }
    [[YORE_ALWAYS_INLINE]] static void prefetch(const PageGroup& group, std::uint32_t digit) {
        if constexpr (Asked == Role::has) group.pages[digit]->prefetch(1 + std::min<int>(size, 8));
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

template <class Visit, class Row>
inline constexpr bool takes_row = false;
template <class Visit, class... Items>
inline constexpr bool takes_row<Visit, std::tuple<Items...>> = std::is_invocable_v<Visit&, const Items&...>;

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

/// A range of `(Id, values...)` in id order. Small values come as copies, and others as references that no write
/// alters. A query on a `World` keeps it alive. One on a `Draft` follows its writes, and throws once the step has
/// ended.
template <class... Terms>
class Query {
    using Cursor = detail::Cursor<Terms::role...>;

    static constexpr std::index_sequence_for<Terms...> each_term{};

    /// A cursor, and what the terms' types add to it.
    struct Place : Cursor {
        std::array<std::uintptr_t, sizeof...(Terms)> origins{};

        /// After the cursor has come to a page.
        template <std::size_t... I>
        [[YORE_ALWAYS_INLINE]] void enter_page(std::index_sequence<I...> /*terms*/) {
            ((origins[I] = Terms::origin(*this->pages[I])), ...);
        }
        /// The processor cannot guess where the next pages lie.
        template <std::size_t... I>
        [[YORE_ALWAYS_INLINE]] void prefetch(std::index_sequence<I...> /*terms*/) const {
            if (const auto later = this->pages_left & (this->pages_left - 1); later != 0)
                (Terms::prefetch(this->groups[I], detail::lowest(later)), ...);
        }
        template <std::size_t... I>
        [[nodiscard, YORE_ALWAYS_INLINE]] auto row(std::uint32_t place, std::index_sequence<I...> /*terms*/) const {
            return std::tuple_cat(std::tuple<Id>{Id{this->first + place}},
                                  Terms::item(this->pages[I], origins[I], place)...);
        }
        [[nodiscard, YORE_ALWAYS_INLINE]] auto first_row() const { return row(detail::lowest(this->rows), each_term); }

        [[nodiscard, YORE_ALWAYS_INLINE]] static Place seek(const Query& query, std::uint32_t entity,
                                                            std::uint32_t limit) {
            Place found{Cursor::seek(query.state(), query.sources_, entity, limit)};
            if (found.rows != 0) found.enter_page(each_term);
            return found;
        }
    };

public:
    using Row = decltype(std::declval<Place>().first_row());

    class Iterator {
    public:
        using value_type = Row;
        using reference = const Row;
        using pointer = void;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;

        Iterator() = default;
        [[YORE_ALWAYS_INLINE]] explicit Iterator(const Query& query)
            : query_{&query}, reshapes_{query.step_ ? &query.step_->reshapes : &still}, limit_{query.state().next_id} {
            seek(1);
        }

        /// Const, so that `auto& [id, hp]` binds, and a write through it, which would be lost, does not compile.
        [[YORE_ALWAYS_INLINE]] const Row operator*() const {  // NOLINT(readability-const-return-type)
            if constexpr ((Terms::lends || ...)) {
                if (query_->step_) const_cast<detail::StepLink&>(*query_->step_).lent = true;
            }
            if (*reshapes_ != seen_ || written_from(at_.entity())) [[unlikely]]
                return query_->row_again(at_.entity());
            return at_.first_row();
        }
        [[YORE_ALWAYS_INLINE]] Iterator& operator++() {
            // Any write to a draft may have changed who counts as changed.
            if (*reshapes_ != seen_ || (Cursor::asks_changed && query_->step_) || written_from(at_.entity() + 1))
                [[unlikely]] {
                if (Cursor::asks_changed || Cursor::value_terms != 0 || detail::StepLink::moved(seen_, *reshapes_)) {
                    seek(at_.entity() + 1);
                    return *this;
                }
                // The same pages, with other rows. This one stays, for the next line to take.
                const auto row = at_.rows & (0 - at_.rows);
                at_.rows = row | (at_.rows_of_page(limit_) & (0 - row));
            }
            if constexpr (Cursor::value_terms != 0) {
                for (auto& watch : watches_) watch.log_end = watch.column->log.records.end();
            }
            at_.rows &= at_.rows - 1;
            if (at_.rows == 0) [[unlikely]]
                leave_page();
            seen_ = *reshapes_;  // It is so already, and saying it spares a loop the check in `operator*`.
            return *this;
        }
        Iterator operator++(int) {
            auto before = *this;
            ++*this;
            return before;
        }
        [[YORE_ALWAYS_INLINE]] friend bool operator==(const Iterator& a, const Iterator& b) {
            return a.at_.rows == b.at_.rows && (b.at_.rows == 0 || a.at_.first == b.at_.first);
        }

    private:
        friend Query;

        [[YORE_ALWAYS_INLINE]] void seek(std::uint32_t entity) {
            at_ = Place::seek(*query_, entity, limit_);
            seen_ = *reshapes_;
            if constexpr (Cursor::value_terms != 0) {
                for (std::size_t n = 0; n < watches_.size() && at_.rows != 0; ++n) {
                    const detail::Column* column = query_->state().column(*query_->sources_.by_value[n].variable);
                    watches_[n] = {column, column->log.records.end()};
                }
            }
        }
        /// Whether a value that was tested for the rows from that entity on has been written since.
        [[nodiscard, YORE_ALWAYS_INLINE]] bool written_from([[maybe_unused]] std::uint32_t entity) const {
            bool written = false;
            if constexpr (Cursor::value_terms != 0) {
                for (const auto& watch : watches_) written = written || watch.written(entity, limit_);
            }
            return written;
        }
        [[YORE_ALWAYS_INLINE]] void leave_page() {
            if constexpr (Cursor::asks_changed) {
                seek(at_.first + detail::page_size);
            } else {
                while (at_.turn_page(limit_)) {
                    if (at_.is_large) at_.prefetch(each_term);
                    if (keep_passing_rows()) return at_.enter_page(each_term);
                }
                const auto next_group = (at_.first | (detail::PageGroup::keys - 1)) + 1;
                at_.rows = 0;
                if (next_group < limit_) seek(next_group);
            }
        }
        /// Drops the rows of a new page that fail `is` or `on`. False if none is left.
        [[YORE_ALWAYS_INLINE]] bool keep_passing_rows() {
            if constexpr (Cursor::value_terms != 0) {
                for (std::size_t n = 0; n < watches_.size(); ++n) {
                    const detail::ValueTerm& term = query_->sources_.by_value[n];
                    const detail::Column& column = *watches_[n].column;
                    at_.rows = term.passing(column, term.candidates(column), at_.first, at_.rows);
                }
            }
            return Cursor::value_terms == 0 || at_.rows != 0;
        }

        Place at_;
        const Query* query_ = nullptr;
        const std::uint64_t* reshapes_ = nullptr;
        std::uint64_t seen_ = 0;
        std::uint32_t limit_ = 0;
        std::array<detail::WriteWatch, Cursor::value_terms> watches_{};
    };

    /// @cond
    /// `step` is null for a world.
    Query(const detail::Ref<detail::State>& state, detail::StepLink* step, const Terms&... terms)
        : held_{step == nullptr ? state : detail::Ref<detail::State>{}},
          step_{detail::Ref<detail::StepLink>::share(step)},
          sources_{{detail::Source{terms.variable, Terms::role}...}, detail::value_terms_of(terms...)} {
        const auto usual = [&](const detail::Variable* variable) {
            const detail::Column* column = state->columns.likely(variable->column_key);
            return column != nullptr && column->variable == variable && !column->has_gaps();
        };
        if (Cursor::asks_changed || !(usual(terms.variable) && ...)) detail::check_query(*state, sources_.all);
        if constexpr (Cursor::value_terms != 0) {
            for (auto& term : sources_.by_value) term.prepare(*state, sources_.all);
        }
        if (step != nullptr) step->queried |= (detail::bit_for(terms.variable->column_key) | ...);
    }
    /// @endcond

    [[nodiscard, YORE_ALWAYS_INLINE]] Iterator begin() const { return Iterator{*this}; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return begin() == end(); }
    /// How many rows there are. O(pages of 64 entities).
    [[nodiscard]] std::size_t count() const {
        std::size_t rows = 0;
        for (auto page = begin(); page != end(); page.leave_page()) rows += detail::count_bits(page.at_.rows);
        return rows;
    }

    /// Calls `visit(id, values...)` for each row. On a `World` this is quicker than a loop.
    template <class Visit>
    [[YORE_ALWAYS_INLINE]] void each(Visit visit) const {
        static_assert(detail::takes_row<Visit, Row>,
                      "each's function takes (yore::Id, one value for each variable that is no Tag), all read-only");
        if (step_) {
            for (const Row& row : *this) std::apply(visit, row);
            return;
        }
        for (auto page = begin(); page != end(); page.leave_page()) {
            Place at = page.at_;
            const auto low = detail::lowest(at.rows);
            if (const auto run = at.rows >> low; (run & (run + 1)) == 0) {
                // With no gaps it is a plain loop over arrays, which a compiler can vectorise.
                const auto end = low + static_cast<std::uint32_t>(detail::count_bits(run));
                for (auto place = low; place < end; ++place) std::apply(visit, at.row(place, each_term));
            } else {
                for (; at.rows != 0; at.rows &= at.rows - 1) std::apply(visit, at.first_row());
            }
        }
    }

private:
    static constexpr std::uint64_t still = 0;

    /// For an iterator that is read after a write, which may have moved its cells.
    [[nodiscard, YORE_COLD, YORE_NOINLINE]] Row row_again(std::uint32_t entity) const {
        const Place at = Place::seek(*this, entity, entity + 1);
        if (at.rows == 0)
            throw Error{"this iterator's entity no longer matches the query; copy the row before writing"};
        return at.first_row();
    }

    [[nodiscard]] const detail::State& state() const { return step_ ? step_->current() : *held_; }

    detail::Ref<detail::State> held_;
    detail::Ref<detail::StepLink> step_;
    typename Cursor::Sources sources_;
};

}  // namespace yore

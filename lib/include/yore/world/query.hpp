#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/row_cursor.hpp>
#include <yore/world/detail/step_link.hpp>
#include <yore/world/query_terms.hpp>

#include <iterator>

namespace yore {
namespace detail {

template <class Visit, class Row>
inline constexpr bool takes_row = false;
template <class Visit, class... Items>
inline constexpr bool takes_row<Visit, std::tuple<Items...>> = std::is_invocable_v<Visit&, const Items&...>;

}  // namespace detail

/// A range of `(Id, values...)` in id order. Small values come as copies, and others as references that no write
/// alters. A query on a `World` keeps it alive. One on a `Draft` follows its writes, and throws once the step has
/// ended.
template <class... Terms>
class Query {
    using Cursor = detail::RowCursor<Terms...>;

public:
    using Row = decltype(std::declval<Cursor>().first_row());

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
                return query_->seek_again(at_.entity()).first_row();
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
            at_ = Cursor::seek(query_->state(), query_->sources_, entity, limit_);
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
                    at_.prefetch();
                    if (!keep_passing_rows()) continue;
                    if (reads_places && at_.is_large && query_->step_)
                        detail::prefetch_surroundings(*query_->step_->open, query_->sources_.all, at_.first, at_.rows);
                    return at_.enter_page();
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

        Cursor at_;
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
            Cursor at = page.at_;
            const auto low = detail::lowest(at.rows);
            if (const auto run = at.rows >> low; (run & (run + 1)) == 0) {
                // With no gaps it is a plain loop over arrays, which a compiler can vectorise.
                const auto end = low + static_cast<std::uint32_t>(detail::count_bits(run));
                for (auto place = low; place < end; ++place) std::apply(visit, at.row(place));
            } else {
                for (; at.rows != 0; at.rows &= at.rows - 1) std::apply(visit, at.first_row());
            }
        }
    }

private:
    static constexpr std::uint64_t still = 0;
    static constexpr bool reads_places = (std::same_as<Terms, detail::Term<Int2, detail::Role::has>> || ...);

    /// For an iterator that is read after a write, which may have moved its cells.
    [[nodiscard, YORE_COLD, YORE_NOINLINE]] Cursor seek_again(std::uint32_t entity) const {
        const Cursor at = Cursor::seek(state(), sources_, entity, entity + 1);
        if (at.rows == 0)
            throw Error{"this iterator's entity no longer matches the query; copy the row before writing"};
        return at;
    }

    [[nodiscard, YORE_ALWAYS_INLINE]] const detail::State& state() const { return step_ ? step_->current() : *held_; }

    detail::Ref<detail::State> held_;
    detail::Ref<detail::StepLink> step_;
    typename Cursor::Sources sources_;
};

}  // namespace yore

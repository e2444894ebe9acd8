// A draft's life, its causes, and the columns that it opens under them.

#include "world/access.hpp"
#include "world/pinned_values.hpp"

#include <yore/types/detail/compiler.hpp>

#include <fmt/format.h>

namespace yore {

using detail::Column;
using detail::Variable;

Draft::Draft(detail::Ref<detail::State> state, detail::Ref<detail::StepLink> link, std::uint32_t order) noexcept
    : View{std::move(state), link.sole()}, link_{std::move(link)}, order_{order} {
    step_->draft = this;
    step_->state = &state_;
    step_->open = &open_;
}

Draft::~Draft() { step_->end(); }

Draft::PinnedValues& Draft::pinned() const {
    if (!pinned_) pinned_ = std::make_unique<PinnedValues>();
    return *pinned_;
}

const void* View::pin(Id id, const Variable& variable) const {
    const void* cell = state().cell(id, variable);
    std::string bytes{static_cast<const char*>(cell), variable.type->layout.size};
    auto& copies = step_->draft->pinned().copies;
    return copies.try_emplace({&variable, id, std::move(bytes)}, *variable.type, cell).first->second.cell();
}

void Draft::refuse_dead(Id id) const {
    if (id == Id{}) throw NoSuchEntity{"this id is Id{}, which names nobody; set it from spawn()"};
    throw NoSuchEntity{fmt::format("entity {} {}; ask alive() first", id.number(),
                                   id.number() < state_->next_id ? "was destroyed" : "has not been spawned")};
}

detail::State& Draft::own_state() {
    if (!state_) detail::refuse_busy();
    return state_.own();
}

Column& Draft::own_column(const Variable& variable) {
    detail::State& state = own_state();
    const Column* before = state.columns.find(variable.column_key);
    if (const Column* bound = before != nullptr ? before->binding.load(std::memory_order_relaxed) : nullptr)
        [[unlikely]] {
        pinned().bindings.push_back(detail::Ref<Column>::share(before->variable == &variable ? bound : before));
        before = nullptr;
    }
    Column& column = state.own(variable);
    if (&column != before) step_->note_new_pages(variable.column_key);
    return column;
}

[[YORE_ALWAYS_INLINE]] inline detail::Moment Draft::next_moment() {
    order_ += std::exchange(cause_is_new_, false) ? 1 : 0;
    return {static_cast<std::uint32_t>(state_->turn), order_};
}

[[YORE_ALWAYS_INLINE]] inline Column& Draft::opened(Column& column, const Variable& variable) {
    column.hashed.age();
    open_.add(column, variable);
    return column;
}

Column& Draft::stamp(const Variable& variable) {
    detail::State* state = state_.sole();
    Column* column = state != nullptr ? state->columns.exclusive(variable) : nullptr;
    if (column == nullptr || !column->log.try_stamp(next_moment(), cause_)) [[unlikely]]
        return stamp_slowly(variable);
    state->has_per_turn |= variable.per_turn;
    return opened(*column, variable);
}

[[YORE_NOINLINE]] Column& Draft::stamp_slowly(const Variable& variable) {
    Column& column = own_column(variable);
    column.log.stamp_in_order({next_moment(), 0, cause_.by(), cause_.shared()});
    return opened(column, variable);
}

Column& Draft::stamp_for(Id id, const Variable& variable) {
    require_alive(id);
    return stamp(variable);
}

void Draft::set_cause(const detail::Cause& cause) noexcept {
    cause_ = cause;
    cause_is_new_ = true;
    open_.clear();
}

void Draft::set_cause(const std::string* permanent, Id by) {
    if (!state_) detail::refuse_busy();
    if (!cause_.assign(permanent, by)) return;
    cause_is_new_ = true;
    open_.clear();
}

void Draft::set_cause(std::string_view text, std::uint64_t hash, Id by) {
    if (!state_) detail::refuse_busy();
    if (!cause_.assign(text, hash, by)) return;
    cause_is_new_ = true;
    open_.clear();
}

}  // namespace yore

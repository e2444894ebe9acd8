#include "storage/packed/packed.hpp"
#include "world/access.hpp"
#include "world/links/carried.hpp"
#include "world/links/links.hpp"
#include "world/pinned_values.hpp"

#include <yore/types/detail/compiler.hpp>

#include <fmt/format.h>

namespace yore {

using detail::Column;
using detail::Layout;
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

void Draft::pack(Column& column, detail::Record& record, const void* fresh) {
    detail::pack(column, record, [&](const detail::PackedOriginal& packed) {
        PinnedValues& pins = pinned();
        if (std::exchange(step_->lent, false)) pins.unseen = {};
        if (pins.unseen.erase(packed.original.address()) == 0 && packed.packed) pins.originals.push_back(packed);
        if (fresh != nullptr) pins.unseen.insert(detail::value_in(column.layout(), fresh));
    });
}

detail::Page& Draft::make_room(Column& column, std::uint32_t entity) {
    column.log.reserve();
    const detail::Page* before = &column.cells.page(entity);
    detail::Page& page = column.cells.own_page(entity);
    if (&page != before) step_->note_new_pages(column.variable->column_key);
    return page;
}

template <Draft::Write Kind>
[[YORE_ALWAYS_INLINE]] inline void Draft::write_as(Column& column, std::uint32_t entity, const void* cell) {
    detail::Page* page = &column.cells.page_if_exclusive(entity);
    with_layout(column.layout(), [&](Layout layout) YORE_INLINE_LAMBDA {
        if (!page->unique() || !column.log.records.has_room() ||
            (Kind != Write::erasure && !page->has_room(entity, layout.size))) [[unlikely]]
            page = &make_room(column, entity);
        const bool had = Kind == Write::erasure || (Kind == Write::value && page->has(entity));
        // No query that is under way reaches an entity that is being spawned.
        if (Kind == Write::value && !had) step_->note_new_rows(column.variable->column_key);
        if (Kind == Write::erasure && column.cells.is_thin(*page, layout.size, 1)) [[unlikely]]
            note_thinned(column, entity);
        detail::Record& record = column.write_in(layout, *page, entity, had, cell);
        if (layout.boxed && had && detail::may_pack(column, record)) pack(column, record, cell);
    });
}

[[YORE_NOINLINE]] void Draft::note_thinned(const Column& column, std::uint32_t entity) {
    thinned_.push_back({column.variable->column_key, entity});
}

void Draft::write_to(Column& column, std::uint32_t entity, const void* cell) {
    if (cell != nullptr) return write_as<Write::value>(column, entity, cell);
    if (column.cells.page(entity).has(entity)) return erase_held(entity, *column.variable);
    column.log.append(column.layout(), detail::Record::of(entity, false, true), {});
}

void Draft::erase_held(std::uint32_t entity, const Variable& variable) {
    Column& column = open(variable);
    step_->note_new_rows(variable.column_key);
    write_as<Write::erasure>(column, entity, nullptr);
}

void Draft::write(Id id, const Variable& variable, const void* cell) {
    require_alive(id);
    Column& column = open(variable);
    cell != nullptr ? write_as<Write::value>(column, id.number(), cell) : write_to(column, id.number(), cell);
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

Id Draft::spawn() {
    const auto number = state().next_id;
    if (number == detail::key_limit - 1)
        throw Error{fmt::format("one line of history cannot spawn more than {} entities", number - 1)};
    Column& lives = open(*state_->entities().variable);
    detail::State& own = state_.own();
    own.lineage.claim(number, lives);
    write_as<Write::spawned_value>(lives, number, &lives);  // A tag has no bytes, so any address serves.
    ++own.next_id;
    return Id{number};
}

Id Draft::spawn(const Ent& ent) {
    if (ent.world_) return spawn_from_world(ent);
    const Id id = spawn();
    if (!ent.overlay_) return id;
    const Variable* const carried = &detail::carried_variable().variable();
    bool carries = false;
    for (const auto& [variable, newest] : ent.overlay_->entries) {
        if (variable == carried) [[unlikely]] {
            carries = true;
        } else if (newest->older || !newest->value) [[unlikely]] {
            write_pending(id, *variable, *newest);
        } else {
            write_as<Write::spawned_value>(open(*variable), id.number(), newest->value.cell());
        }
    }
    if (state_->schema && !state_->schema->needs().empty()) detail::give_defaults(*this, id, true);
    if (carries) detail::spawn_carried(*this, id, ent);
    return id;
}

void Draft::destroy(Id id) {
    require_alive(id);
    if (id == global)
        throw NoSuchEntity{"yore::global is no entity and cannot be destroyed; erase its variables instead"};
    detail::links_in(*state_).empty() ? destroy_alone(id) : detail::destroy_with_links(*this, id);
}

void Draft::destroy_alone(Id id) {
    ++step_->reshapes;
    own_state();  // Now, or the first write would replace the table that is being walked.
    const auto entity = id.number();
    if (state_->is_large()) {
        // Its values lie far apart, so the processor is asked for all of them at once.
        state_->columns.each([&](const Column& column) YORE_INLINE_LAMBDA {
            const detail::Page& page = column.cells.page(entity);
            page.prefetch(1);
            page.prefetch_cell(entity, column.layout().size);
        });
    }
    state_->columns.each([&](const Column& column) YORE_INLINE_LAMBDA {
        if (!column.cells.page(entity).has(entity)) return;
        const Variable& variable = *column.variable;
        if (variable.column_key < detail::first_user_key) return;
        if (column.is_bound()) [[unlikely]]
            return write_to(open(detail::State::usual_variable(column)), entity, nullptr);
        write_as<Write::erasure>(open(variable), entity, nullptr);
    });
    write_as<Write::erasure>(open(*state_->entities().variable), entity, nullptr);
}

}  // namespace yore

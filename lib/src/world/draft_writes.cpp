// The writes of a draft that are not inline: new values, erasures, spawns and deaths.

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

void Draft::pack(Column& column, detail::Record& record, const void* fresh) {
    detail::pack(column, record, [&](const detail::PackedOriginal& packed) {
        PinnedValues& pins = pinned();
        if (std::exchange(step_->lent, false)) pins.unseen = {};
        if (pins.unseen.erase(packed.original.address()) == 0 && packed.packed) pins.originals.push_back(packed);
        if (fresh != nullptr) pins.unseen.insert(detail::value_in(column.layout(), fresh));
    });
}

detail::Page& Draft::make_room(Column& column, std::uint32_t entity, detail::Page& found) {
    column.log.reserve();
    detail::Page& page = column.cells.own_page(entity, found);
    if (&page != &found) step_->note_new_pages(column.variable->column_key);
    return page;
}

template <Draft::Write Kind>
[[YORE_ALWAYS_INLINE]] inline void Draft::write_as(Column& column, std::uint32_t entity, const void* cell) {
    detail::Page* page = &column.cells.page_if_exclusive(entity);
    with_layout(column.layout(), [&](Layout layout) YORE_INLINE_LAMBDA {
        if (!page->unique() || !column.log.records.has_room() ||
            (Kind != Write::erasure && !page->has_room(entity, layout.size))) [[unlikely]]
            page = &make_room(column, entity, *page);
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
    static const Variable* const carried = &detail::carried_variable().variable();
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
            page.prefetch(0);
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

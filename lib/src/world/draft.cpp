#include "world/access.hpp"

#include <fmt/format.h>
#include <boost/container/small_vector.hpp>

namespace yore {

using detail::Column;
using detail::Layout;
using detail::Variable;

namespace {

[[gnu::always_inline]] inline void erase_from(Column& column, Id id) {
    with_layout(column.cells.layout(), [&](Layout layout) __attribute__((always_inline)) {
        column.write(layout, column.cells.sole(id.number()), id.number(), nullptr);
    });
}

}  // namespace

/// Copies of the small values that `find` has pointed at, which a later write would otherwise alter or move.
struct Draft::Loans {
    std::map<std::array<std::uint32_t, 3>, Value> by_change;
};

Draft::Draft(detail::Ref<detail::State> state) noexcept : View{std::move(state), &writing_} {}

Draft::~Draft() = default;

const void* View::lend(Id id, const Variable& variable) const {
    auto& loans = static_cast<const Draft&>(*this).loans_;
    if (!loans) loans = std::make_unique<Draft::Loans>();
    const auto& cells = state().column(variable.slot)->cells;
    return loans->by_change
        .try_emplace({variable.slot, id.number(), cells.link(id.number())}, *variable.type, cells.find(id.number()))
        .first->second.cell();
}

void Draft::refuse_dead(Id id) const {
    if (id == Id{}) throw NoSuchEntity{"this id is Id{}, which names nobody; set it from spawn()"};
    throw NoSuchEntity{fmt::format("entity {} {}; ask alive() first", id.number(),
                                   id.number() < state_->next_id ? "was destroyed" : "has not been spawned")};
}

detail::State& Draft::own_state() {
    if (!state_) detail::refuse_busy();
    writing_.lift();
    return state_.own();
}

Column& Draft::stamp(const Variable& variable) {
    detail::State& own = own_state();
    Column& column = own.own(variable);
    if (column.token != own.token) {
        column.log.stamp(own.turn, cause_.shared());
        column.hashed.take(column.hashed);
        column.token = own.token;
    }
    return column;
}

void Draft::write(Id id, const Variable& variable, const void* cell) {
    const bool held = writing_.holds(variable.slot, id.number());
    Column* column = held ? writing_.column : ready(variable.slot);
    detail::Page* page = held ? writing_.page : (column != nullptr ? column->cells.sole(id.number()) : nullptr);
    // Replacing a value in place moves nothing that a query holds, and shows that the entity is alive.
    if (page == nullptr || cell == nullptr || (page->present & detail::bit_for(id.number())) == 0) {
        require_alive(id);
        writing_.disturb(variable.slot);
        if (column == nullptr) page = (column = &stamp(variable))->cells.sole(id.number());
    }
    with_layout(column->cells.layout(),
                [&](Layout layout) __attribute__((always_inline)) { column->write(layout, page, id.number(), cell); });
}

void Draft::remove(Id id, const Variable& variable) { erase_from(open(variable), id); }

void Draft::because(std::string_view cause) {
    if (cause == detail::text_of(cause_.shared())) return;
    const detail::Cause fresh{cause};
    ++own_state().token;
    cause_ = fresh;
}

Id Draft::spawn() {
    const auto number = state().next_id;
    if (number == detail::slot_limit - 1)
        throw Error{fmt::format("one line of history cannot spawn more than {} entities", number - 1)};
    Column& lives = open(*state_->entities().variable);
    // A tag has no bytes, so any address serves.
    lives.write(detail::layout_of<Tag>, lives.cells.sole(number), number, &lives);
    ++state_.own().next_id;
    return Id{number};
}

Id Draft::spawn(const Ent& ent) {
    const Id id = spawn();
    if (!ent.world_ && !ent.overlay_) return id;
    ent.each_change([&](const Variable& variable, const void* cell) { open(variable).write(id.number(), cell); });
    if (state_->schema) detail::give_defaults(*this, id);
    return id;
}

void Draft::destroy(Id id) {
    require_alive(id);
    if (id == global)
        throw NoSuchEntity{"yore::global is no entity and cannot be destroyed; erase its variables instead"};
    destroyed_ = true;
    // Its values lie far apart, so all are asked for before any is needed.
    boost::container::small_vector<const Variable*, 32> held;
    for (const auto& column : std::span{state_->columns}.subspan(detail::first_user_slot)) {
        if (column && column->cells.fetch_cell(id.number())) held.push_back(column->variable);
    }
    for (const Variable* variable : held) {
        Column& own = open(*variable);
        erase_from(own, id);
        // Only the dead give up their room: what is erased from the living tends to come back.
        own.thinned = true;
    }
    erase_from(open(*state_->entities().variable), id);
}

void Draft::put(Ent ent) {
    if (!ent.world_)
        throw NoSuchEntity{"put() takes a snapshot such as next[id], and this Ent is in no world; use spawn()"};
    require_alive(ent.id_);
    ent.world_ = {};  // Or it would share every page that is about to be written.
    ent.each_change([&](const Variable& variable, const void* cell) {
        if (cell != nullptr || state_->cell(ent.id_, variable) != nullptr) write(ent.id_, variable, cell);
    });
}

}  // namespace yore

// Writing an Ent into a draft, without taking one world's ids for another's.

#include "world/access.hpp"
#include "world/ids_in_value.hpp"
#include "world/links/carried.hpp"

#include <fmt/format.h>
#include <boost/container/small_vector.hpp>

namespace yore {

using detail::HistoryCursor;
using detail::State;
using detail::Variable;

namespace {

/// Whether an id from one world names the same entity in another, alive or dead.
bool names_the_same(Id id, const State& from, const State& in) {
    if (id == Id{} || id == global) return true;
    if (id.number() >= from.next_id) return from.lineage.related_to(in.lineage);
    return id.number() < in.next_id && from.lineage.agrees_on(id.number(), in.lineage);
}

std::optional<Id> stranger_in(const Value& value, const State& from, const State& in) {
    std::optional<Id> found;
    if (value && !from.lineage.agrees_up_to(from.next_id, in.lineage, in.next_id)) {
        detail::each_id(*value.type(), value.address(), [&](Id id) {
            if (!found && !names_the_same(id, from, in)) found = id;
        });
    }
    return found;
}

}  // namespace

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): variables never die
const Variable& detail::variable_in(const State& target, const Variable& variable) {
    if (!variable.type->dynamic) return variable;
    if (const auto* column = target.columns.find(variable.column_key)) return State::usual_variable(*column);
    if (!target.schema) return variable;
    const auto declared = target.schema->named(variable.name);
    const auto same = std::ranges::find(declared, variable.column_key, &Variable::column_key);
    return same != declared.end() ? **same : variable;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

void Draft::write_pending(Id id, const Variable& variable, const detail::Pending& newest) {
    boost::container::small_vector<const void*, 4> cells;
    for (const auto* pending = &newest; pending != nullptr; pending = pending->older.get())
        cells.push_back(pending->value.cell());
    std::ranges::reverse(cells);
    for (const void* cell : cells) {
        if (cell != nullptr || state_->cell(id, variable) != nullptr) write_to(open(variable), id.number(), cell);
    }
}

Id Draft::spawn_from_world(const Ent& ent) {
    const State& from = *ent.world_;
    std::vector<std::pair<const Variable*, Value>> writes;
    for (const Variable* held : ent.variables(true)) {
        if (held == &detail::carried_variable().variable()) continue;
        const Variable& variable = variable_in(state(), *held);
        const auto changes = ent.all_changes(variable);
        const detail::Column* column = from.column(variable);
        const bool pruned = from.horizon > 0 || (column != nullptr && column->known_from > 0);
        for (const HistoryCursor& change : changes) {
            const bool present = &change == &changes.back();
            // What it was given by its own spawn goes no further, or clones of clones would outlive any Keep.
            if (pruned && !present && !(&change)[1].pending() && (&change)[1].turn() == changes[0].turn()) continue;
            const auto stranger = change.pending() ? std::nullopt : stranger_in(change.value(), from, state());
            if (stranger && present) {
                throw NoSuchEntity{fmt::format(
                    "this Ent comes from another world, and its {} holds entity {} of that world, which names somebody "
                    "else here; spawn what it holds first and extend() it with the new id, or drop it with without()",
                    variable.label(), stranger->number())};
            }
            const bool has_value = !writes.empty() && writes.back().first == &variable && writes.back().second;
            if (!stranger && (change.value() || has_value)) writes.emplace_back(&variable, change.value());
        }
    }
    const Id id = spawn();
    for (const auto& [variable, value] : writes) write_to(open(*variable), id.number(), value.cell());
    if (state_->schema) detail::give_defaults(*this, id, true);
    detail::spawn_carried(*this, id, ent);
    return id;
}

void Draft::put(Ent ent) {
    if (ent.id() == Id{})
        throw NoSuchEntity{"put() takes a snapshot such as next[id], and this Ent is in no world; use spawn()"};
    require_alive(ent.id_);
    if (!names_the_same(ent.id_, *ent.world_, *state_)) {
        throw NoSuchEntity{fmt::format(
            "put() was given entity {} of another world, or of a spawn that was undone, and that id names somebody "
            "else here; take the snapshot from this draft, as next[id], or spawn() it",
            ent.id_.number())};
    }
    ent.world_ = {};  // Or it would share every page that is about to be written.
    if (!ent.overlay_) return;
    for (const auto& [variable, newest] : ent.overlay_->entries) write_pending(ent.id_, *variable, *newest);
}

}  // namespace yore

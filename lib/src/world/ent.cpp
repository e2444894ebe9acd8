#include "types/reflection/registry.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace yore {

using detail::HistoryCursor;
using detail::Pending;
using detail::Ref;
using detail::Variable;

void detail::dispose(Overlay* overlay) noexcept { delete overlay; }

Ref<Pending> Ent::newest(const Variable& variable) const {
    const auto* found = entry(variable);
    return found != nullptr ? found->newest : Ref<Pending>{};
}

Ref<detail::Column> Ent::column(const Variable& variable) const {
    const detail::Column* found = world_ ? world_->column(variable) : nullptr;
    if (world_ && found == nullptr) world_->check_absence(id_, variable);
    return Ref<detail::Column>::share(found);
}

const void* Ent::cell(const Variable& variable) const {
    if (const auto* found = entry(variable)) return found->newest->value.cell();
    return world_ ? world_->cell(id_, variable) : nullptr;
}

Turn Ent::turn() const { return world_ ? world_->turn : 0; }

void Ent::write(const Variable& variable, Value value) {
    Ref<Pending> fresh{new Pending};
    Pending& pending = fresh.own();
    pending.value = std::move(value);
    pending.turn = turn();
    if (!overlay_) overlay_ = Ref{new detail::Overlay};
    auto& entries = overlay_.own().entries;
    const auto found = std::ranges::find(entries, &variable, &detail::Overlay::Entry::variable);
    auto& newest =
        found != entries.end() ? found->newest : entries.emplace_back(detail::Overlay::Entry{&variable, {}}).newest;
    pending.older = std::exchange(newest, std::move(fresh));
}

std::vector<const Variable*> Ent::variables(bool past_too) const {
    std::vector<const Variable*> found;
    for (std::size_t i = 0; overlay_ && i < overlay_->entries.size(); ++i) {
        if (past_too || overlay_->entries[i].newest->value) found.push_back(overlay_->entries[i].variable);
    }
    for (const detail::Column* held : world_ ? world_->all_columns() : std::vector<const detail::Column*>{}) {
        const Variable& variable = detail::State::usual_variable(*held);
        const auto is_pending = [&](const auto& pending) {
            return pending.variable->column_key == variable.column_key;
        };
        if (variable.column_key < detail::first_user_key ||
            (overlay_ && std::ranges::any_of(overlay_->entries, is_pending)))
            continue;
        if (world_->cell(id_, variable) != nullptr || (past_too && !HistoryCursor{nullptr, held, id_}.done()))
            found.push_back(&variable);
    }
    std::ranges::sort(found, [](const auto* a, const auto* b) { return comes_before(*a, *b); });
    return found;
}

std::vector<HistoryCursor> Ent::all_changes(const Variable& variable) const {
    std::vector<HistoryCursor> changes;
    for (HistoryCursor at{newest(variable).get(), column(variable).get(), id_}; !at.done(); at.next())
        changes.push_back(at);
    std::ranges::reverse(changes);
    return changes;
}

std::vector<std::pair<std::string, Value>> Ent::values() const {
    std::vector<std::pair<std::string, Value>> found;
    for (const Variable* variable : variables(false)) {
        if (!detail::is_prefab_bookkeeping(*variable))
            found.emplace_back(variable->name, Value{*variable->type, cell(*variable)});
    }
    return found;
}

std::ostream& operator<<(std::ostream& out, const Ent& ent) {
    out << '{';
    for (const char* comma = ""; const auto& [name, value] : ent.values())
        out << std::exchange(comma, ", ") << printable(name) << ": " << value;
    return out << '}';
}

void Ent::refuse_missing(const Variable& variable) const {
    auto subject = detail::subject_for(id());
    if (world_ && !world_->alive(id_))
        subject += id_.number() < world_->next_id ? " was destroyed, and" : " was never spawned, and";
    std::vector<const Variable*> has;
    try {
        has = variables(false);
    } catch (const Pruned&) {
        throw MissingVar{subject + " has no " + variable.label()};
    }
    detail::refuse_missing(subject, variable, has);
}

void Ent::refuse_other_numbers(const Variable& variable) const {
    for (const auto* other = variable.next_number.load(); other != &variable; other = other->next_number.load()) {
        if (const auto* found = entry(*other)) {
            if (found->newest->value) refuse_missing(variable);
        } else if (const auto* held = world_ ? world_->columns.find(other->column_key) : nullptr) {
            if (held->cells.find(id_.number()) != nullptr) refuse_missing(variable);
        }
    }
}

Ent Ent::detached() const {
    if (!world_ || lone_) return *this;
    Ent lone = detail::Access::lone(detail::Access::world_of(Ent{world_, id_}, id_), id_);
    lone.overlay_ = overlay_;
    return lone;
}

Ent Ent::for_storing() const {
    if (!world_ || lone_ || world_->horizon == 0) return *this;
    Ent stored = detached();
    stored.lone_ = false;
    return stored;
}

Ent Ent::pruned(const Keep& keep) const {
    const Id id = world_ && world_->alive(id_) && id_ != global ? id_ : Id{1};
    return detail::Access::lone(detail::Access::world_of(*this, id).pruned(keep), id);
}

Ent detail::Access::lone(const World& world, Id id) {
    Ent ent = world[id];
    ent.lone_ = true;
    return ent;
}

World detail::Access::world_of(const Ent& ent, Id id) {
    World world;
    State& state = own(world);
    state.turn = ent.turn();
    state.next_id = id.number() + 1;
    if (ent.world_ && id == ent.id_) {
        state.next_id = ent.world_->next_id;
        state.lineage = ent.world_->lineage;
    }
    const Tag alive;
    if (id != global && (id != ent.id_ || ent.world_->alive(id)))
        state.own(entities_variable()).cells.assign(id.number(), &alive);
    for (const Variable* variable : ent.variables(true)) {
        Column& column = state.own(*variable);
        for (const HistoryCursor& change : ent.all_changes(*variable)) {
            if (change.pruned()) {
                column.cells.assign(id.number(), change.cell());
                column.known_from = change.turn();
            } else {
                column.log.stamp_in_order(change.mark());
                column.write(id.number(), change.cell());
            }
        }
    }
    if (ent.world_) state.schema = ent.world_->schema;
    return world;
}

}  // namespace yore

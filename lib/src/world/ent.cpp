#include "types/reflection/registry.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace yore {

using detail::Pending;
using detail::Ref;
using detail::Trail;
using detail::Variable;

void detail::dispose(Overlay* overlay) noexcept { delete overlay; }

Ref<Pending> Ent::newest(const Variable& variable) const {
    const auto* found = entry(variable);
    return found != nullptr ? found->newest : Ref<Pending>{};
}

Ref<detail::Column> Ent::column(const Variable& variable) const {
    if (world_ && world_->column(variable.slot) != nullptr) return world_->columns[variable.slot];
    if (world_) world_->check_absence(id_, variable);
    return {};
}

Turn Ent::turn() const {
    if (world_) return world_->turn;
    return overlay_ ? overlay_->turn : 0;
}

Pending& Ent::write(const Variable& variable, Value value) {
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
    return pending;
}

std::vector<const Variable*> Ent::variables() const {
    std::vector<const Variable*> found;
    for (auto slot = detail::first_user_slot; world_ && slot < world_->columns.size(); ++slot) {
        const auto* held = world_->column(slot);
        if (held == nullptr || entry(*held->variable) != nullptr) continue;
        if (!Trail{nullptr, held, id_}.done()) {
            found.push_back(held->variable);
        } else if (held->has_gaps()) {
            world_->check_absence(id_, *held->variable);
        }
    }
    for (std::size_t i = 0; overlay_ && i < overlay_->entries.size(); ++i)
        found.push_back(overlay_->entries[i].variable);
    std::ranges::sort(found, [](const auto* a, const auto* b) { return comes_before(*a, *b); });
    return found;
}

std::vector<Trail> Ent::trail(const Variable& variable) const {
    std::vector<Trail> changes;
    for (Trail at{newest(variable).get(), column(variable).get(), id_}; !at.done(); at.next()) changes.push_back(at);
    std::ranges::reverse(changes);
    return changes;
}

void Ent::each_change(detail::Callback<void(const Variable&, const void*)> visit) const {
    const auto visit_all = [&](const Variable& variable) {
        for (const Trail& change : trail(variable)) visit(variable, change.cell());
    };
    if (world_) {
        for (const Variable* variable : variables()) visit_all(*variable);
    } else if (overlay_) {
        for (const auto& [variable, newest] : overlay_->entries)
            newest->older ? visit_all(*variable) : visit(*variable, newest->value.cell());
    }
}

std::vector<std::pair<std::string, Value>> Ent::values() const {
    std::vector<std::pair<std::string, Value>> found;
    for (const Variable* variable : variables()) {
        const void* held = Trail{newest(*variable).get(), column(*variable).get(), id_}.cell();
        if (held != nullptr) found.emplace_back(variable->name, Value{*variable->type, held});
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
    std::vector<const Variable*> has;
    for (auto slot = detail::first_user_slot; world_ && slot < world_->columns.size(); ++slot) {
        const auto* held = world_->column(slot);
        if (held != nullptr && entry(*held->variable) == nullptr && held->cells.find(id_.number()) != nullptr)
            has.push_back(held->variable);
    }
    for (std::size_t i = 0; overlay_ && i < overlay_->entries.size(); ++i) {
        if (overlay_->entries[i].newest->value) has.push_back(overlay_->entries[i].variable);
    }
    std::ranges::sort(has, [](const auto* a, const auto* b) { return comes_before(*a, *b); });
    auto subject = detail::subject_for(id_);
    if (world_ && !world_->alive(id_))
        subject += id_.number() < world_->next_id ? " was destroyed, and" : " was never spawned, and";
    detail::refuse_missing(subject, variable, has);
}

Ent Ent::detached() const {
    if (!world_) return *this;
    Ent lone;
    lone.overlay_ = Ref{new detail::Overlay};
    lone.overlay_.own().turn = turn();
    for (const Variable* variable : variables()) {
        for (const Trail& change : trail(*variable)) {
            Pending& pending = lone.write(*variable, {*variable->type, change.cell()});
            pending.turn = change.turn();
            pending.cause = detail::Cause{change.cause()};
            pending.pruned = change.pruned();
        }
    }
    return lone;
}

Ent Ent::pruned(const Keep& keep) const { return detail::Access::world_of(*this).pruned(keep)[Id{1}].detached(); }

World detail::Access::world_of(const Ent& ent) {
    World world;
    State& state = own(world);
    state.turn = ent.turn();
    state.next_id = 2;
    if (ent.world_) state.schema = ent.world_->schema;
    const Tag alive;
    state.own(entities_variable()).cells.assign(1, &alive);
    for (const Variable* variable : ent.variables()) {
        Column& column = state.own(*variable);
        column.index.reset();
        for (const Trail& change : ent.trail(*variable)) {
            if (change.pruned()) {
                column.cells.assign(1, change.cell());
                column.known_from = change.turn();
            } else {
                column.log.stamp(change.turn(), change.cause());
                column.write(1, change.cell());
            }
        }
    }
    return world;
}

}  // namespace yore

#include <yore/content/rebalance.hpp>

#include "content/prefab_update.hpp"
#include "storage/codec/codec.hpp"
#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

VariablesByKey variables_by_key(const State& state) {
    VariablesByKey variables;
    for (const Column* column : user_columns_by_name(state.all_columns())) {
        const Variable& variable = State::usual_variable(*column);
        if (variable.type->savable && column->cells.count() != 0)
            variables.emplace(PrefabMark::key_of(variable.name), &variable);
    }
    return variables;
}

/// The update for each mark, worked out when it is first met.
class PrefabUpdates {
public:
    PrefabUpdates(const Draft& next, const Prefabs& prefabs)
        : next_{next}, prefabs_{prefabs}, variables_{variables_by_key(Access::state(next))} {}

    /// Null if its prefab is gone. The mark must lie in its box.
    PrefabUpdate* of(const std::string& mark) {
        const void* box = &mark;
        Recent& recent = recent_[static_cast<std::size_t>(mix(std::bit_cast<std::uintptr_t>(box)) % recent_.size())];
        if (recent.mark.address() != box) recent = {Value{type_of<std::string>(), &box}, by_text(mark)};
        return recent.update;
    }

private:
    /// Instances share their mark's box, so its address spares hashing the text.
    struct Recent {
        Value mark;
        PrefabUpdate* update = nullptr;
    };

    PrefabUpdate* by_text(const std::string& mark) {
        const auto [entry, fresh] = updates_.try_emplace(mark);
        auto& update = entry->second;
        if (fresh) {
            const auto before = PrefabMark::parse(mark);
            if (prefabs_.contains(before.prefab)) update.emplace(before, prefabs_[before.prefab], next_, variables_);
        }
        return update ? &*update : nullptr;
    }

    const Draft& next_;
    const Prefabs& prefabs_;
    VariablesByKey variables_;
    std::unordered_map<std::string, std::optional<PrefabUpdate>> updates_;
    std::array<Recent, 256> recent_;
};

}  // namespace

void recognise_instances(Draft& next, const Prefabs& prefabs, const Variable& key) {
    if (!key.type->savable) throw Error{key.label() + " cannot be saved, so it cannot tell prefabs apart"};
    std::map<std::string, std::vector<std::string>> names_by_value;
    for (const auto& name : prefabs.names()) {
        for (const auto& [variable, value] : fields_of(prefabs[name])) {
            if (variable->column_key == key.column_key)
                names_by_value[canonical_bytes(*value.type(), value.address())].push_back(name);
        }
    }
    if (names_by_value.empty())
        throw Error{fmt::format("no earlier prefab has {}, so it cannot tell them apart", key.label())};
    std::vector<std::pair<Id, Value>> marks;
    std::map<std::string_view, Value> shared;
    for (const Id id : next.ids()) {
        const Value value{*key.type, Access::state(next).cell(id, key)};
        if (!value || next.has(id, prefab_mark())) continue;
        const auto found = names_by_value.find(canonical_bytes(*key.type, value.address()));
        if (found == names_by_value.end()) continue;
        const auto& names = found->second;
        if (names.size() > 1) {
            throw Error{fmt::format("{} may be {} or {}, since {} is {} in both; give a key that tells them apart",
                                    subject_for(id), quote(names[0]), quote(names[1]), quote(key.name), show(value))};
        }
        Value& mark = shared[names[0]];
        if (!mark) mark = Value::of(prefabs[names[0]].at(prefab_mark()));
        marks.emplace_back(id, mark);
    }
    next.because("rebalance", {}, [&] {
        for (const auto& [id, mark] : marks) Access::write(next, id, prefab_mark().variable(), mark.cell());
    });
}

}  // namespace detail

std::optional<std::string> prefab_of(const View& world, Id id) {
    const std::string* mark = world.find(id, detail::prefab_mark());
    return mark != nullptr ? std::optional{mark->substr(0, mark->rfind('#'))} : std::nullopt;
}

Rebalanced rebalance(Draft& next, const Prefabs& prefabs) {
    detail::PrefabUpdates updates{next, prefabs};
    Rebalanced done;
    next.because("rebalance", {}, [&] {
        for (const auto& [id, mark] : next.query(detail::prefab_mark())) {
            detail::PrefabUpdate* update = updates.of(mark);
            if (update == nullptr)
                done.orphans.push_back(id);
            else if (update->apply(next, id))
                done.changed.push_back(id);
        }
    });
    return done;
}

}  // namespace yore

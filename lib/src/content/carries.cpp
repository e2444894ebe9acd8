#include "content/carries.hpp"

#include "content/prefab_mark.hpp"
#include "types/reflection/registry.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"
#include "world/access.hpp"
#include "world/links/carried.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

using PrefabNames = std::vector<std::string>;
using EntsByName = std::map<std::string, Ent, std::less<>>;

constexpr std::size_t deepest_carried = 100;
constexpr std::size_t most_carried = 100'000;

class PrefabFinisher {
public:
    PrefabFinisher(const EntsByName& ents, const std::string& source) : ents_{ents}, source_{source} {}

    struct Finished {
        Ent ent;
        std::size_t count = 0;  ///< Of all that it carries, at any depth.
        std::size_t depth = 0;
    };

    const Finished& finish(const std::string& name) {
        if (const auto known = finished_.find(name); known != finished_.end()) return known->second;
        refuse_cycle(name);
        carriers_.push_back(name);
        Finished made;
        std::vector<Carried> carried;
        Ent plain;
        for (auto& [variable, value] : fields_with_carries(named(name))) {
            if (carries_field(variable->name) == nullptr) {
                Access::write(plain, *variable, std::move(value));
                continue;
            }
            const auto names = value.as<PrefabNames>();
            if (!names) fail_at(source_, 0, fmt::format("{} of {} must list prefabs", variable->label(), quote(name)));
            for (const std::string& each : *names) {
                const Finished& inner = finish(each);
                made.count += 1 + inner.count;
                made.depth = std::max(made.depth, 1 + inner.depth);
                if (made.count > most_carried || made.depth > deepest_carried) refuse_load(name);
                carried.push_back({variable->name.substr(carries_prefix.size()), each, inner.ent});
            }
        }
        made.ent = marked_prefab(name, plain);
        if (!carried.empty()) made.ent = std::move(made.ent).extend(carried_variable(), std::move(carried));
        carriers_.pop_back();
        return finished_.emplace(name, std::move(made)).first->second;
    }

private:
    [[nodiscard]] const Ent& named(const std::string& name) const {
        if (const auto found = ents_.find(name); found != ents_.end()) return found->second;
        PrefabNames names;
        for (const auto& [known, ent] : ents_) names.push_back(known);
        fail_at(source_, 0,
                fmt::format("{} carries an {}", quote(carriers_.end()[-2]), unknown_choice("prefab", name, names)));
    }

    void refuse_cycle(const std::string& name) const {
        std::string cycle;
        for (auto in = std::ranges::find(carriers_, name); in != carriers_.end(); ++in) cycle += quote(*in) + " -> ";
        if (!cycle.empty()) fail_at(source_, 0, "prefabs carry each other in a cycle: " + cycle + quote(name));
        if (carriers_.size() > deepest_carried) refuse_load(carriers_.front());
    }

    [[noreturn]] void refuse_load(const std::string& name) const {
        fail_at(source_, 0,
                fmt::format("{} carries more than the limit of {} things, or {} deep", quote(name), most_carried,
                            deepest_carried));
    }

    const EntsByName& ents_;
    const std::string& source_;
    std::map<std::string, Finished> finished_;
    PrefabNames carriers_;  ///< Those being finished, each of which carries the next.
};

}  // namespace

const Variable* carries_field(std::string_view name) {
    return name.starts_with(carries_prefix) ? &Var<PrefabNames>{name}.variable() : nullptr;
}

void check_carries(const FieldSetting& setting, const PrefabEntries& entries, const Schema& schema) {
    if (carries_field(setting.name) == nullptr) return;
    try {
        if (!schema.links().empty())
            static_cast<void>(carrying_link(schema, std::string_view{setting.name}.substr(carries_prefix.size())));
    } catch (const SchemaViolation& error) {
        setting.json.fail(error.what());
    }
    const auto is_prefab = [&](const auto& entry) { return !entries.all[entry.second].abstract; };
    for (const std::string& name : setting.value.as<PrefabNames>().value_or(PrefabNames{})) {
        if (const auto found = entries.latest.find(name); found != entries.latest.end() && is_prefab(*found)) continue;
        PrefabNames names;
        for (const auto& entry : entries.latest) {
            if (is_prefab(entry)) names.push_back(entry.first);
        }
        setting.json.fail(
            fmt::format("{} names an {}", quote(setting.json.path()), unknown_choice("prefab", name, names)));
    }
}

EntsByName finished_prefabs(const EntsByName& ents, const std::string& source) {
    PrefabFinisher finisher{ents, source};
    EntsByName all;
    for (const auto& [name, ent] : ents) all.emplace_hint(all.end(), name, finisher.finish(name).ent);
    return all;
}

std::vector<std::pair<const Variable*, Value>> fields_with_carries(const Ent& ent) {
    auto fields = fields_of(ent);
    std::map<std::string, PrefabNames> by_link;
    if (const auto* all = ent.find(carried_variable())) {
        for (const Carried& carried : *all) by_link[carried.link].push_back(carried.prefab);
    }
    for (auto& [link, names] : by_link)
        fields.emplace_back(carries_field(std::string{carries_prefix} + link), Value::of(std::move(names)));
    return fields;
}

}  // namespace yore::detail

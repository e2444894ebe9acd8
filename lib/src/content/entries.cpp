#include "content/entries.hpp"

#include "types/text/choice.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// Cataclysm gives each type its own ids, but for these, which share theirs and inherit from each other.
std::string_view cataclysm_family(std::string_view type) {
    static constexpr std::array<std::string_view, 17> items{
        "AMMO", "ARMOR",  "BATTERY",  "BIONIC_ITEM", "BOOK", "COMESTIBLE", "CONTAINER",  "ENGINE", "GENERIC",
        "GUN",  "GUNMOD", "MAGAZINE", "PET_ARMOR",   "TOOL", "TOOLMOD",    "TOOL_ARMOR", "WHEEL"};
    return std::ranges::find(items, type) != items.end() ? "ITEM" : type;
}

class EntryFinder {
public:
    explicit EntryFinder(const PrefabRules& rules) : rules_{rules}, abstract_key_{rules.keyword("abstract")} {}

    void add_list(const Json& list) {
        if (list.is_array()) {
            for (const Json& item : list.items()) add_item(item);
        } else if (!list.is_object()) {
            list.must_be("an object or an array of prefabs");
        } else if (rules_.is_cataclysm()) {
            add_item(list);
        } else {
            for (const auto& [name, item] : list.members()) {
                if (name == schema_key) continue;
                if (item.is_array()) item.must_be("a prefab, or be named among the options' lists");
                if (is_wanted(item)) add({std::string{name}, item});
            }
        }
    }

    PrefabEntries found() && {
        for (const auto& wanted : rules_.types) {
            for (const auto& [type, json] : types_) {
                if (!types_.contains(wanted) && is_slip(wanted, type))
                    json.fail(fmt::format("no entry has the type {}; did you mean {}?", quote(wanted), quote(type)));
            }
        }
        return std::move(entries_);
    }

private:
    bool is_wanted(const Json& item) {
        if (!item.is_object()) item.must_be("an object of fields");
        const auto type = rules_.types.empty() ? std::nullopt : item.find("type");
        if (!type) return true;
        types_.try_emplace(type->string(), *type);
        return std::ranges::any_of(rules_.types, [&](const std::string& wanted) {
            return wanted == type->string() || (rules_.is_cataclysm() && wanted == cataclysm_family(type->string()));
        });
    }

    void add_item(const Json& item) {
        // One that held only comments is left empty.
        if (!is_wanted(item) || item.raw().size() == item.raw().count(schema_key)) return;
        if (const auto abstract = item.find(abstract_key_); abstract && abstract->is_string()) {
            if (item.find(rules_.name_field))
                abstract->fail(fmt::format("{} names it already; keep one of the two", quote(rules_.name_field)));
            return add({abstract->string(), item});
        }
        const Json names = needed_field(item, rules_.name_field, "to name it");
        for (const Json& name : names.is_array() ? names.items() : std::vector{names}) add({name.string(), item, name});
    }

    void add(PrefabEntry entry) {
        if (entry.name.empty()) entry.json.fail("a prefab's name cannot be empty");
        if (const auto [known, fresh] = entries_.latest.try_emplace(entry.name, entries_.all.size()); !fresh) {
            entry.earlier = std::exchange(known->second, entries_.all.size());
            check_override(entry, entries_.all[*entry.earlier].json);
            entry.abstract = !rules_.is_cataclysm() && entries_.all[*entry.earlier].abstract;
        }
        if (const auto abstract = entry.json.find(abstract_key_))
            entry.abstract = (abstract->is_string() && abstract->string() == entry.name) || abstract->boolean();
        if (const auto mode = rules_.is_cataclysm() ? entry.json.find("edit-mode") : std::nullopt)
            mode->fail(R"("edit-mode" is not supported; give the entry a "copy-from" of its own id instead)");
        entries_.all.push_back(std::move(entry));
    }

    void check_override(const PrefabEntry& entry, const Json& earlier) const {
        if (rules_.is_cataclysm()) {
            const std::string& type = entry.json.at("type").string();
            const std::string& other = earlier.at("type").string();
            if (cataclysm_family(type) == cataclysm_family(other)) return;
            entry.json.fail(fmt::format("{} has the type {} here and {} {}; load each apart, by the options' types",
                                        quote(entry.name), quote(type), quote(other), earlier.place_from(entry.json)));
        }
        if (&earlier.file() != &entry.json.file()) return;
        entry.json.fail(fmt::format("there is a prefab {} {} already; rename one, or read a table with load_table",
                                    quote(entry.name), earlier.place_from(entry.json)));
    }

    const PrefabRules& rules_;
    std::string abstract_key_;
    PrefabEntries entries_;
    std::map<std::string, Json> types_;  ///< Where each is first given.
};

}  // namespace

PrefabRules::PrefabRules(const PrefabOptions& options) : PrefabOptions{options} {
    if (!is_cataclysm()) return;
    name_field = "id";
    parent_field = "copy-from";
    if (types.empty()) types = {"MONSTER", "ITEM"};
}

PrefabEntries find_entries(const std::deque<JsonFile>& files, const PrefabRules& rules) {
    EntryFinder finder{rules};
    for (const Json& list : find_lists(files, rules.lists, ListsOf::prefabs)) finder.add_list(list);
    auto entries = std::move(finder).found();
    trace_lineages(entries, rules);
    return entries;
}

}  // namespace yore::detail

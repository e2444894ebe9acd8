#include "content/entries.hpp"

#include "types/text/choice.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr std::size_t most_ancestors = 100;

/// `find`, or an error with the nearest of the fields that are there.
Json needed_field(const Json& object, std::string_view name, std::string_view purpose) {
    if (const auto found = object.find(name)) return *found;
    std::vector<std::string> present;
    for (const auto& [key, value] : object.members()) {
        if (key != name) present.emplace_back(key);
    }
    const auto where = object.path();
    const auto nearest = nearest_name(name, present);
    object.fail(fmt::format("{} has no field {} {}{}", where.empty() ? "the file" : quote(where), quote(name), purpose,
                            nearest ? "; it has " + quote(*nearest) : ""));
}

Json list_at(Json json, std::string_view path) {
    for (auto dot = path.find('.'); dot != std::string_view::npos && !json.find(path); dot = path.find('.')) {
        json = needed_field(json, path.substr(0, dot), "to hold prefabs");
        path.remove_prefix(dot + 1);
    }
    return needed_field(json, path, "to hold prefabs");
}

class EntryFinder {
public:
    explicit EntryFinder(const PrefabOptions& options) : options_{options} {}

    void add_list(const Json& list) {
        if (list.is_array()) {
            for (const Json& item : list.items()) {
                // One that held only comments is left empty.
                if (item.is_object() && item.raw().size() == item.raw().count(schema_key)) continue;
                add(needed_field(item, options_.name_field, "to name it").string(), item, true);
            }
        } else if (list.is_object()) {
            for (const auto& [name, item] : list.members()) {
                if (name != schema_key) add(std::string{name}, item, false);
            }
        } else {
            list.must_be("an object or an array of prefabs");
        }
    }

    std::vector<PrefabEntry> traced() && {
        for (std::size_t i = 0; i < entries_.size(); ++i) trace(i);
        return std::move(entries_);
    }

private:
    void add(const std::string& name, const Json& json, bool named_by_field) {
        if (!json.is_object())
            json.must_be(json.is_array() ? "a prefab, or be named among the options' lists" : "an object of fields");
        if (name.empty()) json.fail("a prefab's name cannot be empty");
        const auto [first, fresh] = by_name_.try_emplace(name, entries_.size());
        if (!fresh) {
            json.fail(fmt::format("there is a prefab {} on line {} already; rename one", quote(name),
                                  entries_[first->second].json.line()));
        }
        entries_.push_back({name, json, named_by_field});
    }

    std::size_t parent_named(const Json& name) const {
        if (const auto found = by_name_.find(name.string()); found != by_name_.end()) return found->second;
        std::vector<std::string> names;
        names.reserve(entries_.size());
        for (const auto& [known, index] : by_name_) names.push_back(known);
        name.fail(fmt::format("{} names an {}", quote(name.path()), unknown_choice("prefab", name.string(), names)));
    }

    [[noreturn]] void refuse_ancestors(std::size_t index) const {
        entries_[index].json.fail(
            fmt::format("{} has more ancestors than the limit of {}", quote(entries_[index].name), most_ancestors));
    }

    void trace(std::size_t index) {
        if (!entries_[index].lineage.empty()) return;
        if (descent_.size() > most_ancestors) refuse_ancestors(descent_.front());
        descent_.push_back(index);
        std::vector<Json> parents;
        if (const auto field = entries_[index].json.find(options_.parent_field))
            parents = field->is_array() ? field->items() : std::vector{*field};
        std::vector<std::size_t> lineage;
        for (const Json& name : parents) {
            const auto parent = parent_named(name);
            std::string cycle;
            for (auto in = std::ranges::find(descent_, parent); in != descent_.end(); ++in)
                cycle += quote(entries_[*in].name) + " -> ";
            if (!cycle.empty()) name.fail("prefabs inherit in a cycle: " + cycle + quote(entries_[parent].name));
            trace(parent);
            for (const auto ancestor : entries_[parent].lineage) {
                if (std::ranges::find(lineage, ancestor) == lineage.end()) lineage.push_back(ancestor);
            }
            if (lineage.size() > most_ancestors) refuse_ancestors(index);
        }
        lineage.push_back(index);
        entries_[index].lineage = std::move(lineage);
        descent_.pop_back();
    }

    const PrefabOptions& options_;
    std::vector<PrefabEntry> entries_;
    std::map<std::string, std::size_t> by_name_;
    std::vector<std::size_t> descent_;  ///< The entries being traced, each a child of the next.
};

}  // namespace

std::vector<PrefabEntry> find_entries(const Json& root, const PrefabOptions& options) {
    EntryFinder finder{options};
    if (options.lists.empty()) finder.add_list(root);
    for (const auto& path : options.lists) finder.add_list(list_at(root, path));
    return std::move(finder).traced();
}

}  // namespace yore::detail

#include "io/console.hpp"
#include "reports/reports.hpp"
#include "reports/wording.hpp"

#include <yore/tools/changes.hpp>
#include <yore/tools/io.hpp>
#include <yore/tools/values.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace yore::cli {
namespace {

bool is_of_life(const AnyChange& change) { return change.var == AnyVar::alive(); }

const char* verb_of(const AnyChange& change) {
    if (is_of_life(change)) return change.after ? "spawned" : "destroyed";
    return change.after ? "set" : "erased";
}

JsonObject change_json(const AnyChange& change) {
    JsonObject fields;
    fields.add("turn", change.turn).add("cause", exact_json(change.cause));
    fields.add("pruned", change.pruned).add("what", verb_of(change));
    if (change.by != Id{}) fields.add("by", change.by.number());
    if (is_of_life(change)) return fields;
    fields = with_variable(std::move(fields), change.var);
    if (change.after) fields.add("value", json_of(change.after, change.before));
    return fields;
}

std::string change_text(const AnyChange& change) {
    const auto what = is_of_life(change)
                          ? std::string{verb_of(change)}
                          : fmt::format("{} {}", printable(change.var.name()),
                                        change.after ? "= " + value_text(change.after, change.before) : "erased");
    auto why = change.pruned ? "then or earlier" : printable(change.cause);
    if (change.by != Id{})
        why += (why.empty() ? "by " : ", by ") + (change.by == global ? "yore::global" : entity_title(change.by));
    return fmt::format("turn {:<5} {}{}", change.turn, what,
                       why.empty() ? "" : "  " + styled(TextStyle::dim, '(' + why + ')'));
}

/// Oldest first.
std::vector<AnyChange> history_of(const World& world, Id id, const std::optional<std::string>& name) {
    std::vector<AnyChange> all;
    const auto add = [&](AnyVar var) {
        auto changes = changes_of(world[id], var);
        std::move(changes.rbegin(), changes.rend(), std::back_inserter(all));
    };
    if (!name) add(AnyVar::alive());
    std::vector<std::string> names;
    for (const AnyVar var : variables_of(world)) {
        names.push_back(var.name());
        if (!name || *name == var.name()) add(var);
    }
    if (name && std::ranges::count(names, *name) == 0) throw Error{unknown_name("variable", *name, names)};
    std::ranges::stable_sort(all, made_before);
    return all;
}

}  // namespace

void print_history(const SaveFile& save, Id id, const std::optional<std::string>& name, bool json) {
    check_spawned(save.facts().name, save.world(), id);
    const auto changes = history_of(save.world(), id, name);
    if (!json) {
        if (changes.empty()) std::cout << "No changes of " << entity_title(id) << " are kept.\n";
        for (const auto& change : changes) std::cout << change_text(change) << '\n';
        return;
    }
    JsonArray listed{one_per_line};
    for (const auto& change : changes) listed.add(change_json(change));
    std::cout << JsonObject{}.add("id", id.number()).add("changes", listed) << '\n';
}

}  // namespace yore::cli

#include "save/json/outline.hpp"

#include "save/payload/payload.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace yore::detail {
namespace {

void each_item(const Json& object, std::string_view field, JsonKeys long_fields, Callback<void(const Json&)> visit) {
    const auto list = object.find(field);
    if (!list) return;
    if (!list->is_array()) list->must_be("an array");
    list->each([&](std::string_view, const Json& item) { visit(item); }, long_fields);
}

std::uint32_t id_for_key(std::string_view key, const Json& place) {
    std::uint32_t id = 0;
    std::from_chars(key.data(), key.data() + key.size(), id);
    if (key == "global" || (id != 0 && id <= highest_json_id && std::to_string(id) == key)) return id;
    place.fail(fmt::format(R"(an entity's key is "global" or a number from 1 to {}, not {})", highest_json_id,
                           quote(key.substr(0, 80))));
}

}  // namespace

void each_entity(const Json& root, Callback<void(std::uint32_t, const Json&)> visit) {
    const auto all = root.find("entities");
    if (!all) return;
    std::uint32_t count = 0;
    all->each([&](std::string_view key, const Json& values) {
        visit(all->is_array() ? ++count : id_for_key(key, values), values);
    });
}

void each_entry(const Json& root, std::string_view field, Callback<void(const Json&)> visit) {
    static constexpr std::array<std::string_view, 3> long_fields{"spawn", "destroy", "changes"};
    each_item(root, field, long_fields, visit);
}

void each_listed(const Json& object, std::string_view field, Callback<void(const Json&)> visit) {
    each_item(object, field, {}, visit);
}

std::vector<Json> change_parts(const Json& change) {
    if (!change.is_array() || change.raw().empty() || change.raw().size() > 2)
        change.must_be("[id, value], or [id] for an erasure");
    return change.items();
}

JsonOutline::JsonOutline(const Json& root) {
    const auto declared = root.find("variables");
    const auto is_declared = [&](std::string_view key) { return declared && declared->find(key); };
    const auto sample = [&](std::string_view key, const Json& value) {
        undeclared[std::string{key}].add(value.raw());
        if (undeclared.size() > most_variables)
            value.fail(fmt::format("a save holds at most {} variables", most_variables));
    };
    const auto sample_changes = [&](const Json& entry) {
        if (!entry.find("changes")) return;
        const auto& key = entry.at("variable").string();
        if (is_declared(key)) return;
        each_listed(entry, "changes", [&](const Json& change) {
            if (const auto parts = change_parts(change); parts.size() == 2) sample(key, parts[1]);
        });
    };
    each_entity(root, [&](std::uint32_t id, const Json& values) {
        ids.push_back(id);
        for (const auto& [key, value] : values.members()) {
            if (!is_declared(key)) sample(key, value);
        }
    });
    std::ranges::sort(ids);
    if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end()) {
        const auto key = *twice == global.number() ? "global" : std::to_string(*twice);
        root.at("entities").fail_at_child(key, quote(key) + " is given twice; keep one");
    }
    each_entry(root, "start", sample_changes);
    each_entry(root, "history", [&](const Json& entry) {
        last_turn = entry.at("turn").integer<Turn>(0, turn_limit);
        each_listed(entry, "spawn", [&](const Json& id) {
            first_spawn = std::min(first_spawn, id.integer<std::uint32_t>(1, highest_json_id));
        });
        sample_changes(entry);
    });
}

}  // namespace yore::detail

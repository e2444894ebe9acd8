#include "save/json/save.hpp"
#include "save/json/value.hpp"
#include "save/payload/payload.hpp"
#include "storage/codec/codec.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

std::uint32_t entity_number(const Json& json) { return json.integer<std::uint32_t>(1, highest_json_id); }

/// Plays the history, and on reaching the present makes the world what `entities` says, since that is what people edit.
class SaveReader {
public:
    SaveReader(const Json& root, const JsonOutline& outline, TimelineState& timeline, const Schema* schema)
        : root_{root},
          outline_{outline},
          state_{Access::own(timeline.world)},
          variables_{root.find("variables"), outline, schema, state_} {}

    [[nodiscard]] std::vector<const Variable*> inferred() const { return variables_.inferred(); }
    [[nodiscard]] const std::vector<Link>& links() const { return variables_.links(); }

    /// Leaves the state at the last turn, and returns the id counter of the present one.
    std::uint32_t play() {
        const Turn present = state_.turn;
        each_entry(root_, "start", [&](const Json& entry) { apply(entry, std::nullopt); });
        raise_old_entities();
        Turn turn = 0;
        each_entry(root_, "history", [&](const Json& entry) {
            const auto next = entry.at("turn").integer<Turn>(0, turn_limit);
            if (next < turn)
                entry.fail(fmt::format("turn {} comes after turn {}; keep the history in order", next, turn));
            // A turn ahead takes room even if it changes nothing, so each must be there.
            if (next > std::max(turn, present) + 1) {
                entry.fail(fmt::format(R"(turn {} is missing: the history lists every turn after "turn", which is {})",
                                       std::max(turn, present) + 1, present));
            }
            if (next > turn) check_owners(turn);
            if (next > present && turn <= present) reach_present();
            apply(entry, turn = next);
            ++entries_played_;
        });
        check_owners(turn);
        if (turn <= present) reach_present();
        state_.turn = std::max(turn, present);
        return present_next_id_;
    }

private:
    [[nodiscard]] std::optional<std::uint32_t> stated_next_id() const {
        const auto counter = root_.find("next_id");
        return counter ? std::optional{counter->integer<std::uint32_t>(1, highest_json_id + 1)} : std::nullopt;
    }

    /// Entities that were spawned before the history begins, and that it never mentions.
    void raise_old_entities() {
        auto first_spawn = outline_.first_spawn;
        if (outline_.last_turn) first_spawn = std::min(first_spawn, stated_next_id().value_or(first_spawn));
        for (const auto id : outline_.ids) {
            if (id < first_spawn && !state_.alive(Id{id}))
                put(entities_variable(), id, Value::of(Tag{}), {}, {}, root_);
        }
    }

    [[nodiscard]] std::string reuse_of(std::uint32_t id, Turn turn) const {
        return fmt::format("entity {} cannot be spawned in turn {}: numbers are never reused, and the next is {}", id,
                           turn, state_.next_id);
    }

    /// A change of that turn, or with none a value that is older than the history.
    void put(const Variable& variable, std::uint32_t entity, const Value& value, std::optional<Turn> turn,
             const Cause& cause, const Json& place) {
        Column& column = state_.own(variable);
        const bool had = column.cells.find(entity) != nullptr;
        if (variable.column_key == entities_key) {
            if (!value && !had) place.fail(fmt::format("entity {} is destroyed, but is not alive", entity));
            if (value && turn && entity < state_.next_id) place.fail(reuse_of(entity, *turn));
            if (value) state_.next_id = std::max(state_.next_id, entity + 1);
            if (value && turn) births_.emplace_back(entity, *turn);
        }
        if (!turn) return value ? column.cells.assign(entity, value.cell()) : place.must_be("[id, value]");
        if (text_of(cause.shared()) != text_of(last_cause_.shared()) || cause.by() != last_cause_.by() ||
            *turn != moment_.turn || moment_.order == 0) {
            moment_ = {static_cast<std::uint32_t>(*turn), *turn == moment_.turn ? moment_.order + 1 : 1};
            last_cause_ = cause;
        }
        column.log.stamp_in_order({moment_, 0, cause.by(), cause.shared()});
        column.write(entity, value.cell());
    }

    void apply(const Json& entry, std::optional<Turn> turn) {
        static const std::vector<std::string> fields{"spawn",   "streams", "variable", "changes",
                                                     "destroy", "turn",    "cause",    "by"};
        entry.allow_only(std::span{fields}.first(turn ? fields.size() : 4));
        const Id by = entry.find("by") ? Id{entry.at("by").integer<std::uint32_t>(0, UINT32_MAX - 1)} : Id{};
        const Cause cause{entry.find("cause") ? text_from_json(entry.at("cause")) : "", by};
        each_listed(entry, "spawn", [&](const Json& id) {
            put(entities_variable(), entity_number(id), Value::of(Tag{}), turn, cause, id);
        });
        each_listed(entry, "destroy", [&](const Json& id) {
            put(entities_variable(), entity_number(id), {}, turn, cause, id);
            changed_while_dead_.emplace_back(entity_number(id), entries_played_);
        });
        const auto write = [&](const Variable& variable, std::string_view field) {
            each_listed(entry, field, [&](const Json& change) {
                const auto parts = change_parts(change);
                const auto entity = parts[0].integer<std::uint32_t>(0, highest_json_id);
                const Value before{*variable.type, state_.own(variable).cells.find(entity)};
                put(variable, entity, parts.size() == 2 ? value_from_json(parts[1], *variable.type, before) : Value{},
                    turn, cause, change);
                if (turn && parts.size() == 2 && &variable != &streams_variable() && !state_.alive(Id{entity}))
                    changed_while_dead_.emplace_back(entity, entries_played_);
            });
        };
        write(streams_variable(), "streams");
        if (!entry.find("variable") && !entry.find("changes")) return;
        static_cast<void>(entry.at("changes"));
        write(variables_.at(entry.at("variable").string(), entry), "changes");
    }

    void check_owners(Turn turn) {
        if (turn < state_.horizon) return;
        for (const auto& [id, entry] : std::exchange(changed_while_dead_, {})) {
            const auto holds = [&, entity = id](const auto& keyed) {
                return state_.own(*keyed.second).cells.find(entity) != nullptr;
            };
            if (state_.alive(Id{id}) || std::ranges::none_of(variables_.by_key(), holds)) continue;
            root_.at("history").fail_at_child(
                entry, fmt::format("entity {} has values at the end of turn {}, but is not alive then", id, turn));
        }
    }

    /// Gives an entity the value that the file states for the present.
    void state_value(const Variable& variable, std::uint32_t entity, const Value& value, const Json& place) {
        stated_[&variable].push_back(entity);
        const Column& column = state_.own(variable);
        if (same_value(column.type(), column.cells.find(entity), value.cell())) return;
        const auto birth = std::ranges::lower_bound(births_, entity, {}, &Birth::first);
        const bool born_since = variable.column_key != streams_key && birth != births_.end() &&
                                birth->first == entity && birth->second > column.known_from;
        const bool old = variable.column_key != entities_key &&
                         column.newest_record(entity, column.log.records.begin()) == 0 && !born_since;
        put(variable, entity, value, old ? std::nullopt : std::optional{state_.turn}, edited_, place);
    }

    void erase_unstated(const Variable& variable) {
        auto& stated = stated_[&variable];
        std::ranges::sort(stated);
        std::vector<std::uint32_t> gone;
        state_.own(variable).cells.each([&](std::uint32_t entity, const void*) {
            if (!std::ranges::binary_search(stated, entity)) gone.push_back(entity);
        });
        for (const auto entity : gone) put(variable, entity, {}, state_.turn, edited_, root_);
    }

    void reach_present() {
        for (const auto id : outline_.ids) {
            if (id == global.number()) continue;
            if (!state_.alive(Id{id}) && id < state_.next_id) {
                const Json entities = root_.at("entities");
                entities.fail_at_child(
                    entities.is_array() ? JsonStep{std::size_t{id} - 1} : JsonStep{std::to_string(id)},
                    reuse_of(id, state_.turn));
            }
            state_value(entities_variable(), id, Value::of(Tag{}), root_);
        }
        each_entity(root_, [&](std::uint32_t id, const Json& values) {
            for (const auto& [key, json] : values.members()) {
                const Variable& variable = variables_.at(key, json);
                state_value(variable, id, value_from_json(json, *variable.type), json);
            }
        });
        each_listed(root_, "streams", [&](const Json& stream) {
            const auto parts = change_parts(stream);
            state_value(streams_variable(), parts[0].integer<std::uint32_t>(0, highest_json_id),
                        value_from_json(parts.back(), type_of<Stream>()), stream);
        });
        if (root_.find("streams")) erase_unstated(streams_variable());
        if (root_.find("entities")) {
            erase_unstated(entities_variable());
            for (const auto& [key, variable] : variables_.by_key()) erase_unstated(*variable);
        }
        state_.next_id = std::max(state_.next_id, stated_next_id().value_or(1));
        check_owners(state_.turn);
        present_next_id_ = state_.next_id;
    }

    using Birth = std::pair<std::uint32_t, Turn>;

    Json root_;
    const JsonOutline& outline_;
    State& state_;
    JsonVariables variables_;
    Cause edited_{"edited"};
    Cause last_cause_;
    Moment moment_;  ///< Of the last change. Causes are in the order of their entries.
    std::uint32_t present_next_id_ = 1;
    std::size_t entries_played_ = 0;
    std::vector<Birth> births_;  ///< In order of id, since ids only rise.
    /// The entities that may have values without being alive, each with the position of an entry that may be to blame.
    std::vector<std::pair<std::uint32_t, std::size_t>> changed_while_dead_;
    std::map<const Variable*, std::vector<std::uint32_t>> stated_;
};

/// Frees the text as it returns.
ImportedSave read_json_timeline(std::string text, const std::string& name, const Schema* schema,
                                TimelineState& timeline) {
    const JsonFile file{std::move(text), name, {.deepest = deepest_json_value + 8, .long_fields = long_save_fields}};
    const Json root = file.root();
    check_json_fields(root);
    const JsonOutline outline{root};
    SaveHeader header = read_json_head(root, outline, schema, timeline);

    const Turn present = timeline.world.turn();
    SaveReader reader{root, outline, timeline,
                      schema != nullptr && schema->version() == header.schema_version ? schema : nullptr};
    const auto next_id = reader.play();
    if (present != timeline.tip) timeline.seek(present);
    Access::own(timeline.world).next_id = next_id;
    Access::own(timeline.world).schema = std::make_shared<const Schema>(Access::with_links({}, reader.links()));
    return {{std::move(header), {}}, reader.inferred()};
}

}  // namespace

ImportedSave read_json_save(std::string text, const std::string& name, const Schema* schema) {
    TimelineState timeline;
    auto imported = read_json_timeline(std::move(text), name, schema, timeline);
    PayloadWriter writer{printable(name)};
    writer.timeline(timeline);
    imported.contents.payloads.emplace_back(writer.out.view());
    return imported;
}

}  // namespace yore::detail

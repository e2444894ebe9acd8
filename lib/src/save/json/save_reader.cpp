#include "save/json/save.hpp"
#include "save/json/value.hpp"
#include "save/payload/payload.hpp"
#include "storage/codec/codec.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace yore::detail {
namespace {

constexpr std::uint32_t highest_id = slot_limit - 2;

/// The slot and, unless it is erased, the value.
std::vector<Json> change_parts(const Json& change) {
    if (!change.is_array() || change.raw().empty() || change.raw().size() > 2)
        change.must_be("[id, value], or [id] for an erasure");
    return change.items();
}

std::map<std::uint32_t, Json> entities_of(const Json& root) {
    std::map<std::uint32_t, Json> found;
    const auto all = root.find("entities");
    if (all && all->is_array()) {
        for (const Json& values : all->items()) found.emplace(found.size() + 1, values);
    } else if (all) {
        for (const auto& [key, values] : all->members()) {
            std::uint32_t id = 0;
            std::from_chars(key.data(), key.data() + key.size(), id);
            if (key != "global" && (id == 0 || id > highest_id || std::to_string(id) != key)) {
                values.fail(fmt::format(R"(an entity's key is "global" or a number from 1 to {}, not {})", highest_id,
                                        quote(key.substr(0, 80))));
            }
            found.emplace(id, values);
        }
    }
    return found;
}

/// Plays the history, and on reaching the present makes the world what `entities` says, since that is what people edit.
class SaveReader {
public:
    SaveReader(const Json& root, Line& line, const Schema* schema)
        : root_{root}, state_{Access::own(line.world)}, variables_{root.find("variables"), samples(), schema, state_} {}

    [[nodiscard]] const std::vector<const Variable*>& inferred() const { return variables_.inferred; }

    /// Leaves the state at the last turn, and returns the id counter of the present one.
    std::uint32_t play() {
        const Turn present = state_.turn;
        for (const Json& entry : start_) apply(entry, std::nullopt);
        raise_old_entities();
        Turn turn = 0;
        for (const Json& entry : history_) {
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
        }
        check_owners(turn);
        if (turn <= present) reach_present();
        state_.turn = std::max(turn, present);
        return present_next_id_;
    }

private:
    [[nodiscard]] std::map<std::string_view, std::vector<Json>> samples() const {
        std::map<std::string_view, std::vector<Json>> found;
        for (const auto& entity : entities_) {
            for (const auto& [key, value] : entity.second.members()) found[key].push_back(value);
        }
        for (const auto* entries : {&start_, &history_}) {
            for (const Json& entry : *entries) {
                for (const Json& change : listed_in(entry, "changes")) {
                    const auto parts = change_parts(change);
                    if (parts.size() == 2) found[entry.at("variable").string()].push_back(parts[1]);
                }
            }
        }
        return found;
    }

    /// Entities that were spawned before the history begins, and that it never mentions.
    void raise_old_entities() {
        auto first_spawn = highest_id + 1;
        for (const Json& entry : history_) {
            for (const Json& id : listed_in(entry, "spawn"))
                first_spawn = std::min(first_spawn, id.integer<std::uint32_t>(1, highest_id));
        }
        if (const auto counter = root_.find("next_id"); counter && !history_.empty())
            first_spawn = std::min(first_spawn, counter->integer<std::uint32_t>(1, highest_id + 1));
        for (const auto& [id, values] : entities_) {
            if (id < first_spawn && !state_.alive(Id{id}))
                put(entities_variable(), id, Value::of(Tag{}), {}, {}, values);
        }
    }

    /// A change of that turn, or with none a value that is older than the history.
    void put(const Variable& variable, std::uint32_t slot, const Value& value, std::optional<Turn> turn,
             const Cause& cause, const Json& place) {
        Column& column = state_.own(variable);
        const bool had = column.cells.find(slot) != nullptr;
        if (variable.slot == entities_slot) {
            if (!value && !had) place.fail(fmt::format("entity {} is destroyed, but is not alive", slot));
            if (value && turn && slot < state_.next_id) {
                place.fail(
                    fmt::format("entity {} cannot be spawned in turn {}: numbers are never reused, and the next is {}",
                                slot, *turn, state_.next_id));
            }
            if (value) state_.next_id = std::max(state_.next_id, slot + 1);
            if (value && turn) births_[slot] = *turn;
        } else if (variable.slot != streams_slot) {
            held_[slot] += (value ? 1 : 0) - (had ? 1 : 0);
        }
        if (turn && variable.slot != streams_slot) touched_.insert_or_assign(slot, place);
        if (!turn) return value ? column.cells.assign(slot, value.cell()) : place.must_be("[id, value]");
        column.log.stamp(*turn, cause.shared());
        column.write(slot, value.cell());
    }

    void apply(const Json& entry, std::optional<Turn> turn) {
        static const std::vector<std::string> fields{"spawn",   "streams", "variable", "changes",
                                                     "destroy", "turn",    "cause"};
        entry.allow_only(std::span{fields}.first(turn ? fields.size() : 4));
        const Cause cause{entry.find("cause") ? text_from_json(entry.at("cause")) : ""};
        for (const Json& id : listed_in(entry, "spawn"))
            put(entities_variable(), id.integer<std::uint32_t>(1, highest_id), Value::of(Tag{}), turn, cause, id);
        for (const Json& id : listed_in(entry, "destroy"))
            put(entities_variable(), id.integer<std::uint32_t>(1, highest_id), {}, turn, cause, id);
        const auto write = [&](const Variable& variable, const std::vector<Json>& changes) {
            for (const Json& change : changes) {
                const auto parts = change_parts(change);
                const auto slot = parts[0].integer<std::uint32_t>(0, highest_id);
                const Value before{*variable.type, state_.own(variable).cells.find(slot)};
                put(variable, slot, parts.size() == 2 ? value_from_json(parts[1], *variable.type, before) : Value{},
                    turn, cause, change);
            }
        };
        write(streams_variable(), listed_in(entry, "streams"));
        if (entry.find("variable") || entry.find("changes"))
            write(variables_.at(entry.at("variable").string(), entry), entry.at("changes").items());
    }

    void check_owners(Turn turn) {
        if (turn < state_.horizon) return;
        for (const auto& [slot, place] : std::exchange(touched_, {})) {
            if (held_[slot] > 0 && !state_.alive(Id{slot}))
                place.fail(
                    fmt::format("entity {} has values at the end of turn {}, but is not alive then", slot, turn));
        }
    }

    void reach_present() {
        const Cause edited{"edited"};
        std::set<std::pair<const Variable*, std::uint32_t>> stated;
        const auto state_value = [&](const Variable& variable, std::uint32_t slot, const Value& value,
                                     const Json& place) {
            stated.emplace(&variable, slot);
            const Column& column = state_.own(variable);
            if (same_value(column.type(), column.cells.find(slot), value.cell())) return;
            const auto birth = variable.slot != streams_slot ? births_.find(slot) : births_.end();
            const bool old = variable.slot != entities_slot && !column.log.holds(column.cells.link(slot)) &&
                             (birth == births_.end() || birth->second <= column.known_from);
            put(variable, slot, value, old ? std::nullopt : std::optional{state_.turn}, edited, place);
        };
        for (const auto& [id, values] : entities_) {
            if (id != global.number()) state_value(entities_variable(), id, Value::of(Tag{}), values);
            for (const auto& [key, json] : values.members()) {
                const Variable& variable = variables_.at(key, json);
                state_value(variable, id, value_from_json(json, *variable.type), json);
            }
        }
        for (const Json& stream : listed_in(root_, "streams")) {
            const auto parts = change_parts(stream);
            state_value(streams_variable(), parts[0].integer<std::uint32_t>(0, highest_id),
                        value_from_json(parts.back(), type_of<Stream>()), stream);
        }
        for (const auto& column : state_.columns) {
            if (!column || !root_.find(column->variable->slot == streams_slot ? "streams" : "entities")) continue;
            std::vector<std::uint32_t> gone;
            column->cells.each([&](std::uint32_t slot, const Page&) {
                if (!stated.contains({column->variable, slot})) gone.push_back(slot);
            });
            for (const auto slot : gone) put(*column->variable, slot, {}, state_.turn, edited, root_);
        }
        if (const auto counter = root_.find("next_id"))
            state_.next_id = std::max(state_.next_id, counter->integer<std::uint32_t>(1, highest_id + 1));
        check_owners(state_.turn);
        present_next_id_ = state_.next_id;
    }

    Json root_;
    State& state_;
    std::map<std::uint32_t, Json> entities_ = entities_of(root_);
    std::vector<Json> start_ = listed_in(root_, "start");
    std::vector<Json> history_ = listed_in(root_, "history");
    JsonVariables variables_;
    std::uint32_t present_next_id_ = 1;
    std::map<std::uint32_t, Turn> births_;
    std::unordered_map<std::uint32_t, int> held_;  ///< How many values each entity has.
    std::map<std::uint32_t, Json> touched_;        ///< The entities changed since `check_owners`, and where.
};

}  // namespace

ImportedSave read_json_save(std::string text, const std::string& name, const Schema* schema) {
    const JsonFile file{std::move(text), name, {.deepest = deepest_json_value + 8}};
    const Json root = file.root();
    Line line;
    SaveHeader header = read_json_head(root, schema, line);

    const Turn present = line.world.turn();
    SaveReader reader{root, line, schema != nullptr && schema->version() == header.schema_version ? schema : nullptr};
    const auto next_id = reader.play();
    if (present != line.tip) line.seek(present);
    Access::own(line.world).next_id = next_id;
    PayloadWriter writer{printable(name)};
    writer.line(line);
    return {{std::move(header), {std::string{writer.out.view()}}}, reader.inferred()};
}

}  // namespace yore::detail

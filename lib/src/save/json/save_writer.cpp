#include "save/json/save.hpp"
#include "save/json/value.hpp"
#include "world/links/links.hpp"

#include <yore/types/json_text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace yore::detail {
namespace {

constexpr std::string_view before_grid_row = "\n        ";
constexpr JsonLayout entity_layout{.before_first = "\n      ", .after_comma = "\n      ", .after_last = "\n    "};

/// A field of the top object that lists things, one a line, and is written as it goes. It is left out if it has none.
class Section {
public:
    Section(std::ostream& out, std::string_view name, std::string_view brackets)
        : out_{out}, name_{name}, brackets_{brackets} {}

    std::ostream& next() {
        if (!std::exchange(open_, true)) return out_ << ",\n  \"" << name_ << "\": " << brackets_[0] << "\n    ";
        return out_ << ",\n    ";
    }
    void close() {
        if (open_) out_ << "\n  " << brackets_[1];
    }

private:
    std::ostream& out_;
    std::string_view name_;
    std::string_view brackets_;
    bool open_ = false;
};

JsonText exact_text(std::string_view text) { return JsonText::verbatim(text_json(text)); }

JsonText cell_json(const Column& column, const void* cell, const void* before = nullptr) {
    return JsonText::verbatim(value_json({column.type(), cell}, {column.type(), before}, before_grid_row));
}

JsonText known_from_text(const Column& column) {
    return column.has_gaps() ? JsonText{"never"} : JsonText{column.known_from};
}

JsonText change_json(const Column& column, std::uint32_t entity, const void* cell, const void* before = nullptr) {
    if (column.variable->column_key == entities_key) return entity;
    JsonArray change;
    change.add(entity);
    if (cell != nullptr) change.add(cell_json(column, cell, before));
    return change;
}

class SaveWriter {
public:
    SaveWriter(std::ostream& out, const TimelineState& timeline)
        : out_{out}, timeline_{timeline}, state_{Access::state(timeline.world)} {
        timeline.each_ahead([&](const World& later) {
            if (later.turn() == timeline.tip) last_ = later;
        });
        columns_ = Access::state(last_).all_columns();
        for (const Link& link : links_in(state_)) {
            const Column* column = column_of(Access::state(last_), link);
            if (column != nullptr && !column->empty()) continue;
            columns_.push_back(column != nullptr ? column : &Access::own(last_).own(*link.variable));
        }
        sort_by_name(columns_);
        name_keys();
    }

    void write() {
        head();
        variables();
        present();
        start();
        history();
        out_ << "\n}\n";
    }

private:
    /// A variable's key is its name, unless another has that name or it is not UTF-8.
    void name_keys() {
        std::map<std::string_view, int> uses;
        for (const Column* column : columns_) {
            if (column->variable->column_key >= first_user_key) ++uses[column->variable->name];
        }
        int number = 0;
        for (const Column* column : columns_) {
            const auto& name = column->variable->name;
            auto key = name;
            const auto stem = text_json(name).starts_with('"') ? name : "";
            if (column->variable->column_key >= first_user_key && (uses[name] > 1 || stem != name)) {
                do {
                    key = fmt::format("{}#{}", stem, ++number);
                } while (uses.contains(key));
            }
            keys_[column->variable] = std::move(key);
        }
    }

    void head() {
        const auto field = [&](std::string_view name, const JsonText& value) {
            out_ << ",\n  " << JsonText{name} << ": " << value;
        };
        out_ << "{\n  \"yore\": " << JsonText{json_format};
        field("game", exact_text(timeline_.world.schema().game()));
        field("version", timeline_.world.schema().version());
        field("seed", JsonText::verbatim(whole_json(state_.seed)));
        field("turn", state_.turn);
        field("next_id", state_.next_id);
        if (!timeline_.rests.empty()) field("rests", JsonArray::of(timeline_.rests));
        if (timeline_.barrier) field("barrier", *timeline_.barrier);
        if (state_.horizon != 0) field("horizon", state_.horizon);
        for (const auto& [key, name] :
             {std::pair{entities_key, "entities_known_from"}, std::pair{streams_key, "streams_known_from"}}) {
            const Column* column = state_.columns.find(key);
            if (column != nullptr && column->known_from != 0) field(name, known_from_text(*column));
        }
    }

    void variables() {
        Section section{out_, "variables", "{}"};
        for (const Column* column : columns_) {
            if (column->variable->column_key < first_user_key) continue;
            const auto& key = keys_[column->variable];
            const auto& name = column->variable->name;
            const auto type = exact_text(is_point(column->type()) ? column->type().name : structure(column->type()));
            JsonObject entry;
            if (key != name) entry.add("name", exact_text(name));
            entry.add("type", type);
            const Link* link = link_for(state_, *column->variable);
            if (link != nullptr) entry.add("link", on_destroy_name(link->on_destroy));
            if (column->known_from != 0) entry.add("known_from", known_from_text(*column));
            const bool only_type =
                key == name && link == nullptr && column->known_from == 0 && type.str().starts_with('"');
            section.next() << JsonText{key} << ": " << (only_type ? type : entry);
        }
        section.close();
    }

    void present() {
        std::map<std::uint32_t, std::vector<const Column*>> owners;
        for (const Column* latest : columns_) {
            const Column* column = state_.column(*latest->variable);
            if (column == nullptr || column->variable->column_key == streams_key) continue;
            column->cells.each([&](std::uint32_t entity, const void*) { owners[entity].push_back(column); });
        }
        Section entities{out_, "entities", "{}"};
        for (const auto& [entity, columns] : owners) {
            JsonObject values{entity_layout};
            for (const Column* column : columns) {
                if (column->variable->column_key != entities_key)
                    values.add(keys_[column->variable], cell_json(*column, column->cells.find(entity)));
            }
            entities.next() << JsonText{entity == global.number() ? "global" : std::to_string(entity)} << ": "
                            << values;
        }
        entities.close();
        Section streams{out_, "streams", "[]"};
        if (const Column* column = state_.streams()) {
            column->cells.each([&](std::uint32_t entity, const void*) {
                streams.next() << change_json(*column, entity, column->cells.find(entity));
            });
        }
        streams.close();
    }

    /// Adds the changes to an entry, under the fields that say what they are.
    JsonObject& add_changes(JsonObject& entry, const Column& column, bool erases, const JsonText& changes) {
        if (column.variable->column_key == entities_key) return entry.add(erases ? "destroy" : "spawn", changes);
        if (column.variable->column_key == streams_key) return entry.add("streams", changes);
        return entry.add("variable", keys_[column.variable]).add("changes", changes);
    }

    /// The values older than the history, but for those that are still the present ones.
    void start() {
        Section section{out_, "start", "[]"};
        for (const Column* latest : columns_) {
            const Column* column = state_.column(*latest->variable);
            if (column == nullptr) continue;
            JsonArray changes;
            column->first_values().each([&](std::uint32_t entity, const void* cell) {
                if (column->newest_record(entity, column->log.records.begin()) != 0)
                    changes.add(change_json(*column, entity, cell));
            });
            JsonObject entry;
            if (!changes.empty()) section.next() << add_changes(entry, *column, false, changes);
        }
        section.close();
    }

    void history() {
        struct Group {
            const Mark* mark;
            const Column* column;
            bool destroys;
            JsonArray changes;
        };
        std::vector<Group> groups;
        for (const Column* column : columns_) {
            column->edits(column->log.marks.begin(), [&](const Edit& edit) {
                const bool destroys = column->variable->column_key == entities_key && edit.after == nullptr;
                if (groups.empty() || groups.back().mark != edit.mark || groups.back().destroys != destroys)
                    groups.push_back({edit.mark, column, destroys, JsonArray{}});
                groups.back().changes.add(change_json(*column, edit.entity, edit.after, edit.before));
            });
        }
        std::ranges::stable_sort(groups, {}, [](const Group& group) { return Moment{*group.mark}; });
        std::map<const std::string*, JsonText> causes;
        Section section{out_, "history", "[]"};
        Turn listed = state_.turn;
        const auto list_idle_turns_before = [&](Turn turn) {
            while (listed + 1 < turn) section.next() << JsonObject{}.add("turn", ++listed);
            listed = std::max(listed, turn);
        };
        for (const auto& [mark, column, destroys, changes] : groups) {
            list_idle_turns_before(mark->turn);
            JsonObject entry;
            entry.add("turn", mark->turn);
            if (mark->cause != nullptr) {
                if (!causes.contains(mark->cause)) causes.emplace(mark->cause, exact_text(*mark->cause));
                entry.add("cause", causes.at(mark->cause));
            }
            if (mark->by != Id{}) entry.add("by", mark->by.number());
            section.next() << add_changes(entry, *column, destroys, changes);
        }
        list_idle_turns_before(timeline_.tip + 1);
        section.close();
    }

    std::ostream& out_;
    const TimelineState& timeline_;
    const State& state_;
    World last_ = timeline_.world;  ///< After the turns ahead.
    std::vector<const Column*> columns_;
    std::map<const Variable*, std::string> keys_;
};

}  // namespace

void write_json_save(std::ostream& out, const TimelineState& timeline) { SaveWriter{out, timeline}.write(); }

}  // namespace yore::detail

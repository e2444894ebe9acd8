#include "save/json/save.hpp"
#include "save/json/value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

namespace yore::detail {
namespace {

constexpr std::string_view before_grid_row = "\n        ";

/// A field of the top object that lists things, one a line. It is left out if it has none.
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

std::string known_from_text(const Column& column) {
    return column.has_gaps() ? R"("never")" : std::to_string(column.known_from);
}

class SaveWriter {
public:
    SaveWriter(std::ostream& out, const Line& line) : out_{out}, line_{line}, state_{Access::state(line.world)} {
        line.each_ahead([&](const World& later) {
            if (later.turn() == line.tip) last_ = later;
        });
        columns_ = Access::state(last_).all_columns();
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
        std::map<std::string, int> uses;
        for (const Column* column : columns_) {
            if (column->variable->column_key >= first_user_key) ++uses[text_json(column->variable->name)];
        }
        int number = 0;
        for (const Column* column : columns_) {
            const auto& name = column->variable->name;
            auto key = text_json(name);
            const auto stem = key.starts_with('"') ? name : "";
            if (column->variable->column_key >= first_user_key && (uses[key] > 1 || stem != name)) {
                do {
                    key = text_json(fmt::format("{}#{}", stem, ++number));
                } while (uses.contains(key));
            }
            keys_[column->variable] = std::move(key);
        }
    }

    void head() {
        const auto field = [&](std::string_view name, const auto& value) {
            out_ << fmt::format(",\n  \"{}\": {}", name, value);
        };
        out_ << fmt::format("{{\n  \"yore\": {}", json_format);
        field("game", text_json(line_.world.schema().game()));
        field("version", line_.world.schema().version());
        field("seed", whole_json(state_.seed));
        field("turn", state_.turn);
        field("next_id", state_.next_id);
        if (!line_.rests.empty()) field("rests", fmt::format("[{}]", fmt::join(line_.rests, ", ")));
        if (line_.barrier) field("barrier", *line_.barrier);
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
            const auto name = text_json(column->variable->name);
            const auto type = text_json(is_point(column->type()) ? column->type().name : structure(column->type()));
            section.next() << key << ": ";
            if (key == name && column->known_from == 0 && type.starts_with('"')) {
                out_ << type;
                continue;
            }
            out_ << '{' << (key != name ? R"("name": )" + name + ", " : "") << R"("type": )" << type
                 << (column->known_from != 0 ? R"(, "known_from": )" + known_from_text(*column) : "") << '}';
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
            entities.next() << (entity == global.number() ? R"("global": {)" : fmt::format(R"("{}": {{)", entity));
            bool first = true;
            for (const Column* column : columns) {
                if (column->variable->column_key == entities_key) continue;
                out_ << (std::exchange(first, false) ? "\n      " : ",\n      ") << keys_[column->variable] << ": "
                     << value_json({column->type(), column->cells.find(entity)}, {}, before_grid_row);
            }
            out_ << (first ? "}" : "\n    }");
        }
        entities.close();
        Section streams{out_, "streams", "[]"};
        if (const Column* column = state_.streams()) {
            column->cells.each([&](std::uint32_t entity, const void*) {
                streams.next() << change(*column, entity, column->cells.find(entity), nullptr);
            });
        }
        streams.close();
    }

    static std::string change(const Column& column, std::uint32_t entity, const void* cell, const void* before) {
        if (column.variable->column_key == entities_key) return std::to_string(entity);
        if (cell == nullptr) return fmt::format("[{}]", entity);
        return fmt::format("[{}, {}]", entity,
                           value_json({column.type(), cell}, {column.type(), before}, before_grid_row));
    }

    /// The fields that say what the changes of an entry are.
    std::string subject(const Column& column, bool erases) {
        if (column.variable->column_key == entities_key) return erases ? R"("destroy": [)" : R"("spawn": [)";
        if (column.variable->column_key == streams_key) return R"("streams": [)";
        return fmt::format(R"("variable": {}, "changes": [)", keys_[column.variable]);
    }

    /// The values older than the history, but for those that are still the present ones.
    void start() {
        Section section{out_, "start", "[]"};
        for (const Column* latest : columns_) {
            const Column* column = state_.column(*latest->variable);
            if (column == nullptr) continue;
            std::vector<std::string> changes;
            column->first_values().each([&](std::uint32_t entity, const void* cell) {
                if (column->newest_record(entity, column->log.records.begin()) != 0)
                    changes.push_back(change(*column, entity, cell, nullptr));
            });
            if (!changes.empty())
                section.next() << fmt::format("{{{}{}]}}", subject(*column, false), fmt::join(changes, ", "));
        }
        section.close();
    }

    void history() {
        struct Group {
            const Mark* mark;
            const Column* column;
            bool destroys;
            std::string changes;
        };
        std::vector<Group> groups;
        for (const Column* column : columns_) {
            column->edits(column->log.marks.begin(), [&](const Edit& edit) {
                const bool destroys = column->variable->column_key == entities_key && edit.after == nullptr;
                if (groups.empty() || groups.back().mark != edit.mark || groups.back().destroys != destroys) {
                    groups.push_back({edit.mark, column, destroys, {}});
                } else {
                    groups.back().changes += ", ";
                }
                groups.back().changes += change(*column, edit.entity, edit.after, edit.before);
            });
        }
        std::ranges::stable_sort(groups, {}, [](const Group& group) { return Moment{*group.mark}; });
        std::map<const std::string*, std::string> causes{{nullptr, ""}};
        Section section{out_, "history", "[]"};
        Turn listed = state_.turn;
        const auto list_idle_turns_before = [&](Turn turn) {
            while (listed + 1 < turn) section.next() << fmt::format(R"({{"turn": {}}})", ++listed);
            listed = std::max(listed, turn);
        };
        for (const auto& [mark, column, destroys, changes] : groups) {
            const auto [cause, fresh] = causes.try_emplace(mark->cause);
            if (fresh) cause->second = R"("cause": )" + text_json(*mark->cause) + ", ";
            list_idle_turns_before(mark->turn);
            section.next() << R"({"turn": )" << std::to_string(mark->turn) << ", " << cause->second
                           << (mark->by != Id{} ? fmt::format(R"("by": {}, )", mark->by.number()) : "")
                           << subject(*column, destroys) << changes << "]}";
        }
        list_idle_turns_before(line_.tip + 1);
        section.close();
    }

    std::ostream& out_;
    const Line& line_;
    const State& state_;
    World last_ = line_.world;  ///< After the turns ahead.
    std::vector<const Column*> columns_;
    std::map<const Variable*, std::string> keys_;
};

}  // namespace

void write_json_save(std::ostream& out, const Line& line) { SaveWriter{out, line}.write(); }

}  // namespace yore::detail

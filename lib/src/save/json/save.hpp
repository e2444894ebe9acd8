#pragma once

// A whole save as the JSON of docs/json.md, and back.

#include "save/json/outline.hpp"
#include "save/loading/timeline_state.hpp"

#include <yore/save/store.hpp>

#include <set>

namespace yore::detail {

inline constexpr int json_format = 1;
inline constexpr std::size_t largest_json_save = std::size_t{1} << 30U;

/// For a timeline that was loaded, and so holds nothing that a save leaves out.
void write_json_save(std::ostream& out, const TimelineState& timeline);

struct ImportedSave {
    SaveContents contents;
    /// The variables whose types were worked out from their values.
    std::vector<const Variable*> inferred;
};

/// The save that `text` describes. `schema` may be null. Throws `Error` with `name`, the line and the cause.
[[nodiscard]] ImportedSave read_json_save(std::string text, const std::string& name, const Schema* schema);

/// The variables of a JSON save, by the keys that it uses for them.
class JsonVariables {
public:
    /// Takes each type from the file's `variables`, or else from the schema, or else from the `outline` of its values.
    JsonVariables(const std::optional<Json>& declared, const JsonOutline& outline, const Schema* schema, State& state);

    /// Fails at `place` if nothing gives it a type.
    [[nodiscard]] const Variable& at(std::string_view key, const Json& place);

    [[nodiscard]] const std::map<std::string, const Variable*, std::less<>>& by_key() const { return by_key_; }
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    /// Those whose types were worked out from their values, in order of name.
    [[nodiscard]] std::vector<const Variable*> inferred() const;

private:
    void declare(std::string_view key, const Json& entry);
    const Variable& add(std::string_view key, std::string_view name, const Type& type, const Json& place);

    const JsonOutline& outline_;
    const Schema* schema_;
    State& state_;
    std::map<std::string, const Variable*, std::less<>> by_key_;
    std::vector<Link> links_;
    std::set<std::string> inferred_;
    std::set<std::pair<std::string_view, std::string_view>> names_and_tags_;
};

/// Throws `Error` unless the top object has the fields of a save, in a form that this build reads.
void check_json_fields(const Json& root);

/// Reads into `timeline` all that is not a variable, an entity or a change. A game or a version that is left out is
/// that of `schema`, which may be null.
[[nodiscard]] SaveHeader read_json_head(const Json& root, const JsonOutline& outline, const Schema* schema,
                                        TimelineState& timeline);

/// The turn before which a column is pruned, as the file states it.
[[nodiscard]] Turn known_from_json(const Json& json, Turn present);

}  // namespace yore::detail

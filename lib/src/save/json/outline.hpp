#pragma once

// A JSON save may be far too large to hold as a tree, so its long lists are read an item at a time, in two passes.

#include "save/json/inferred_type.hpp"
#include "types/json/json.hpp"

#include <yore/storage/detail/column.hpp>

#include <array>
#include <map>

namespace yore::detail {

inline constexpr std::uint32_t highest_json_id = key_limit - 2;
/// The `JsonOptions::long_fields` of a save.
inline constexpr std::array<std::string_view, 3> long_save_fields{"entities", "start", "history"};

/// What the first pass finds: all that must be known before the history can be played.
struct JsonOutline {
    /// Throws `Error` for an entity that is given twice.
    explicit JsonOutline(const Json& root);

    std::vector<std::uint32_t> ids;                   ///< Of `entities`, in order.
    std::uint32_t first_spawn = highest_json_id + 1;  ///< The lowest id that the history spawns.
    std::optional<Turn> last_turn;                    ///< Of the history, if it has any entries.
    /// For each key that `variables` lacks.
    std::map<std::string, InferredType, std::less<>> undeclared;
};

/// These visit nothing if the field is left out, and what they pass lasts only for that call.
void each_entity(const Json& root, Callback<void(std::uint32_t id, const Json& values)> visit);
/// The entries of `start` or `history`.
void each_entry(const Json& root, std::string_view field, Callback<void(const Json&)> visit);
/// The items of any other list, such as an entry's `changes`.
void each_listed(const Json& object, std::string_view field, Callback<void(const Json&)> visit);

/// The id and, unless it is erased, the value.
[[nodiscard]] std::vector<Json> change_parts(const Json& change);

}  // namespace yore::detail

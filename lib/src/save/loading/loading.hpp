#pragma once

#include "save/payload/payload.hpp"

namespace yore::detail {

/// The only way by which a world that holds anything gets a schema. Another game's and a newer one are refused, an
/// older one is migrated, and variables take the types that the schema or the program gives them; see also
/// `repair_links`. A world that this build made under no game or version is taken to be up to date. Throws
/// `UnreadableSave`, which starts with `name`. O(variables), and O(history) of each that changes.
[[nodiscard]] TimelineState meet_schema(TimelineState timeline, const std::shared_ptr<const Schema>& schema,
                                        std::string_view name);

/// Whether a game chose this schema, as it did not a blank one or one that only repeats a save's header.
[[nodiscard]] bool is_given(const Schema& schema);

/// What a save holds, once it has met the schema. With none, it keeps its own game, version and links.
[[nodiscard]] TimelineState load_timeline(const SaveContents& contents, std::string_view name, const Schema* schema);

struct LoadedTimeline {
    TimelineState timeline;
    /// The save is in today's format, and meeting the schema changed nothing that it holds. So later turns make as much
    /// sense after its payloads as after a new snapshot.
    bool is_as_saved = false;
};

/// The same, for a game that will write on.
[[nodiscard]] LoadedTimeline load_to_continue(const SaveContents& contents, std::string_view name,
                                              const Schema* schema);

/// The same with every variable in the type that the save describes, as a tool for any game needs it.
[[nodiscard]] TimelineState load_timeline_as_saved(const SaveContents& contents, std::string_view name);

}  // namespace yore::detail

#include "save/loading/loading.hpp"

#include "save/loading/link_repair.hpp"
#include "save/loading/migrator.hpp"
#include "save/loading/saved_outline.hpp"
#include "types/reflection/registry.hpp"
#include "types/system/log.hpp"
#include "world/conversion.hpp"
#include "world/links/links.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

using Reason = UnreadableSave::Reason;

/// Gives a refusal the name of the save and both versions.
[[noreturn]] void refuse_load(const UnreadableSave& error, std::string_view name, int saved, int wanted) {
    const bool of_class = error.reason() == Reason::newer_schema;
    auto context = std::string{error.reason() == Reason::damaged ? "is damaged" : "cannot be loaded"};
    if (!of_class && saved != wanted) context += fmt::format(" from schema version {} to {}", saved, wanted);
    throw UnreadableSave{error.reason(), fmt::format("{} {}: {}", name, context, error.what()),
                         of_class ? error.saved_version() : saved, of_class ? error.schema_version() : wanted};
}

void check_header(const SaveHeader& header, const Schema& schema, std::string_view name) {
    const auto& [game, version] = header;
    if (!game.empty() && !schema.game().empty() && game != schema.game()) {
        throw UnreadableSave{Reason::foreign,
                             fmt::format("{} is a save of {}, not of {}", name, quote(game), quote(schema.game())),
                             version, schema.version()};
    }
    if (version > schema.version()) {
        throw UnreadableSave{
            Reason::newer_schema,
            fmt::format("{} was saved at schema version {}, and this build reads up to {}; update the game", name,
                        version, schema.version()),
            version, schema.version()};
    }
}

/// A timeline under a schema that only repeats the save. `wanted` is the version that messages name.
TimelineState read_timeline(const SaveContents& contents, std::string_view name, int wanted, ChooseType choose) try {
    TimelineState timeline = read_payloads(contents.payloads, choose);
    give_saved_schema(timeline.world, contents.header);
    return timeline;
} catch (const UnreadableSave& error) {
    refuse_load(error, name, contents.header.schema_version, wanted);
}

/// A column may be empty at the cursor, and hold something in the turns ahead.
bool needs_conversion(const State& state, const ProgramTypes& types) {
    bool needs = false;
    state.columns.each([&](const Column& column) {
        needs = needs || (column.variable->column_key >= first_user_key &&
                          &types.type_for(column.variable->name, column.type()) != &column.type());
    });
    return needs;
}

/// Takes the timeline through `migrated`, with the turns ahead of its cursor if they still follow from its present.
TimelineState upgraded(TimelineState timeline, std::string_view name, Callback<Migrator(World)> migrated) {
    const World present = timeline.world;
    const Turn cursor = present.turn();
    std::optional<Migrator> done;
    if (timeline.tip != cursor) {
        timeline.seek(timeline.tip);
        timeline.ahead.clear();
        try {
            done = migrated(timeline.world);
            if (done->edited || earliest_whole(done->world) > cursor) done.reset();
        } catch (const UnreadableSave& error) {
            if (error.reason() != Reason::wrong_shape) throw;
        }
    }
    if (!done) done = migrated(present);
    if (const Turn dropped = timeline.tip - done->world.turn(); dropped > 0) {
        done->losses.push_back(fmt::format(
            "its {} undone turns are dropped, since {}", dropped,
            done->edited ? "a migration edits the present" : "they hold a value that no longer fits its type"));
        timeline.tip = cursor;
        std::erase_if(timeline.rests, [&](Turn rest) { return rest > cursor; });
    }
    timeline.world = std::move(done->world);
    if (timeline.tip != cursor) timeline.seek(cursor);
    if (done->edited) timeline.set_barrier(cursor);
    if (!done->losses.empty()) Access::own(timeline.world).origin = Origin::trimmed_save;
    for (const auto& loss : done->losses) warn(fmt::format("{}: {}", name, loss));
    return timeline;
}

}  // namespace

TimelineState meet_schema(TimelineState timeline, const std::shared_ptr<const Schema>& schema, std::string_view name) {
    const Origin origin = Access::state(timeline.world).origin;
    SaveHeader header = header_of(timeline.world);
    if (origin == Origin::this_build && header == SaveHeader{}) header.schema_version = schema->version();
    check_header(header, *schema, name);
    const bool old = header.schema_version < schema->version();
    const ProgramTypes types{*schema};
    const auto had = links_in(Access::state(timeline.world));
    const bool has_new_link = std::ranges::any_of(schema->links(), [&](const Link& link) {
        return !schema->is_transient(*link.variable) && std::ranges::count(had, link) == 0;
    });
    // A save may have been edited as JSON.
    const bool may_be_broken = old || has_new_link || timeline.world.schema().from_save();
    try {
        if (old && origin == Origin::trimmed_save) {
            throw UnreadableSave{Reason::migration,
                                 "it was loaded without values that its migration may need; give the schema to load"};
        }
        if (old || needs_conversion(Access::state(timeline.world), types)) {
            timeline = upgraded(std::move(timeline), name, [&](World world) {
                Migrator migrator{std::move(world)};
                migrator.run(header.schema_version, schema, types);
                return migrator;
            });
        } else {
            adopt(Access::own(timeline.world), schema);
        }
        if (may_be_broken && !schema->links().empty()) repair_links(timeline, old || has_new_link, name);
        return timeline;
    } catch (const UnreadableSave& error) {
        refuse_load(error, name, header.schema_version, schema->version());
    }
}

bool is_given(const Schema& schema) {
    if (!schema.declarations().empty() || schema.mode() != Schema::Mode::open) return true;
    return !schema.from_save() && (!schema.game().empty() || schema.version() != 0);
}

TimelineState load_timeline_as_saved(const SaveContents& contents, std::string_view name) {
    TimelineState timeline = read_timeline(contents, name, contents.header.schema_version,
                                           // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types never die
                                           [](std::string_view, const Type& saved) -> const Type& { return saved; });
    restore_indexes(Access::own(timeline.world));
    return timeline;
}

namespace {

TimelineState read_and_meet(const SaveContents& contents, std::string_view name, const Schema* schema,
                            Callback<void(const TimelineState&)> before_meeting) {
    const auto& [game, version] = contents.header;
    auto wanted = std::make_shared<const Schema>(schema != nullptr ? *schema : Access::schema_from_save(game, version));
    check_header(contents.header, *wanted, name);
    const ProgramTypes types{*wanted};
    const bool old = version < wanted->version();
    // A variable that has not changed is read straight into the program's type.
    const auto choose = [&](std::string_view variable, const Type& saved) -> const Type& {
        const Type& type = old ? saved : types.type_for(variable, saved);
        return type.savable && same_throughout(saved, type) ? type : saved;
    };
    TimelineState timeline = read_timeline(contents, name, wanted->version(), choose);
    if (!is_given(*wanted))
        wanted = std::make_shared<const Schema>(Access::with_links(*wanted, timeline.world.schema().links()));
    before_meeting(timeline);
    timeline = meet_schema(std::move(timeline), wanted, name);
    std::vector<const Variable*> variables;
    for (const Column* column : Access::state(timeline.world).all_columns()) {
        if (column->variable->column_key >= first_user_key) variables.push_back(column->variable);
    }
    note_loaded(variables);
    return timeline;
}

}  // namespace

TimelineState load_timeline(const SaveContents& contents, std::string_view name, const Schema* schema) {
    return read_and_meet(contents, name, schema, [](const TimelineState&) {});
}

LoadedTimeline load_to_continue(const SaveContents& contents, std::string_view name, const Schema* schema) {
    std::optional<SavedOutline> saved;
    auto timeline = read_and_meet(contents, name, schema, [&](const TimelineState& read) { saved.emplace(read); });
    const bool is_as_saved = contents.payloads.front().starts_with(static_cast<char>(Entry::world)) && saved &&
                             saved->matches(SavedOutline{timeline});
    return {std::move(timeline), is_as_saved};
}

}  // namespace yore::detail

#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "save/json/save.hpp"
#include "save/loading/loading.hpp"
#include "timeline/replay_record.hpp"
#include "tools/tool_access.hpp"

#include <yore/tools/save_file.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace {

SaveFacts facts_from(const detail::Salvage& found, std::size_t size, const std::string& name) {
    return {name, size, found.format, found.kind == detail::SaveKind::autosave, found.contents.torn};
}

/// A payload can pass its checksum and still break the format, so this looks for the most payloads that load.
std::optional<detail::TimelineState> load_longest(const SaveContents& contents, const std::string& name,
                                                  std::optional<UnreadableSave>& damage) {
    std::optional<detail::TimelineState> timeline;
    std::size_t sound = 0;
    std::size_t broken = contents.payloads.size() + 1;
    for (auto count = contents.payloads.size(); count > sound; count = (sound + broken) / 2) {
        const auto first = contents.payloads.begin();
        try {
            timeline = detail::load_timeline_as_saved(
                {contents.header, {first, first + static_cast<std::ptrdiff_t>(count)}}, name);
            sound = count;
        } catch (const UnreadableSave& error) {
            damage = error;
            broken = count;
        }
    }
    return timeline;
}

}  // namespace

struct SaveFile::Contents {
    SaveFacts facts;
    detail::TimelineState timeline;
    std::optional<detail::TimelineState> browsed = {};  ///< A copy of `timeline`, whose cursor `world_at` moves.
};

const std::size_t SaveFile::max_json_size = detail::largest_json_save;

SaveFile::SaveFile(Contents&& contents) : contents_{std::make_unique<Contents>(std::move(contents))} {}
SaveFile::SaveFile(SaveFile&& other) noexcept = default;
SaveFile& SaveFile::operator=(SaveFile&& other) noexcept = default;
SaveFile::~SaveFile() = default;

SaveFile::Contents& SaveFile::contents() const {
    if (!contents_) throw StaleHandle{"this SaveFile was moved from"};
    return *contents_;
}

SaveFile SaveFile::open(const std::filesystem::path& path) {
    return open_bytes(detail::read_save_bytes(path), detail::shown_path(path));
}

SaveFile SaveFile::open(std::istream& in, std::string_view name) {
    return open_bytes(detail::read_save_bytes(in, printable(name)), printable(name));
}

SaveFile SaveFile::open_bytes(const std::string& bytes, const std::string& name) {
    const auto found = detail::salvage_save(bytes, name);
    detail::report_salvage(found, bytes.size(), name);
    return SaveFile{{facts_from(found, bytes.size(), name), detail::load_timeline_as_saved(found.contents, name)}};
}

SaveFile::Salvage SaveFile::salvage(const std::filesystem::path& path) {
    return salvage_bytes([&] { return detail::read_save_bytes(path); }, detail::shown_path(path));
}

SaveFile::Salvage SaveFile::salvage(std::istream& in, std::string_view name) {
    return salvage_bytes([&] { return detail::read_save_bytes(in, printable(name)); }, printable(name));
}

SaveFile::Salvage SaveFile::salvage_bytes(detail::Callback<std::string()> read, const std::string& name) {
    Salvage left;
    try {
        const auto bytes = read();
        const auto found = detail::salvage_save(bytes, name);
        left.damage = found.damage;
        left.torn = found.contents.torn;
        if (auto timeline = load_longest(found.contents, name, left.damage))
            left.save = SaveFile{{facts_from(found, bytes.size(), name), *std::move(timeline)}};
    } catch (const UnreadableSave& error) {
        left.damage = error;
    }
    for (const auto not_damage : {UnreadableSave::Reason::missing, UnreadableSave::Reason::io,
                                  UnreadableSave::Reason::foreign, UnreadableSave::Reason::newer_format}) {
        if (left.damage && left.damage->reason() == not_damage) throw UnreadableSave{*left.damage};
    }
    return left;
}

SaveFile::Import SaveFile::from_json(std::string json, const std::string& name) {
    const SaveFacts facts{.name = printable(name), .size = json.size(), .format = detail::container_format};
    const auto imported = detail::read_json_save(std::move(json), name, nullptr);
    Import made{SaveFile{{facts, detail::load_timeline_as_saved(imported.contents, facts.name)}}, {}};
    for (const auto* variable : imported.inferred) made.inferred.push_back(detail::ToolAccess::wrap(*variable));
    return made;
}

const SaveFacts& SaveFile::facts() const { return contents().facts; }
World SaveFile::world() const { return contents().timeline.world; }
Turn SaveFile::latest() const { return contents().timeline.tip; }
const std::vector<Turn>& SaveFile::rests() const { return contents().timeline.rests; }
std::optional<Turn> SaveFile::barrier() const { return contents().timeline.barrier; }

World SaveFile::world_at(Turn turn) {
    auto& [saved, timeline, browsed] = contents();
    if (turn > timeline.tip)
        throw Error{fmt::format("{} has no turn {}: its last is {}", saved.name, turn, timeline.tip)};
    if (turn == timeline.world.turn() || turn < detail::earliest_whole(timeline.world))
        return timeline.world.as_of(turn);
    if (!browsed) browsed = timeline.copy();
    browsed->seek(turn);
    return browsed->world;
}

void SaveFile::prune(const Keep& keep) {
    detail::TimelineState& timeline = contents().timeline;
    contents().browsed.reset();
    const Keep with_record = detail::keeping_whole_record(keep, timeline.world);
    timeline.world = std::move(timeline.world).pruned(with_record);
    timeline.forget_rests_before(detail::earliest_whole(timeline.world));
}

std::string SaveFile::to_bytes(std::string_view destination) const {
    const auto name = printable(destination);
    detail::PayloadWriter writer{name};
    writer.timeline(contents().timeline);
    auto bytes = detail::pack_save(detail::header_of(world()), writer.out.view(), name);
    static_cast<void>(detail::load_timeline_as_saved(detail::unpack_save(bytes, name), "the result"));
    return bytes;
}

void SaveFile::write_json(std::ostream& out) const { detail::write_json_save(out, contents().timeline); }

}  // namespace yore

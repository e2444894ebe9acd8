#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "save/files/journal.hpp"
#include "save/payload/payload.hpp"

#include <yore/tools/save_follower.hpp>
#include <yore/types/detail/mix.hpp>
#include <yore/world/schema.hpp>

namespace yore {
namespace {

/// Reading on keeps the turns that the game has since pruned or discarded. Past this multiple of what a compacted file
/// holds, and some slack, that file is read instead.
constexpr std::uint64_t most_held_per_saved = 8;
constexpr std::uint64_t held_slack = 64U << 10U;

}  // namespace

struct SaveFollower::Contents {
    std::string name;
    std::optional<detail::FileStamp> stamp = {};  ///< Of the file as it was last met. All zeros if it was missing.
    std::uint64_t size = 0;
    detail::Salvage found = {};
    std::unique_ptr<detail::PayloadStream> stream = {};  ///< Null while there is no save.
    std::uint64_t held_bytes = 0;                        ///< Of the payloads that `stream` has played.

    /// Reads only what is new. False unless the file starts with the frames that were read, or takes over from them.
    bool read_on(const std::filesystem::path& path) {
        const auto file = detail::current_disk().open(path, detail::Disk::Access::read);
        size = file->stamp().size;
        detail::check_save_size(size, name);
        const bool has_grown =
            found.kind == detail::SaveKind::autosave && size >= found.chain.end && holds_link(*file, found.chain);
        if (!has_grown && !cross_handover(*file)) return false;
        const auto start = found.chain.end;
        detail::take_later_frames({read_range(*file, start, size - start), start}, name, found);
        return true;
    }

    /// Finishes the old file from the new one's handover, and goes on from that frame. Of the frames before it, only
    /// the heads are read.
    bool cross_handover(detail::DiskFile& file) {
        const auto head_size = detail::file_head_size(read_range(file, 0, detail::prelude_size), name);
        const auto next = detail::read_file_head(read_range(file, 0, head_size), name);
        if (next.kind != detail::SaveKind::autosave || next.header != found.contents.header) return false;
        for (auto chain = next.chain;;) {
            const auto head = detail::read_frame_head({read_range(file, chain.end, detail::frame_head_size), chain.end},
                                                      chain.end, chain.salt);
            if (!head || chained(chain, *head).end > size) return false;
            if (head->kind != detail::FrameKind::handover) {
                chain = chained(chain, *head);
                continue;
            }
            const auto body = read_range(file, chain.end + detail::frame_head_size, head->stored_size);
            const auto handover = detail::read_handover(body);
            if (!handover || held_bytes > (most_held_per_saved * chain.payload_bytes) + held_slack ||
                detail::hash_bytes(body, chain.link) != head->body_checksum || !finish_old_file(*handover)) {
                return false;
            }
            found.kind = next.kind;
            found.format = next.format;
            found.chain = chained(chain, *head);
            return true;
        }
    }

    /// Each frame's checksum vouches for all before it, so only the very file that was being read can pass.
    bool finish_old_file(const detail::Handover& handover) {
        if (found.chain.end < handover.tail.start) return false;
        detail::take_later_frames(handover.tail, name, found);
        return found.chain.end == handover.tail.end() && found.chain.link == handover.link;
    }

    void read_afresh(const std::filesystem::path& path) {
        stream = detail::PayloadStream::start();
        held_bytes = 0;
        const auto bytes = detail::read_save_bytes(detail::current_disk(), path, name);
        size = bytes.size();
        found = detail::salvage_save(bytes, name);
        if (found.damage) throw UnreadableSave{*found.damage};
    }

    std::optional<Turn> catch_up(const std::filesystem::path& path) {
        try {
            if (stream && stamp != detail::FileStamp{} && read_on(path)) return play();
        } catch (const UnreadableSave&) {
            stream.reset();  // Only a reading from the start shows whether the file itself is at fault.
        }
        read_afresh(path);
        return play();
    }

    std::optional<Turn> play() try {
        if (found.contents.payloads.empty()) return std::nullopt;
        for (const auto& payload : found.contents.payloads) held_bytes += payload.size();
        const Turn first = stream->play(std::exchange(found.contents.payloads, {}));
        if (first == 0) detail::give_saved_schema(stream->at_tip().world, found.contents.header);
        return first;
    } catch (const UnreadableSave& error) {
        detail::refuse_save(error.reason(), name, std::string{"cannot be loaded: "} + error.what());
    }
};

SaveFollower::SaveFollower(const std::filesystem::path& path)
    : path_{path}, contents_{std::make_unique<Contents>(Contents{detail::shown_path(path)})} {}

SaveFollower::~SaveFollower() = default;

std::optional<Turn> SaveFollower::poll() {
    Contents& now = *contents_;
    try {
        const auto stamp = detail::current_disk().stamp(path_).value_or(detail::FileStamp{});
        if (std::exchange(now.stamp, stamp) == stamp) return std::nullopt;
        return now.catch_up(path_);
    } catch (const std::system_error& error) {
        now.stream.reset();
        detail::refuse_save(UnreadableSave::Reason::io, now.name, "cannot be read: " + error.code().message());
    } catch (...) {
        now.stream.reset();
        throw;
    }
}

SaveFollower::Contents& SaveFollower::contents() const {
    if (!contents_->stream) throw Error{contents_->name + " has not been read; wait until poll() gives a turn"};
    return *contents_;
}

World SaveFollower::world() const { return contents().stream->at_tip().world; }
Turn SaveFollower::cursor() const { return contents().stream->cursor(); }
const std::set<Turn>& SaveFollower::rests() const { return contents().stream->rests(); }
std::optional<Turn> SaveFollower::barrier() const { return contents().stream->at_tip().barrier; }

SaveFacts SaveFollower::facts() const {
    const Contents& now = contents();
    return {now.name, static_cast<std::size_t>(now.size), now.found.format,
            now.found.kind == detail::SaveKind::autosave, now.found.contents.torn};
}

}  // namespace yore

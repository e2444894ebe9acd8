#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "save/payload/payload.hpp"

#include <yore/tools/save_follower.hpp>
#include <yore/world/schema.hpp>

namespace yore {

struct SaveFollower::Contents {
    std::string name;
    std::optional<detail::FileStamp> stamp = {};  ///< Of the file as it was last met. All zeros if it was missing.
    std::string bytes = {};
    detail::Salvage found = {};
    std::unique_ptr<detail::PayloadStream> stream = {};  ///< Null while there is no save.

    /// False unless the file still starts with the frames that were read. The last one's checksum vouches for them all.
    bool read_appended(const std::filesystem::path& path) {
        if (!stream || found.kind != detail::SaveKind::autosave) return false;
        const auto file = detail::current_disk().open(path, detail::Disk::Access::read);
        const auto size = file->stamp().size;
        const auto& chain = found.chain;
        std::array<char, sizeof chain.link> link{};
        if (size < chain.end || file->read_at(chain.link_offset, link) != link.size() ||
            bytes.compare(static_cast<std::size_t>(chain.link_offset), link.size(), link.data(), link.size()) != 0) {
            return false;
        }
        detail::check_save_size(size, name);
        bytes.resize(static_cast<std::size_t>(size));
        auto filled = static_cast<std::size_t>(chain.end);
        for (std::size_t count = 1; count != 0 && filled < size; filled += count)
            count = file->read_at(filled, std::span{bytes}.subspan(filled));
        bytes.resize(filled);
        detail::take_later_frames(bytes, name, found);
        return true;
    }

    void read_afresh(const std::filesystem::path& path) {
        stream = detail::PayloadStream::start();
        bytes = detail::read_save_bytes(detail::current_disk(), path, name);
        found = detail::salvage_save(bytes, name);
        if (found.damage) throw UnreadableSave{*found.damage};
    }

    Turn play() try {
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
        if (stamp == detail::FileStamp{} || !now.read_appended(path_)) now.read_afresh(path_);
        if (now.found.contents.payloads.empty()) return std::nullopt;
        return now.play();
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
    return {now.name, now.bytes.size(), now.found.format, now.found.kind == detail::SaveKind::autosave,
            now.found.contents.torn};
}

}  // namespace yore

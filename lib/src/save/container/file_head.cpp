#include "save/container/frames.hpp"
#include "save/files/files.hpp"

#include <yore/types/detail/mix.hpp>

#include <fmt/format.h>
#include <boost/endian/buffers.hpp>

#include <array>
#include <cstring>

namespace yore::detail {
namespace {

constexpr std::string_view save_magic = "\x89yore\r\n\x1a\n";
constexpr std::size_t longest_game_name = 4096;

/// The same in every format, so that a newer version can be told from a damaged one.
struct Prelude {
    std::array<char, save_magic.size()> magic;
    boost::endian::little_uint16_buf_t format;
    boost::endian::little_uint16_buf_t header_size;
    boost::endian::little_uint32_buf_t checksum;

    /// As if the magic were right.
    [[nodiscard]] std::uint32_t due_checksum() const {
        auto mended = *this;
        save_magic.copy(mended.magic.data(), mended.magic.size());
        return static_cast<std::uint32_t>(
            hash_bytes({reinterpret_cast<const char*>(&mended), sizeof mended - sizeof checksum}));
    }
};
static_assert(sizeof(Prelude) == prelude_size);

/// The game's name follows, and then a `HeaderChecksum`.
struct HeaderStart {
    Prelude prelude;
    SaveKind kind;
    boost::endian::little_int32_buf_t schema_version;
};
using HeaderChecksum = boost::endian::little_uint64_buf_t;
constexpr std::size_t nameless_header_size = sizeof(HeaderStart) + sizeof(HeaderChecksum);
static_assert(nameless_header_size == 30);

/// Whether the magic shows through a change of line endings or of encoding.
bool went_through_text(std::string_view start) {
    const auto word = start.find("yore");
    return start.starts_with("\x89yore\n") || (word != start.npos && start.find('\x1a', word) != start.npos);
}

}  // namespace

void refuse_save(UnreadableSave::Reason reason, std::string_view name, std::string_view predicate) {
    throw UnreadableSave{reason, fmt::format("{} {}", name, predicate)};
}

void check_save_size(std::uint64_t size, std::string_view name) {
    if (size <= largest_save) return;
    refuse_save(UnreadableSave::Reason::too_large, name, "is too large: a save must be under 2 GiB, also unpacked");
}

std::size_t file_head_size(std::string_view bytes, std::string_view name) {
    using Reason = UnreadableSave::Reason;
    const auto start = bytes.substr(0, prelude_size);
    if (start.empty()) refuse_save(Reason::empty, name, "is empty");
    Prelude prelude{};
    std::memcpy(&prelude, start.data(), start.size());
    const bool magic_holds = save_magic.starts_with(start.substr(0, save_magic.size()));
    const bool checksum_holds = start.size() == prelude_size && prelude.checksum.value() == prelude.due_checksum();
    if (!magic_holds && !checksum_holds) {
        if (!went_through_text(start)) refuse_save(Reason::foreign, name, "is not a yore save");
        refuse_save(Reason::damaged, name,
                    "is damaged: it was handled as text, which changed its line endings (CRLF) or encoding; copy it "
                    "again as binary, and open streams with std::ios::binary");
    }
    if (start.size() < prelude_size) refuse_save(Reason::cut, name, "is cut short: it ends inside its header");
    if (!magic_holds || !checksum_holds)
        refuse_save(Reason::damaged, name, "is damaged: its header fails its checksum");
    const int format = prelude.format.value();
    if (format > container_format) {
        throw UnreadableSave{Reason::newer_format,
                             fmt::format("{} was saved in format {}, and this build reads up to {}; update the game",
                                         name, format, container_format),
                             format, container_format};
    }
    if (format == 0 || prelude.header_size.value() < nameless_header_size) {
        refuse_save(Reason::damaged, name, "is damaged: its header has an impossible version or size");
    }
    return prelude.header_size.value();
}

FileHead read_file_head(std::string_view bytes, std::string_view name, SaveKind wanted) {
    using Reason = UnreadableSave::Reason;
    const auto size = file_head_size(bytes, name);
    if (bytes.size() < size) refuse_save(Reason::cut, name, "is cut short: it ends inside its header");
    const auto covered = bytes.substr(0, size - sizeof(HeaderChecksum));
    HeaderStart start{};
    HeaderChecksum stated{};
    std::memcpy(&start, bytes.data(), sizeof start);
    std::memcpy(&stated, bytes.data() + covered.size(), sizeof stated);
    const auto checksum = hash_bytes(covered);
    if (stated.value() != checksum) refuse_save(Reason::damaged, name, "is damaged: its header fails its checksum");
    if (start.kind < SaveKind::plain || start.kind > SaveKind::replay) {
        refuse_save(Reason::damaged, name, "is damaged: its header gives an unknown kind of save");
    }
    if (const bool replay = start.kind == SaveKind::replay; replay != (wanted == SaveKind::replay)) {
        refuse_save(Reason::foreign, name,
                    replay ? "is a replay, not a save; read it with load_replay, and play it with its game"
                           : "is a save, not a replay; load it, and take replay_of that world");
    }
    return {{std::string{covered.substr(sizeof start)}, start.schema_version.value()},
            start.kind,
            start.prelude.format.value(),
            {.end = size, .salt = checksum, .link = checksum}};
}

FrameChain start_file(std::string& out, const SaveHeader& header, SaveKind kind, std::string_view name) {
    if (header.game.size() > longest_game_name) {
        fail_save(name, fmt::format("the game's name is longer than {} bytes", longest_game_name));
    }
    HeaderStart start{};
    save_magic.copy(start.prelude.magic.data(), save_magic.size());
    start.prelude.format = container_format;
    start.prelude.header_size = static_cast<std::uint16_t>(nameless_header_size + header.game.size());
    start.prelude.checksum = start.prelude.due_checksum();
    start.kind = kind;
    start.schema_version = header.schema_version;
    out.assign(reinterpret_cast<const char*>(&start), sizeof start).append(header.game);
    const HeaderChecksum checksum{hash_bytes(out)};
    out.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
    return {.end = out.size(), .salt = checksum.value(), .link = checksum.value()};
}

}  // namespace yore::detail

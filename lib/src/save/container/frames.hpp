#pragma once

// The pieces of the container, as docs/format.md lays them out. `name` is always what messages call the save.

#include <yore/save/store.hpp>
#include <yore/types/error.hpp>

namespace yore::detail {

inline constexpr int container_format = 3;

/// The limit on a file, and also on the sum of its payloads.
inline constexpr std::uint64_t largest_save = (std::uint64_t{1} << 31U) - 1;
/// A payload is at most this many times its stored size, plus `free_expansion` for the first in a file.
inline constexpr std::uint64_t largest_expansion = 32;
inline constexpr std::uint64_t free_expansion = 4096;

inline constexpr std::size_t prelude_size = 17;
inline constexpr std::size_t frame_head_size = 29;

enum class SaveKind : std::uint8_t { plain = 1, autosave = 2, replay = 3 };
enum class FrameKind : std::uint8_t { raw = 1, zstd = 2, seal = 3, handover = 4 };

/// Where a file ends so far, and all that its next frame depends on.
struct FrameChain {
    std::uint64_t end = 0;
    std::uint64_t synced = 0;
    std::uint64_t payload_bytes = 0;
    std::uint32_t frames = 0;
    /// Seeds the checksums of heads. It is fixed after the first frame, so a head can be checked past a broken one.
    std::uint64_t salt = 0;
    /// Seeds the next body's checksum, which thereby vouches for all bodies before it.
    std::uint64_t link = 0;
    /// The offset at which the last frame's head holds `link`, in 8 little-endian bytes.
    std::uint64_t link_offset = 0;
};

struct FrameHead {
    FrameKind kind = FrameKind::raw;
    std::uint32_t sequence = 0;
    std::uint32_t synced = 0;
    std::uint32_t stored_size = 0;
    std::uint32_t payload_size = 0;
    std::uint64_t body_checksum = 0;
};

/// The bytes of a file from offset `start` to its end.
struct FileTail {
    std::string_view bytes;
    std::uint64_t start = 0;

    [[nodiscard]] std::uint64_t end() const { return start + bytes.size(); }
    /// Needs an offset from `start` to `end()`.
    [[nodiscard]] std::string_view from(std::uint64_t offset) const {
        return bytes.substr(static_cast<std::size_t>(offset - start));
    }
};

struct FileHead {
    SaveHeader header;
    SaveKind kind = SaveKind::plain;
    int format = container_format;
    FrameChain chain;
};

/// Throws `UnreadableSave`, saying `name` and then `predicate`.
[[noreturn]] void refuse_save(UnreadableSave::Reason reason, std::string_view name, std::string_view predicate);

/// Throws `UnreadableSave` if `size` is past `largest_save`.
void check_save_size(std::uint64_t size, std::string_view name);

/// The size of the whole header, from a file's first `prelude_size` bytes. Throws `UnreadableSave`.
[[nodiscard]] std::size_t file_head_size(std::string_view bytes, std::string_view name);

/// Throws `UnreadableSave`, also for a replay where a save of either kind is `wanted`, and the other way round.
[[nodiscard]] FileHead read_file_head(std::string_view bytes, std::string_view name, SaveKind wanted = SaveKind::plain);

/// Sets `out` to a header. Throws `SaveFailed`.
[[nodiscard]] FrameChain start_file(std::string& out, const SaveHeader& header, SaveKind kind, std::string_view name);

/// The head at `offset`, if a whole one is there and it was written for that place in a file with this salt.
[[nodiscard]] std::optional<FrameHead> read_frame_head(FileTail file, std::uint64_t offset, std::uint64_t salt);

/// `chain` with one more frame.
[[nodiscard]] FrameChain chained(FrameChain chain, const FrameHead& head);

/// Appends to `out` the frame that follows `chain`. Throws `SaveFailed` sooner than pass a limit that readers enforce.
[[nodiscard]] FrameChain append_frame(std::string& out, const FrameChain& chain, std::string_view payload,
                                      std::string_view name);

/// Appends a frame with no payload, which says that all before it is synced.
[[nodiscard]] FrameChain append_seal(std::string& out, FrameChain chain, std::string_view name);

/// Says that the frames before it hold the same game as the file that they replaced did at its end.
struct Handover {
    /// Of the old file's last frame.
    std::uint64_t link = 0;
    /// The old file's last bytes, for a reader that had not come to them.
    FileTail tail;
};

[[nodiscard]] FrameChain append_handover(std::string& out, const FrameChain& chain, const Handover& handover,
                                         std::string_view name);
/// It points into the frame's body. Nothing if that is too short.
[[nodiscard]] std::optional<Handover> read_handover(std::string_view body);

}  // namespace yore::detail

#pragma once

// Whole saves, to and from opaque payloads. `name` is what messages call the save. Readers throw `UnreadableSave`, and
// log a torn tail; writers throw `SaveFailed`.

#include "save/container/frames.hpp"

#include <filesystem>
#include <iosfwd>

namespace yore::detail {

class Disk;

/// A plain save: a header and one frame.
[[nodiscard]] std::string pack_save(const SaveHeader& header, std::string_view payload,
                                    std::string_view name = "the save");
/// Atomic and durable, as `write_atomically` is.
void write_save(const std::filesystem::path& path, const SaveHeader& header, std::string_view payload);
void write_save(std::ostream& out, const SaveHeader& header, std::string_view payload);

/// `bytes` must be one save and nothing more.
[[nodiscard]] SaveContents unpack_save(std::string_view bytes, std::string_view name);
[[nodiscard]] SaveContents read_save(const std::filesystem::path& path);
/// Takes exactly one plain save from the stream. An autosave has no stated end, and takes all the rest.
[[nodiscard]] SaveContents read_save(std::istream& in, std::string_view name = "the stream");

/// All of a file or stream, within the limit on size. What does not start as a save is refused before more is read.
[[nodiscard]] std::string read_save_bytes(const std::filesystem::path& path);
[[nodiscard]] std::string read_save_bytes(Disk& disk, const std::filesystem::path& path, std::string_view name);
[[nodiscard]] std::string read_save_bytes(std::istream& in, std::string_view name = "the stream");

struct Salvage {
    /// Every payload before the damage, which may be none.
    SaveContents contents;
    SaveKind kind = SaveKind::plain;
    int format = container_format;
    /// Its `end` is the number of bytes that were sound.
    FrameChain chain;
    /// What `unpack_save` would throw. A torn tail is no damage.
    std::optional<UnreadableSave> damage;
};

/// Reads as far as it can, logs nothing, and returns any refusal instead of throwing it. Costs O(bytes).
[[nodiscard]] Salvage salvage_save(std::string_view bytes, std::string_view name, SaveKind wanted = SaveKind::plain);

/// Adds to `found` the whole frames by which its autosave has grown. Throws `UnreadableSave` at any damage.
/// `file` must start at or before the end of what was found. Costs O(new bytes).
void take_later_frames(FileTail file, std::string_view name, Salvage& found);

/// Throws the damage or logs the torn tail, if any, that was found in `size` bytes.
void report_salvage(const Salvage& found, std::size_t size, std::string_view name);

}  // namespace yore::detail

#include "save/container/compression.hpp"
#include "save/container/container.hpp"
#include "types/system/log.hpp"

#include <yore/types/detail/mix.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

/// Whether a later head says that the broken frame at the end of `chain` had been synced. A whole later frame alone
/// proves nothing, since a power cut can keep a late block and lose an early one.
bool was_synced(FileTail file, const FrameChain& chain) {
    for (auto offset = chain.end + 1; offset < file.end(); ++offset) {
        const auto head = read_frame_head(file, offset, chain.salt);
        if (head && head->synced > chain.end) return true;
    }
    return false;
}

[[noreturn]] void refuse_frame(const FrameChain& chain, std::string_view name, std::string_view predicate) {
    refuse_save(UnreadableSave::Reason::damaged, name,
                fmt::format("is damaged: frame {}, at byte {}, {}{}", chain.frames, chain.end, predicate,
                            chain.frames > 0 ? "; `yore recover` salvages the turns before it" : ""));
}

/// The checksums hold, so whatever is wrong here was written wrong and is no torn tail.
void take_payload(const FrameHead& head, std::string_view body, std::string_view name, Salvage& found) {
    const auto& chain = found.chain;
    if (head.kind == FrameKind::seal) {
        if (chain.frames == 0 || !body.empty() || head.payload_size != 0) refuse_frame(chain, name, "is a false seal");
        return;
    }
    if (head.kind == FrameKind::handover) {
        if (chain.frames == 0 || !read_handover(body) || head.payload_size != 0)
            refuse_frame(chain, name, "is a false handover");
        return;
    }
    check_save_size(chain.payload_bytes + head.payload_size, name);
    if (head.payload_size > (body.size() * largest_expansion) + (chain.frames == 0 ? free_expansion : 0)) {
        refuse_save(UnreadableSave::Reason::too_large, name,
                    fmt::format("is too large unpacked: frame {} would make {} bytes of {}, past the limit of {} to 1",
                                chain.frames, head.payload_size, body.size(), largest_expansion));
    }
    auto payload = head.kind == FrameKind::zstd ? decompressed(body, head.payload_size) : std::string{body};
    if (!payload || payload->size() != head.payload_size)
        refuse_frame(chain, name, "does not unpack to its stated size");
    found.contents.payloads.push_back(std::move(*payload));
}

/// False at a torn tail.
bool take_frame(FileTail file, std::string_view name, Salvage& found) {
    auto& chain = found.chain;
    const auto head = read_frame_head(file, chain.end, chain.salt);
    const auto end = chain.end + frame_head_size + (head ? head->stored_size : 0);
    if (head && end <= file.end() && head->sequence == chain.frames) {
        const auto body = file.from(chain.end).substr(frame_head_size, head->stored_size);
        if (hash_bytes(body, chain.link) == head->body_checksum) {
            take_payload(*head, body, name, found);
            chain = chained(chain, *head);
            return true;
        }
    }
    // The first frame is synced before the file gets its name, so no crash can tear it.
    if (chain.frames > 0 && !was_synced(file, chain)) return false;
    if (chain.frames == 0 && end > file.end()) {
        check_save_size(end, name);
        refuse_save(UnreadableSave::Reason::cut, name,
                    fmt::format("is cut short: it has {} bytes and needs at least {}", file.end(), end));
    }
    refuse_frame(chain, name, "fails its checksum");
}

void take_all_frames(std::string_view bytes, std::string_view name, SaveKind wanted, Salvage& found) {
    auto head = read_file_head(bytes, name, wanted);
    check_save_size(bytes.size(), name);
    found.contents.header = std::move(head.header);
    found.kind = head.kind;
    found.format = head.format;
    found.chain = head.chain;
    take_frame({bytes}, name, found);
    if (found.kind == SaveKind::autosave) take_later_frames({bytes}, name, found);
    if (found.kind != SaveKind::autosave && found.chain.end < bytes.size()) {
        refuse_save(UnreadableSave::Reason::damaged, name,
                    fmt::format("is damaged: it should end after {} bytes, but has {}{}", found.chain.end, bytes.size(),
                                wanted == SaveKind::replay ? "" : "; `yore recover` salvages it"));
    }
}

}  // namespace

void take_later_frames(FileTail file, std::string_view name, Salvage& found) {
    found.contents.torn = false;
    while (!found.contents.torn && found.chain.end < file.end()) found.contents.torn = !take_frame(file, name, found);
}

Salvage salvage_save(std::string_view bytes, std::string_view name, SaveKind wanted) {
    Salvage found;
    try {
        take_all_frames(bytes, name, wanted, found);
    } catch (const UnreadableSave& damage) {
        found.damage = damage;
    }
    return found;
}

void report_salvage(const Salvage& found, std::size_t size, std::string_view name) {
    if (found.damage) throw UnreadableSave{*found.damage};
    if (!found.contents.torn) return;
    warn(
        fmt::format("{} has a torn tail, as a crash leaves: it opens at its last whole turn, without the last {} bytes",
                    name, size - found.chain.end));
}

}  // namespace yore::detail

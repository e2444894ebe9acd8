#include "save/container/frames.hpp"

#include "save/container/compression.hpp"
#include "save/files/files.hpp"

#include <yore/types/detail/mix.hpp>

#include <boost/endian/buffers.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace yore::detail {
namespace {

struct StoredHead {
    FrameKind kind;
    boost::endian::little_uint32_buf_t sequence, synced, stored_size, payload_size;
    boost::endian::little_uint64_buf_t body_checksum;
    boost::endian::little_uint32_buf_t checksum;

    [[nodiscard]] std::uint32_t due_checksum(std::uint64_t offset, std::uint64_t salt) const {
        return static_cast<std::uint32_t>(
            hash_bytes({reinterpret_cast<const char*>(this), sizeof *this - sizeof checksum}, salt + offset));
    }
};
static_assert(sizeof(StoredHead) == frame_head_size);

/// The old file's last bytes follow it.
struct StoredHandover {
    boost::endian::little_uint64_buf_t link;
    boost::endian::little_uint32_buf_t tail_start;
};

/// Below these, zstd takes longer than the write and saves next to nothing. A file takes a whole block anyway.
constexpr std::size_t shortest_compressed = 512;
constexpr std::size_t shortest_compressed_world = 4000;

void check_fits(std::uint64_t size, std::string_view name) {
    if (size > largest_save) fail_save(name, "a save must be under 2 GiB, also unpacked; keep less history");
}

/// Fills in the room for a head at `start`, for the body that makes up the rest of `out`.
FrameChain finish_frame(std::string& out, std::size_t start, const FrameChain& chain, FrameKind kind,
                        std::size_t payload_size, std::string_view name) {
    const auto body = std::string_view{out}.substr(start + frame_head_size);
    check_fits(chain.end + frame_head_size + body.size(), name);
    const FrameHead head{kind,
                         chain.frames,
                         static_cast<std::uint32_t>(chain.synced),
                         static_cast<std::uint32_t>(body.size()),
                         static_cast<std::uint32_t>(payload_size),
                         hash_bytes(body, chain.link)};
    StoredHead stored{};
    stored.kind = head.kind;
    stored.sequence = head.sequence;
    stored.synced = head.synced;
    stored.stored_size = head.stored_size;
    stored.payload_size = head.payload_size;
    stored.body_checksum = head.body_checksum;
    stored.checksum = stored.due_checksum(chain.end, chain.salt);
    std::memcpy(out.data() + start, &stored, sizeof stored);
    return chained(chain, head);
}

}  // namespace

std::optional<FrameHead> read_frame_head(FileTail file, std::uint64_t offset, std::uint64_t salt) {
    if (offset + frame_head_size > file.end()) return std::nullopt;
    StoredHead stored{};
    std::memcpy(&stored, file.from(offset).data(), sizeof stored);
    if (stored.kind < FrameKind::raw || stored.kind > FrameKind::handover || stored.synced.value() > offset ||
        stored.checksum.value() != stored.due_checksum(offset, salt)) {
        return std::nullopt;
    }
    return FrameHead{stored.kind,
                     stored.sequence.value(),
                     stored.synced.value(),
                     stored.stored_size.value(),
                     stored.payload_size.value(),
                     stored.body_checksum.value()};
}

FrameChain chained(FrameChain chain, const FrameHead& head) {
    if (chain.frames == 0) chain.salt = head.body_checksum;
    chain.link = head.body_checksum;
    chain.link_offset = chain.end + offsetof(StoredHead, body_checksum);
    chain.end += frame_head_size + head.stored_size;
    chain.synced = head.synced;
    chain.payload_bytes += head.payload_size;
    ++chain.frames;
    return chain;
}

FrameChain append_frame(std::string& out, const FrameChain& chain, std::string_view payload, std::string_view name) {
    check_fits(chain.payload_bytes + payload.size(), name);
    const auto unpaid =
        payload.size() - std::min<std::uint64_t>(payload.size(), chain.frames == 0 ? free_expansion : 0);
    const auto start = out.size();
    out.append(frame_head_size, '\0');
    const bool packed =
        payload.size() >= (chain.frames == 0 ? shortest_compressed_world : shortest_compressed) &&
        append_compressed(out, payload, static_cast<std::size_t>((unpaid + largest_expansion - 1) / largest_expansion));
    if (!packed) out.append(payload);
    return finish_frame(out, start, chain, packed ? FrameKind::zstd : FrameKind::raw, payload.size(), name);
}

FrameChain append_seal(std::string& out, FrameChain chain, std::string_view name) {
    chain.synced = chain.end;
    const auto start = out.size();
    out.append(frame_head_size, '\0');
    return finish_frame(out, start, chain, FrameKind::seal, 0, name);
}

FrameChain append_handover(std::string& out, const FrameChain& chain, const Handover& handover, std::string_view name) {
    StoredHandover stored{};
    stored.link = handover.link;
    stored.tail_start = static_cast<std::uint32_t>(handover.tail.start);
    const auto start = out.size();
    out.append(frame_head_size, '\0');
    out.append(reinterpret_cast<const char*>(&stored), sizeof stored).append(handover.tail.bytes);
    return finish_frame(out, start, chain, FrameKind::handover, 0, name);
}

std::optional<Handover> read_handover(std::string_view body) {
    StoredHandover stored{};
    if (body.size() < sizeof stored) return std::nullopt;
    std::memcpy(&stored, body.data(), sizeof stored);
    return Handover{stored.link.value(), {body.substr(sizeof stored), stored.tail_start.value()}};
}

}  // namespace yore::detail

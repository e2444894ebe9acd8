#include "save/container/container.hpp"

#include "save/files/files.hpp"

#include <algorithm>
#include <istream>
#include <ostream>

namespace yore::detail {
namespace {

/// Reads on until `bytes` has `size` bytes or the input ends. Room is made for `expected` bytes at once, and past that
/// only in step with what has really arrived.
template <class Read>
void read_up_to(std::string& bytes, std::uint64_t size, Read read, std::uint64_t expected = 0) {
    constexpr std::uint64_t first_room = 4096;
    while (bytes.size() < size) {
        const auto had = bytes.size();
        const auto room = std::min(size, std::max({first_room, std::uint64_t{had} * 2, expected}));
        bytes.resize(static_cast<std::size_t>(room));
        bytes.resize(had + read(std::span{bytes}.subspan(had)));
        if (bytes.size() < room) return;
    }
}

/// `expected` is the input's size where that is known.
template <class Read>
std::string read_to_end(Read read, std::string_view name, std::uint64_t expected = 0) {
    std::string bytes;
    read_up_to(bytes, prelude_size, read);
    static_cast<void>(file_head_size(bytes, name));
    check_save_size(expected, name);
    read_up_to(bytes, largest_save + 1, read, expected + 1);
    check_save_size(bytes.size(), name);
    return bytes;
}

/// Goes to the buffer itself, since meeting the end is no failure here, whatever `exceptions()` asks for.
auto stream_reader(std::istream& in, std::string_view name) {
    if (!in) refuse_save(UnreadableSave::Reason::io, name, "cannot be read: it is not open, or has failed before");
    return [&in, name](std::span<char> into) {
        try {
            return static_cast<std::size_t>(in.rdbuf()->sgetn(into.data(), std::ssize(into)));
        } catch (const std::ios_base::failure& error) {
            refuse_save(UnreadableSave::Reason::io, name, "cannot be read: " + error.code().message());
        }
    };
}

}  // namespace

std::string pack_save(const SaveHeader& header, std::string_view payload, std::string_view name) {
    std::string bytes;
    const auto chain = start_file(bytes, header, SaveKind::plain, name);
    static_cast<void>(append_frame(bytes, chain, payload, name));
    return bytes;
}

void write_save(const std::filesystem::path& path, const SaveHeader& header, std::string_view payload) {
    write_atomically(path, pack_save(header, payload, shown_path(path)));
}

void write_save(std::ostream& out, const SaveHeader& header, std::string_view payload) {
    constexpr std::string_view name = "the stream";
    const auto bytes = pack_save(header, payload, name);
    saving(name, [&] { out.write(bytes.data(), std::ssize(bytes)).flush(); });
    if (!out) fail_save(name, "it is not open, is full, or has failed before");
}

SaveContents unpack_save(std::string_view bytes, std::string_view name) {
    auto found = salvage_save(bytes, name);
    report_salvage(found, bytes.size(), name);
    return std::move(found.contents);
}

SaveContents read_save(const std::filesystem::path& path) {
    return unpack_save(read_save_bytes(path), shown_path(path));
}

SaveContents read_save(std::istream& in, std::string_view name) {
    const auto read = stream_reader(in, name);
    std::string bytes;
    read_up_to(bytes, prelude_size, read);
    read_up_to(bytes, file_head_size(bytes, name), read);
    const auto file = read_file_head(bytes, name);
    read_up_to(bytes, file.chain.end + frame_head_size, read);
    if (const auto first = read_frame_head({bytes}, file.chain.end, file.chain.salt)) {
        const auto end = chained(file.chain, *first).end;
        check_save_size(end, name);
        const auto waiting = std::max<std::streamsize>(0, in.rdbuf()->in_avail());
        read_up_to(bytes, file.kind == SaveKind::plain ? end : largest_save + 1, read, bytes.size() + waiting + 1);
    }
    return unpack_save(bytes, name);
}

std::string read_save_bytes(const std::filesystem::path& path) {
    return read_save_bytes(current_disk(), path, shown_path(path));
}

std::string read_save_bytes(Disk& disk, const std::filesystem::path& path, std::string_view name) {
    using Reason = UnreadableSave::Reason;
    try {
        const auto status = disk.status(path);
        if (!exists(status)) refuse_save(Reason::missing, name, "does not exist");
        if (is_directory(status)) refuse_save(Reason::foreign, name, "is a folder (a directory), not a yore save");
        const auto file = disk.open(path, Disk::Access::read);
        return read_to_end([&](std::span<char> into) { return read_fully(*file, into); }, name,
                           is_regular_file(status) ? file->stamp().size : 0);
    } catch (const std::system_error& error) {
        refuse_save(Reason::io, name, "cannot be read: " + error.code().message());
    }
}

std::string read_save_bytes(std::istream& in, std::string_view name) {
    return read_to_end(stream_reader(in, name), name);
}

}  // namespace yore::detail

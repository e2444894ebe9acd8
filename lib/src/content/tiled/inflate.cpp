// Boost inflates the bare stream, so only the two wrappers are read here.

#include "content/tiled/inflate.hpp"

#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>

namespace yore::detail {
namespace {

constexpr unsigned deflate_method = 8;

const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// `packed` may go on past the stream's end.
std::optional<std::string> inflated(std::string_view packed, std::size_t size) {
    namespace zlib = boost::beast::zlib;
    std::string bytes(size + 1, '\0');
    zlib::z_params stream{};
    stream.next_in = packed.data();
    stream.avail_in = packed.size();
    stream.next_out = bytes.data();
    stream.avail_out = bytes.size();
    boost::beast::error_code outcome;
    zlib::inflate_stream{}.write(stream, zlib::Flush::finish, outcome);
    if (outcome != zlib::error::end_of_stream || stream.avail_out != 1) return std::nullopt;
    bytes.pop_back();
    return bytes;
}

std::uint32_t adler32_of(std::string_view bytes) {
    constexpr std::uint32_t modulus = 65521;
    // So many bytes cannot overflow the sums.
    constexpr std::size_t block = 5552;
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (std::size_t start = 0; start < bytes.size(); start += block) {
        for (const char byte : bytes.substr(start, block)) high += low += static_cast<unsigned char>(byte);
        low %= modulus;
        high %= modulus;
    }
    return (high << 16U) | low;
}

}  // namespace

std::optional<std::string> from_zlib(std::string_view packed, std::size_t size) {
    constexpr unsigned has_dictionary = 0x20;
    const auto* head = unsigned_bytes(packed);
    if (packed.size() < 6 || (head[0] & 0xfU) != deflate_method || (head[1] & has_dictionary) != 0 ||
        boost::endian::load_big_u16(head) % 31 != 0)
        return std::nullopt;
    auto bytes = inflated(packed.substr(2), size);
    if (bytes && adler32_of(*bytes) != boost::endian::load_big_u32(head + packed.size() - 4)) bytes.reset();
    return bytes;
}

std::optional<std::string> from_gzip(std::string_view packed, std::size_t size) {
    constexpr unsigned has_checksum = 2;
    constexpr unsigned has_extra = 4;
    constexpr unsigned has_name = 8;
    constexpr unsigned has_comment = 16;
    const auto* head = unsigned_bytes(packed);
    if (packed.size() < 18 || !packed.starts_with("\x1f\x8b") || head[2] != deflate_method) return std::nullopt;
    std::size_t start = 10;
    if ((head[3] & has_extra) != 0) start += 2U + boost::endian::load_little_u16(head + start);
    for (const unsigned text : {has_name, has_comment}) {
        if ((head[3] & text) != 0) start = std::min(packed.find('\0', start), packed.size()) + 1;
    }
    if ((head[3] & has_checksum) != 0) start += 2;
    auto bytes = start < packed.size() ? inflated(packed.substr(start), size) : std::nullopt;
    if (!bytes) return bytes;
    boost::crc_32_type checksum;
    checksum.process_bytes(bytes->data(), bytes->size());
    if (checksum.checksum() != boost::endian::load_little_u32(head + packed.size() - 8)) bytes.reset();
    return bytes;
}

}  // namespace yore::detail

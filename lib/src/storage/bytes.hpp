#pragma once

#include <yore/types/error.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace yore::detail {

constexpr std::uint64_t zigzag(std::int64_t number) {
    return (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t bits) {
    return static_cast<std::int64_t>((bits >> 1U) ^ (0 - (bits & 1U)));
}

/// Writes the numbers and strings of docs/format.md.
class Out {
public:
    static constexpr std::size_t longest_number = 10;

    [[nodiscard]] std::string_view view() const { return {buffer_.data(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    void clear() { size_ = 0; }

    /// Where the next `count` bytes go. `reach` says how far they went.
    char* room(std::size_t count) {
        if (buffer_.size() - size_ < count) buffer_.resize(std::max(size_ + count, 2 * buffer_.size()));
        return buffer_.data() + size_;
    }
    void reach(const char* end) { size_ = end - buffer_.data(); }

    static char* put_number(char* at, std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) *at++ = static_cast<char>(value | 0x80U);
        *at++ = static_cast<char>(value);
        return at;
    }
    void number(std::uint64_t value) { reach(put_number(room(longest_number), value)); }
    void raw(std::string_view bytes) { reach(std::copy(bytes.begin(), bytes.end(), room(bytes.size()))); }
    void text(std::string_view bytes) {
        number(bytes.size());
        raw(bytes);
    }

private:
    std::string buffer_;
    std::size_t size_ = 0;
};

/// Throws `UnreadableSave` with the reason `damaged`.
[[noreturn]] void malformed(std::string_view what);

/// Reads what `Out` wrote, and trusts none of it.
class In {
public:
    explicit In(std::string_view bytes) : at_{bytes.data()}, end_{bytes.data() + bytes.size()} {}

    [[nodiscard]] std::size_t left() const { return end_ - at_; }

    std::uint8_t byte() {
        if (at_ == end_) malformed("it ends in the middle of a value");
        return static_cast<std::uint8_t>(*at_++);
    }
    std::uint64_t number() {
        std::uint64_t value = byte();
        if (value < 0x80) return value;
        value &= 0x7fU;
        for (unsigned shift = 7;; shift += 7) {
            const std::uint64_t next = byte();
            if (shift == 63 && next > 1) malformed("a number has more than 64 bits");
            value |= (next & 0x7fU) << shift;
            if (next < 0x80) return value;
        }
    }
    std::uint64_t number_to(std::uint64_t most, const char* what) {
        const auto value = number();
        if (value > most) malformed(std::string{what} + " is out of range");
        return value;
    }
    /// How many things follow, each of at least one byte.
    std::size_t count() {
        const auto value = number();
        if (value > left()) malformed("a count is larger than the bytes that follow it");
        return value;
    }
    std::string_view text() {
        const auto size = count();
        at_ += size;
        return {at_ - size, size};
    }

private:
    const char* at_;
    const char* end_;
};

}  // namespace yore::detail

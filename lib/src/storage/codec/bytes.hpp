#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/error.hpp>

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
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

    [[nodiscard]] std::string_view view() const { return {buffer_.get(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    void clear() { size_ = 0; }

    /// Where the next `count` bytes go. `reach` says how far they went.
    char* room(std::size_t count) {
        if (capacity_ - size_ < count) grow(count);
        return buffer_.get() + size_;
    }
    void reach(const char* end) { size_ = end - buffer_.get(); }

    [[YORE_ALWAYS_INLINE]] static char* put_number(char* at, std::uint64_t value) {
        if (value < 0x4000) {
            // Without a branch, because whether a game's number takes one byte or two cannot be predicted.
            const std::uint64_t longer = value >= 0x80 ? 1 : 0;
            at[0] = static_cast<char>((value & 0x7fU) | (longer << 7U));
            at[1] = static_cast<char>(value >> 7U);
            return at + 1 + longer;
        }
        for (; value >= 0x80; value >>= 7U) *at++ = static_cast<char>(value | 0x80U);
        *at++ = static_cast<char>(value);
        return at;
    }
    [[YORE_ALWAYS_INLINE]] void number(std::uint64_t value) { reach(put_number(room(longest_number), value)); }
    void raw(std::string_view bytes) { reach(std::copy(bytes.begin(), bytes.end(), room(bytes.size()))); }
    void word(std::uint64_t value) {
        boost::endian::store_little_u64(reinterpret_cast<unsigned char*>(room(sizeof value)), value);
        size_ += sizeof value;
    }
    void text(std::string_view bytes) {
        number(bytes.size());
        raw(bytes);
    }

private:
    [[YORE_NOINLINE]] void grow(std::size_t count) {
        const auto capacity = std::max({size_ + count, 4 * capacity_, std::size_t{256}});
        // Left uninitialised, so that room which is never used costs nothing.
        auto larger = std::make_unique_for_overwrite<char[]>(capacity);
        std::copy_n(buffer_.get(), size_, larger.get());
        buffer_ = std::move(larger);
        capacity_ = capacity;
    }

    std::unique_ptr<char[]> buffer_;
    std::size_t capacity_ = 0;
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
    [[YORE_ALWAYS_INLINE]] std::uint64_t number() {
        if (left() >= 2 && (at_[0] & at_[1] & 0x80) == 0) [[likely]] {
            const std::uint64_t low = static_cast<std::uint8_t>(at_[0]);
            const std::uint64_t high = static_cast<std::uint8_t>(at_[1]);
            at_ += 1 + (low >> 7U);
            return (low & 0x7fU) | ((high << 7U) & (0 - (low >> 7U)));
        }
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint64_t next = byte();
            if (shift == 63 && next > 1) malformed("a number has more than 64 bits");
            value |= (next & 0x7fU) << shift;
            if (next < 0x80) return value;
        }
    }
    [[YORE_ALWAYS_INLINE]] std::uint64_t number_to(std::uint64_t most, const char* what) {
        const auto value = number();
        if (value > most) out_of_range(what);
        return value;
    }
    std::size_t index_to(std::size_t most, const char* what) { return static_cast<std::size_t>(number_to(most, what)); }
    /// How many things follow, each of at least one byte.
    std::size_t count() {
        const auto value = number();
        if (value > left()) malformed("a count is larger than the bytes that follow it");
        return static_cast<std::size_t>(value);
    }
    std::string_view raw(std::uint64_t size) {
        if (size > left()) malformed("it ends in the middle of a value");
        at_ += size;
        return {at_ - size, at_};
    }
    std::string_view text() { return raw(count()); }
    /// Eight bytes, the low one first.
    std::uint64_t word() {
        return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(raw(8).data()));
    }

private:
    [[noreturn, YORE_NOINLINE]] static void out_of_range(const char* what) {
        malformed(std::string{what} + " is out of range");
    }

    const char* at_;
    const char* end_;
};

}  // namespace yore::detail

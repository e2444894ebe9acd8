#include "storage/codec/plain_form.hpp"

#include "storage/codec/codec.hpp"

#include <yore/types/detail/compiler.hpp>

#include <fmt/format.h>

#include <numeric>

namespace yore::detail {
namespace {

/// Every value takes at least a byte.
std::size_t bitset_bytes(const Type& type) { return std::max<std::size_t>((type.length + 7) / 8, 1); }

/// Turns a count of one period into a count of another, if that is exact.
template <class Whole>
bool rescale(void* count, const Type& from, const Type& to) {
    const auto nums = std::gcd(from.period_num, to.period_num);
    const auto dens = std::gcd(from.period_den, to.period_den);
    auto number = peek<Whole>(count);
    for (const auto divisor : {from.period_den / dens, to.period_num / nums}) {
        if (number % static_cast<Whole>(divisor) != 0) return false;
        number /= static_cast<Whole>(divisor);
    }
    for (const auto factor : {from.period_num / nums, to.period_den / dens}) {
        if (multiply_overflows(number, static_cast<Whole>(factor), number)) return false;
    }
    poke(count, number);
    return true;
}

}  // namespace

std::string bitset_digits(const Type& type, const void* value) {
    std::string digits;
    type.to_plain(value, &digits);
    digits.resize(type.length, '0');  // A dynamic one starts with none.
    return digits;
}

void encode_bitset(Out& out, const Type& type, const void* value) {
    const auto digits = bitset_digits(type, value);
    std::string bytes(bitset_bytes(type), '\0');
    for (std::size_t bit = 0; bit < type.length; ++bit) {
        if (digits[type.length - 1 - bit] == '1') bytes[bit / 8] = static_cast<char>(bytes[bit / 8] | (1 << (bit % 8)));
    }
    out.raw(bytes);
}

void decode_bitset(In& in, const Type& saved, const Type& type, void* value) {
    const auto bytes = in.raw(bitset_bytes(saved));
    std::string digits(type.length, '0');
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        if ((bytes[bit / 8] & (1 << (bit % 8))) == 0) continue;
        if (bit >= saved.length) malformed("a bit is outside its bitset");
        if (bit >= type.length) misfit(saved, type);
        digits[type.length - 1 - bit] = '1';
    }
    type.from_plain(value, &digits);
}

Value duration_count(const Type& type, const void* value) {
    Value count{type.part(0)};
    type.to_plain(value, count.blank());
    return count;
}

void decode_duration(In& in, const Type& saved, const Type& type, void* value) {
    const Kind kind = type.part(0).kind;
    Value count{type.part(0)};
    decode(in, saved.part(0), type.part(0), count.blank());
    const bool scaled = (saved.period_num == type.period_num && saved.period_den == type.period_den) ||
                        (kind == Kind::i64 && rescale<std::int64_t>(count.blank(), saved, type)) ||
                        (kind == Kind::u64 && rescale<std::uint64_t>(count.blank(), saved, type));
    if (!scaled || !type.from_plain(value, count.address())) misfit(saved, type);
}

std::string duration_unit(const Type& type) {
    struct Unit {
        std::int64_t num;
        std::int64_t den;
        const char* name;
    };
    for (const auto [num, den, name] :
         {Unit{1, 1'000'000'000, "ns"}, Unit{1, 1'000'000, "us"}, Unit{1, 1000, "ms"}, Unit{1, 1, "s"},
          Unit{60, 1, "min"}, Unit{3600, 1, "h"}, Unit{86'400, 1, "d"}}) {
        if (num == type.period_num && den == type.period_den) return name;
    }
    return fmt::format("[{}/{}]s", type.period_num, type.period_den);
}

}  // namespace yore::detail

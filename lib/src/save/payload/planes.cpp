#include "save/payload/planes.hpp"

#include "storage/codec/scalar.hpp"

#include <vector>

namespace yore::detail {
namespace {

/// Calls `use` with a zero of the unsigned integer that is as wide as a scalar.
template <class Use>
void with_scalar_bits(Kind kind, Use use) {
    with_bits(with_scalar(kind, [](auto zero) { return sizeof zero; }), use);
}

/// Whether offsets may have that many bits: whole bytes, and then 1, 2 or 4 bits that share theirs.
bool is_width(std::uint64_t bits) { return bits >= 8 && std::popcount(bits % 8) <= 1; }

/// Calls `visit(at, first, count, shift, place)` for each stretch of `count` numbers from `first` on whose bits from
/// `shift` up lie side by side in the bytes from `at` on, starting at bit `place`. Such stretches vectorise.
template <class Visit>
void each_stretch(std::size_t count, unsigned width, Visit visit) {
    for (unsigned shift = 0; shift < width; shift += 8) {
        const unsigned bits = std::min(8U, width - shift);
        const std::size_t bytes = ((count * bits) + 7) / 8;
        unsigned place = 0;
        for (std::size_t first = 0; first < count; first += bytes, place += bits)
            visit(count * (shift / 8), first, std::min(bytes, count - first), shift, place);
    }
}

/// In a small batch, the numbers that fill no vector would take most of the time, so loops run over into padding.
constexpr std::size_t lanes = 16;
constexpr std::size_t in_whole_vectors(std::size_t count) { return (count + lanes - 1) / lanes * lanes; }

std::size_t plane_bytes(std::size_t count, unsigned width) { return ((count * width) + 7) / 8; }

template <class Bits>
void write_scalar_planes(Out& out, const std::byte* rows, std::size_t stride, std::size_t count) {
    using Signed = std::make_signed_t<Bits>;
    std::array<Bits, largest_batch + lanes> numbers;
    auto least = std::numeric_limits<Signed>::max();
    auto most = std::numeric_limits<Signed>::min();
    if (stride == sizeof(Bits)) {
        std::memcpy(numbers.data(), rows, count * stride);
    } else {
        for (std::size_t i = 0; i < count; ++i) numbers[i] = peek<Bits>(rows + (i * stride));
    }
    std::fill_n(&numbers[count], lanes, peek<Bits>(rows));
    for (std::size_t i = 0; i < in_whole_vectors(count); ++i) {
        least = std::min(least, static_cast<Signed>(numbers[i]));
        most = std::max(most, static_cast<Signed>(numbers[i]));
    }
    const auto base = static_cast<Bits>(least);
    auto width = std::max(8U, static_cast<unsigned>(std::bit_width(static_cast<Bits>(static_cast<Bits>(most) - base))));
    while (!is_width(width)) ++width;
    out.number(zigzag(least));
    out.number(width);
    char* planes = out.room(plane_bytes(count, width) + lanes);
    each_stretch(count, width, [&, planes, base](auto at, auto first, auto length, unsigned shift, unsigned place) {
        const auto bits_of = [&](std::size_t i) { return static_cast<Bits>(numbers[first + i] - base) >> shift; };
        if (place == 0) {
            for (std::size_t i = 0; i < in_whole_vectors(length); ++i) planes[at + i] = static_cast<char>(bits_of(i));
        } else {
            for (std::size_t i = 0; i < length; ++i) planes[at + i] |= static_cast<char>(bits_of(i) << place);
        }
    });
    out.reach(planes + plane_bytes(count, width));
}

template <class Bits>
void read_scalar_planes(In& in, std::byte* rows, std::size_t stride, std::size_t count) {
    const auto base = static_cast<Bits>(unzigzag(in.number_to(std::numeric_limits<Bits>::max(), "a least value")));
    const auto width = static_cast<unsigned>(in.number_to(8 * sizeof(Bits), "the width of planes"));
    if (!is_width(width)) malformed("the width of planes is out of range");
    const auto* planes = reinterpret_cast<const std::uint8_t*>(in.raw(plane_bytes(count, width)).data());
    std::array<Bits, largest_batch> numbers;
    std::fill_n(numbers.begin(), count, base);
    each_stretch(count, width, [&, planes](auto at, auto first, auto length, unsigned shift, unsigned place) {
        const auto mask = static_cast<std::uint8_t>((1U << std::min(8U, width - shift)) - 1);
        for (std::size_t i = 0; i < length; ++i)
            numbers[first + i] +=
                static_cast<Bits>(Bits{static_cast<std::uint8_t>(planes[at + i] >> place & mask)} << shift);
    });
    for (std::size_t i = 0; i < count; ++i) poke(rows + (i * stride), numbers[i]);
}

}  // namespace

void write_planes(Out& out, RowShape shape, const std::byte* rows, std::size_t count) {
    for (const Scalar scalar : shape.scalars) {
        with_scalar_bits(scalar.kind, [&]<class Bits>(Bits) {
            write_scalar_planes<Bits>(out, rows + scalar.offset, shape.size, count);
        });
    }
}

void read_planes(In& in, RowShape shape, std::byte* rows, std::size_t count) {
    for (const Scalar scalar : shape.scalars) {
        std::byte* first = rows + scalar.offset;
        with_scalar_bits(scalar.kind,
                         [&]<class Bits>(Bits) { read_scalar_planes<Bits>(in, first, shape.size, count); });
        for (std::size_t i = 0; scalar.kind == Kind::boolean && i < count; ++i) {
            if (first[i * shape.size] > std::byte{1}) malformed("a bool is out of range");
        }
    }
}

FlatRows::FlatRows(const Type& type) : flat_{add(type, 0)} {}

bool FlatRows::add(const Type& type, int depth) {
    if (type.is_scalar() && count_ < most_scalars) {
        scalars_[count_] = {type.kind, static_cast<std::uint8_t>(count_ * sizeof(std::uint64_t))};
        ++count_;
        return true;
    }
    if (!type.has_members() || type.length == 0 || depth == deepest) return false;
    for (std::size_t i = 0; i < type.length; ++i) {
        if (!add(type.part(i), depth + 1)) return false;
    }
    return true;
}

void FlatRows::pack(In values, std::size_t count, Out& planes) const {
    std::vector<std::byte> rows(count * shape().size);
    for (std::size_t i = 0; i < count; ++i) take_scalars(values, shape().scalars, &rows[i * shape().size]);
    write_planes(planes, shape(), rows.data(), count);
}

void FlatRows::unpack(In& planes, std::size_t count, Out& values) const {
    std::vector<std::byte> rows(count * shape().size);
    read_planes(planes, shape(), rows.data(), count);
    for (std::size_t i = 0; i < count; ++i) put_scalars(values, shape().scalars, &rows[i * shape().size]);
}

}  // namespace yore::detail

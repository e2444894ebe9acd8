#pragma once

// Many values that are only scalars, stored as planes of bytes. See docs/format.md.

#include "storage/codec/bytes.hpp"

#include <yore/types/type.hpp>

#include <array>
#include <span>

namespace yore::detail {

/// The most values that are written together.
inline constexpr std::uint32_t largest_batch = 256;

/// Where the scalars lie in each of some rows of equal size.
struct RowShape {
    std::span<const Scalar> scalars;
    std::size_t size;
};

void write_planes(Out& out, RowShape shape, const std::byte* rows, std::size_t count);
/// Leaves what lies between the scalars as it is. Throws `UnreadableSave`.
void read_planes(In& in, RowShape shape, std::byte* rows, std::size_t count);

/// Rows for a type whatever its place in memory, since the bytes of a save must not depend on that.
class FlatRows {
public:
    explicit FlatRows(const Type& type);

    /// Whether that many values of the type are stored as planes.
    [[nodiscard]] static bool suit(const Type& type, std::size_t count) {
        return count >= fewest_rows && FlatRows{type}.flat_;
    }

    /// Turns `count` values, each as `encode` writes it, into planes.
    void pack(In values, std::size_t count, Out& planes) const;
    /// The other way round. Throws `UnreadableSave`.
    void unpack(In& planes, std::size_t count, Out& values) const;

private:
    static constexpr std::size_t fewest_rows = 8;
    static constexpr std::size_t most_scalars = 32;
    static constexpr int deepest = 8;

    bool add(const Type& type, int depth);
    [[nodiscard]] RowShape shape() const { return {{scalars_.data(), count_}, count_ * sizeof(std::uint64_t)}; }

    std::array<Scalar, most_scalars> scalars_;
    std::size_t count_ = 0;
    bool flat_;
};

}  // namespace yore::detail

#pragma once

// The value of an enum in terms of its names, as docs/format.md describes.

#include "storage/codec/bytes.hpp"

#include <yore/types/type.hpp>

namespace yore::detail {

/// This is also how a dynamic enum lies in memory.
struct EnumValue {
    static constexpr std::uint64_t unlisted = UINT64_MAX - 1;  ///< `flags` and `number` together.
    static constexpr std::uint64_t negative = UINT64_MAX;      ///< -1 - `number`.
    static constexpr std::size_t most_flags = 64;

    std::uint64_t position = 0;  ///< Of an enumerator, or one of the two above.
    std::uint64_t flags = 0;     ///< A bit for the position of each enumerator that it combines.
    std::uint64_t number = 0;

    [[nodiscard]] bool listed() const { return position < unlisted; }
};

[[nodiscard]] EnumValue enum_value(const Type& type, const void* value);

/// False if the type has no such value: a number is out of its range, or flags overlap.
[[nodiscard]] bool set_enum_value(const Type& type, void* value, EnumValue to);

/// `orc`, `flies|swims`, `flies|8` or `-3`. Flags are in the order of their names.
[[nodiscard]] std::string enum_text(const Type& type, const EnumValue& value);

void encode_enum(Out& out, const Type& type, const EnumValue& value);

/// Matches enumerators by name. Throws `UnreadableSave` if the value would lose its meaning.
void decode_enum(In& in, const Type& saved, const Type& type, void* value);

}  // namespace yore::detail

#pragma once

// Bitsets and durations, each of which is saved as one plain value.

#include "storage/codec/bytes.hpp"

#include <yore/types/value.hpp>

namespace yore::detail {

/// A 0 or a 1 for each bit, the highest first.
[[nodiscard]] std::string bitset_digits(const Type& type, const void* value);
void encode_bitset(Out& out, const Type& type, const void* value);
/// The length may have changed, unless a bit that is set would be lost. Throws `UnreadableSave`.
void decode_bitset(In& in, const Type& saved, const Type& type, void* value);

[[nodiscard]] Value duration_count(const Type& type, const void* value);
/// The period may have changed, if the count is whole in both. Throws `UnreadableSave`.
void decode_duration(In& in, const Type& saved, const Type& type, void* value);
/// What follows the count in print: `ms`, `min`, `[1/60]s`.
[[nodiscard]] std::string duration_unit(const Type& type);

}  // namespace yore::detail

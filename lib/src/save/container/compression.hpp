#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace yore::detail {

/// Appends `bytes` to `out` as zstd, padded to at least `shortest` bytes. False, with `out` as it was, if that would
/// save nothing.
[[nodiscard]] bool append_compressed(std::string& out, std::string_view bytes, std::size_t shortest);

/// Nothing unless `packed` is zstd for exactly `size` bytes. Allocates `size` bytes, whatever `packed` asks for.
[[nodiscard]] std::optional<std::string> decompressed(std::string_view packed, std::size_t size);

}  // namespace yore::detail

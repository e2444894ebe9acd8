#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace yore::detail {

/// Nothing unless `packed` is a zlib stream (RFC 1950) of exactly `size` bytes. It never allocates for more.
[[nodiscard]] std::optional<std::string> from_zlib(std::string_view packed, std::size_t size);
/// The same for one member of a gzip file (RFC 1952).
[[nodiscard]] std::optional<std::string> from_gzip(std::string_view packed, std::size_t size);

}  // namespace yore::detail

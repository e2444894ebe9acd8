#pragma once

#include <yore/types/value.hpp>

namespace yore::detail {

/// Whether its saved `bytes` are sure to give back all of a value that holds classes: each `serialize` function saves
/// every member, and loads just what it saved. False wherever that cannot be shown. O(size).
[[nodiscard]] bool survives_round_trip(const Value& value, std::string_view bytes);

}  // namespace yore::detail

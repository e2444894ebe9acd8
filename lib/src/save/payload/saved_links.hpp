#pragma once

#include "storage/codec/bytes.hpp"
#include "world/access.hpp"

namespace yore::detail {

/// The links that a save of this world records: all but the transient ones.
[[nodiscard]] std::vector<Link> saved_links(const State& state);

/// What follows the count in an `Entry::links`.
void write_links(Out& out, std::span<const Link> links);
/// Throws `UnreadableSave`.
[[nodiscard]] std::vector<Link> read_links(In& in, std::size_t count);
/// Throws `UnreadableSave` if a link's column has a struct that cannot be one.
void check_link_types(const State& state);

}  // namespace yore::detail

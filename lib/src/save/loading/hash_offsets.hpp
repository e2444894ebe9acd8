#pragma once

#include <yore/storage/detail/column.hpp>

namespace yore::detail {

class Migrator;

/// What a turn of a `Game` adds to the world's hash to get the one in its record, if its command has changed type
/// since. It is erased in the turn that sets it, so that no hash covers it.
[[nodiscard]] inline Var<std::uint64_t> recorded_hash_offset() { return "replay.hash_offset"; }

/// Notes by how much each turn's hash differs now that a game's commands, which were `before`, are `after`.
void record_hash_offsets(Migrator& migrator, const Column& before, const Column& after);

}  // namespace yore::detail

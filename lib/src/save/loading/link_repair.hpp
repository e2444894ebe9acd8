#pragma once

#include "save/loading/timeline_state.hpp"

namespace yore::detail {

/// For a timeline that has just met a schema, whose links it may not have kept to. Each broken link is cascaded or else
/// erased now, with the cause "migration", and undo and redo stop short of any turn in which one is broken. Without
/// `past_too` only the present is checked. It logs what it does.
void repair_links(TimelineState& timeline, bool past_too, std::string_view name);

}  // namespace yore::detail

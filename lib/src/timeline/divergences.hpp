#pragma once

#include <yore/timeline/replay.hpp>

namespace yore::detail {

/// What `hash` would notice between two worlds at one turn of a game, with the causes that wrote it in that turn.
[[nodiscard]] std::vector<Divergence> divergences(const World& first, const World& second);

/// As a sentence, in which the two phrases name the worlds: "in the save".
[[nodiscard]] std::string told(const Divergence& divergence, std::string_view in_first, std::string_view in_second);

}  // namespace yore::detail

// A compiler inlines only so much in one file, so each side of the long game is compiled by itself.

#include "long_game_entt.hpp"

namespace bench::long_game {

template std::shared_ptr<EnttGame> played_in(int);
template Work turns_of(const std::shared_ptr<EnttGame>&);

}  // namespace bench::long_game

// A compiler inlines only so much in one file, so each side of the long game is compiled by itself.

#include "long_game_yore.hpp"

namespace bench::long_game {

template std::shared_ptr<YoreGame<false>> played_in(int);
template std::shared_ptr<YoreGame<true>> played_in(int);
template Work turns_of(const std::shared_ptr<YoreGame<false>>&);
template Work turns_of(const std::shared_ptr<YoreGame<true>>&);

}  // namespace bench::long_game

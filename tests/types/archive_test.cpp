#include "support/game.hpp"

#include <boost/serialization/array_wrapper.hpp>
#include <boost/serialization/binary_object.hpp>

namespace wrapped {

struct Scroll {
    std::array<char, 2> runes{};
    std::array<int, 2> charges{};

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_binary_object(runes.data(), runes.size());
        archive& boost::serialization::make_array(charges.data(), charges.size());
    }
};

}  // namespace wrapped

YORE_TYPE(wrapped::Scroll);

TEST_CASE("a serialize function may use Boost's wrappers for bytes and arrays") {
    const auto bytes = game::bytes_of(game::holding("scroll", wrapped::Scroll{{'o', 'k'}, {3, -4}}));
    const auto back = game::loaded(bytes).at<wrapped::Scroll>(yore::global, "scroll");

    CHECK(back.runes == std::array{'o', 'k'});
    CHECK(back.charges == std::array{3, -4});
}

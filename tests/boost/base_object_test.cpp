#include "support/game.hpp"

#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/serialization/base_object.hpp>

#include <memory>
#include <sstream>

namespace bases {

struct Effect {
    Effect() = default;
    Effect(const Effect&) = default;
    Effect& operator=(const Effect&) = default;
    virtual ~Effect() = default;

    template <class Archive>
    void serialize(Archive& /*archive*/, unsigned /*version*/) {}
};

struct Poison : Effect {
    int dose = 0;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::base_object<Effect>(*this) & dose;
    }
};

}  // namespace bases

YORE_TYPE(bases::Poison);

TEST_CASE("a class that yore saves still goes through a pointer to its base in Boost's own archives") {
    bases::Poison poison;
    poison.dose = 2;
    poison = game::loaded(game::bytes_of(game::holding("poison", poison))).at<bases::Poison>(yore::global, "poison");
    std::stringstream text;
    {
        boost::archive::text_oarchive out{text};
        out.register_type<bases::Poison>();
        const bases::Effect* const effect = &poison;
        out << effect;
    }
    boost::archive::text_iarchive in{text};
    in.register_type<bases::Poison>();
    bases::Effect* effect = nullptr;
    in >> effect;
    const std::unique_ptr<bases::Effect> owned{effect};

    CHECK(dynamic_cast<const bases::Poison&>(*owned).dose == 2);
}

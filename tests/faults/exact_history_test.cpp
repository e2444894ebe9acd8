// Packing a large value goes through its saved bytes, and must never cost it what a save leaves out.

#include "support/game.hpp"

using namespace game;

namespace exact_history {

/// Each has a `mark` that a load would not give back.
struct Unsaved {
    std::string text;
    std::int64_t mark = 0;
    void serialize(auto& archive, unsigned /*version*/) { archive & text; }
};
struct InPadding {
    int turn = 0;
    char mark = 0;
    std::string text;
    void serialize(auto& archive, unsigned /*version*/) { archive & turn & text; }
};
struct Spot {
    Spot() = default;
    short x = 0;  // NOLINT(misc-non-private-member-variables-in-classes)
    short y = 0;  // NOLINT(misc-non-private-member-variables-in-classes)
};
struct AsManyItemsAsMembers {
    Spot spot;
    char mark = 0;
    std::string text;
    void serialize(auto& archive, unsigned /*version*/) { archive & spot.x & spot.y & text; }
};
struct ResetByLoading {
    std::string text;
    std::int64_t mark = 0;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & text & mark;
        if constexpr (Archive::is_loading::value) mark = 0;
    }
};
struct Unlisted {
    Unlisted() = default;
    std::string text;  // NOLINT(misc-non-private-member-variables-in-classes)
    char mark = 0;     // NOLINT(misc-non-private-member-variables-in-classes)
};

}  // namespace exact_history

YORE_TYPE(exact_history::Unsaved);
YORE_TYPE(exact_history::InPadding);
YORE_TYPE(exact_history::AsManyItemsAsMembers);
YORE_TYPE(exact_history::ResetByLoading);
YORE_STRUCT(exact_history::Unlisted);

namespace exact_history {

TEMPLATE_TEST_CASE("history and undo give back what a large value does not save", "", Unsaved, InPadding,
                   AsManyItemsAsMembers, ResetByLoading, Unlisted) {
    const yore::Var<std::vector<TestType>> var{"marked"};
    yore::Timeline game;
    for (int turn = 1; turn <= 4; ++turn) {
        std::vector<TestType> items(1000);
        for (auto& item : items) item.text = "a line of some length";
        items.back().mark = static_cast<decltype(TestType::mark)>(turn);
        game.step([&](Draft& next) { next.set(yore::global, var, items); });
    }
    CHECK(game.world().get_as_of(yore::global, var, 2).value().back().mark == 2);
    REQUIRE(game.undo());
    CHECK(game.world().at(yore::global, var).back().mark == 3);
}

}  // namespace exact_history

#include "harness/shop.hpp"

#include <yore/catch2.hpp>

namespace shop {
namespace {

void check_found(const yore::Game<Deed>& game, Check check, const Deeds& fewest, const std::string& cause = "extra") {
    const auto report = yore::playtest(game, shop_options());
    INFO(report);
    REQUIRE_FALSE(report);
    const auto& failure = *report.failure;
    CHECK(failure.check == check);
    CHECK(report.commands == fewest);
    CHECK(failure.turn == std::ssize(fewest) + 1);
    CHECK(std::tie(failure.entity, failure.variable, failure.cause) == std::tuple{hero, "health", cause});
}

/// The group acts when a sword is sold.
yore::Game<Deed> with_group(const yore::Schedule& group, yore::Schema schema = {}) {
    return shop_game(
        [systems = yore::Schedule{}.together(group)](Draft& next, Deed deed) {
            if (deed == Deed::sell) systems(next);
        },
        std::move(schema));
}

auto harm(int amount) {
    return [amount](Draft& next) { next.set(hero, health, next.at(hero, health) - amount); };
}

TEST_CASE("a turn that differs when played twice names the first value that was written differently") {
    int sales = 0;
    check_found(shop_game([&](Draft& next, Deed deed) {
                    if (deed != Deed::sell) return;
                    next.set(hero, health, ++sales);
                    next.because("copy");
                    next.set(hero, armour, sales);
                }),
                Check::played_twice, quickest_sale);
}

TEST_CASE("a generator of the game's own is found, even if the setup seeds it") {
    int draws = 0;
    auto game = shop_game([&](Draft& next, Deed deed) {
        if (deed == Deed::sell) next.set(hero, health, ++draws);
    });
    game.setup = [&, setup = game.setup](Draft& next) {
        draws = 0;
        setup(next);
    };
    check_found(game, Check::played_twice, quickest_sale);
}

TEST_CASE("a cache that undo leaves behind is found") {
    bool has_sold = false;
    auto game = shop_game([&](Draft& next, Deed deed) {
        has_sold = has_sold || deed == Deed::sell;
        next.set(hero, health, has_sold ? 1 : 2);
    });
    game.setup = [&, setup = game.setup](Draft& next) {
        has_sold = false;
        setup(next);
    };
    const auto report = yore::playtest(game, shop_options());
    REQUIRE_FALSE(report);
    CHECK(report.failure->check == Check::undo_and_redo);
    CHECK(report.commands.size() == quickest_sale.size());
    CHECK_THAT(printed(report), says("\"health\" is 2 (by \"extra\") at first, and 1") && says("turn 6: sell"));
}

TEST_CASE("state that a save leaves out is found") {
    const yore::Var<int> price_paid{"price paid"};
    const auto remember = [&](Draft& next, Deed deed) {
        if (deed == Deed::buy) next.set(hero, price_paid, 3);
        if (deed == Deed::sell) next.set(hero, health, next.get_or(hero, price_paid, 0));
    };
    check_found(shop_game(remember, yore::Schema{}.transient(price_paid)), Check::save_and_load, quickest_sale);

    const auto quiet = yore::on_warning([](std::string_view) {});
    const auto unsavable = shop_game([](Draft& next, Deed deed) {
        if (deed == Deed::sell) next.set(hero, "receipt", Boom{});
    });
    const auto report = yore::playtest(unsavable, shop_options());
    yore::on_warning(quiet);
    CHECK(report.commands == quickest_sale);
    CHECK_THAT(printed(report), says("Turn 6: it throws after a save and load") && says("\"receipt\""));
}

TEST_CASE("a rule that reads a past which may be pruned is found, unless the game says how much it keeps") {
    const auto game = shop_game([](Draft& next, Deed deed) {
        if (deed == Deed::sell) next.set(hero, health, listed(next[hero].history(gold)).size() > 3 ? 1 : 0);
    });
    check_found(game, Check::keep, quickest_sale);
    auto options = shop_options();
    options.checks.keep = Keep::turns(3);
    CHECK_THAT(yore::playtest(game, options), yore::passes_playtest());
}

TEST_CASE("a group whose writes are joined differently in another order is found") {
    const auto pair = yore::Schedule{}.add("fire", harm(1)).add("frost", harm(2));
    check_found(with_group(pair, yore::Schema{}.merge(health, yore::policy::priority)), Check::member_order,
                quickest_sale, "fire");

    // Any two agree, and so does the reverse of all, so that only a third order shows it.
    const auto mean = yore::Schema{}.merge(health, [](int, int a, int b) { return (a + b) / 2; });
    for (const int count : {3, 5}) {
        yore::Schedule many;
        for (int i = 0; i < count; ++i) many.add("blow", harm(i == count / 2 ? 64 : 0));
        check_found(with_group(many, mean), Check::member_order, quickest_sale, "blow");
    }
}

TEST_CASE("members that talk to each other outside the world are found, at any depth") {
    int damage = 0;
    const auto pair = yore::Schedule{}.add("aim", [&](Draft&) { damage = 5; }).add("strike", [&](Draft& next) {
        harm(std::exchange(damage, 0))(next);
    });
    const auto nested = yore::Schedule{}.add("idle", [](Draft&) {}).together(pair);
    for (const auto& group : {pair, nested}) {
        auto game = with_group(group);
        game.play = [&, play = game.play](Draft& next, Deed deed) {
            damage = 0;
            play(next, deed);
        };
        check_found(game, Check::member_order, quickest_sale, "strike");
    }
}

TEST_CASE("members may share dice, ids, events and links, and add up their writes") {
    const yore::Event<int> noise{"noise"};
    const yore::Var<Ids> pets{"pets"};
    const auto brawl = [&](Draft& next) {
        const int roll = next.rng().range(1, 6);
        harm(roll)(next);
        next.set(next.spawn(), armour, roll);
        noise.emit(next, roll);
    };
    const auto cull = [&](std::size_t which) {
        return [&, which](Draft& next) { next.destroy(next.at(hero, pets).at(which)); };
    };
    const auto group = yore::Schedule{}.add("first", brawl).add("second", brawl).add("third", brawl);
    const auto systems = yore::Schedule{}
                             .add("adopt", [&](Draft& next) { next.set(hero, pets, {next.spawn(), next.spawn()}); })
                             .together(yore::Schedule{}.together(group).add("cull", cull(0)).add("cull", cull(1)));
    const auto game = shop_game([&](Draft& next, Deed) { systems(next); },
                                yore::Schema{}.merge(health, yore::policy::add).link(pets, yore::OnDestroy::erase));
    CHECK_THAT(yore::playtest(game, {.commands = legal_deeds, .runs = 2, .turns = 6}), yore::passes_playtest());
}

TEST_CASE("a failure that does not come again is reported whole, and says so") {
    int turns = 0;
    const auto game = shop_game([&](Draft&, Deed) {
        if (++turns == 9) throw Boom{};
    });
    const auto report = yore::playtest(game, shop_options());
    CHECK(report.commands.size() == 9);
    CHECK_THAT(printed(report), says("did not fail so again"));
}

}  // namespace
}  // namespace shop

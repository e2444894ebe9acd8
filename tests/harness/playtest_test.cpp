#include "harness/shop.hpp"
#include "support/files.hpp"

#include <yore/catch2.hpp>

namespace shop {
namespace {

void overtax(Draft& next, Deed deed) {
    next.set(hero, health, 10);
    if (deed == Deed::sell) next.because("tax", hero, [&] { next.set(hero, gold, next.at(hero, gold) - 3); });
    next.because("bookkeeping");
    next.set(hero, armour, next.at(hero, gold));
}

TEST_CASE("a sound game passes its playtest, with the options in the order of the manual") {
    const auto report = yore::playtest(
        shop_game(), {
                         .commands = [](const yore::World& world) { return legal_deeds(world); },
                         .invariants = {{"gold is never negative",
                                         [](const yore::World& world) { return world.at(hero, gold) >= 0; }}},
                         .runs = 4,
                         .turns = 30,
                     });
    CHECK_THAT(report, yore::passes_playtest());
    CHECK(report.commands.empty());
    CHECK(printed(report) == "No failure in 4 runs and 120 turns.\n");
}

TEST_CASE("a broken invariant is shrunk to the fewest legal commands, and names the write that broke it") {
    const auto report = yore::playtest(shop_game(overtax), shop_options());
    REQUIRE_FALSE(report);
    CHECK(report.commands == quickest_sale);
    CHECK(report.first_length > 5);
    const auto& [check, turn, message, invariant, entity, variable, cause] = *report.failure;
    CHECK(std::tie(check, turn, invariant) == std::tuple{Check::invariant, 6, solvent.name});
    CHECK(std::tie(entity, variable, cause) == std::tuple{hero, "gold", "tax"});
    CHECK_THAT(printed(report), says("Turn 6: the invariant \"gold is never negative\" is broken\n"
                                     "  since entity 1 \"gold\" went from 2 to -1 (by \"tax\" of entity 1)\n"
                                     "Seed " +
                                     std::to_string(report.seed) + ", 5 commands (shrunk from ") &&
                                    says("  turn 5: buy\n  turn 6: sell\n"));
    const auto matcher = yore::passes_playtest();
    CHECK_FALSE(matcher.match(report));
    CHECK_THAT(matcher.describe(), says("gold is never negative"));
}

TEST_CASE("a command that names an entity follows it, when dropping others changes its id") {
    // Nobody spawns, and an entity is struck. The fourth blow on one is too many.
    const auto play = [](Draft& next, Id target) {
        if (target == Id{}) next.set(next.spawn(), health, 3);
        if (target != Id{}) next.set(target, health, next.at(target, health) - 1);
    };
    const auto newest_or_new = [](const World& world) {
        return world.size() == 0 ? Ids{Id{}} : Ids{Id{}, world.ids().back()};
    };
    const auto all_alive = [](const World& world) { return world.where(health, -1).empty(); };
    const auto spawn_twenty = [](const World& world) { return world.size() < 20 ? Id{} : world.ids().back(); };
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const auto report = yore::playtest(yore::Game<Id>{.play = play}, {.commands = newest_or_new,
                                                                          .bot = spawn_twenty,
                                                                          .invariants = {{"all alive", all_alive}},
                                                                          .seed = seed * 100,
                                                                          .shrink_turns = 4'000});
        CHECK(report.commands == Ids{Id{}, Id{1}, Id{1}, Id{1}, Id{1}});
        CHECK(report.seed == report.first_seed);
    }
}

TEST_CASE("the write to blame is found among thousands, and past a break that was mended") {
    const auto game = shop_game([](Draft& next, Deed) {
        for (const int amount : {-1, 0}) next.set(hero, gold, amount);
        for (int i = 0; i < 3'000; ++i) {
            next.because(i == 1'234 ? "theft" : "chores");
            next.set(hero, i == 1'234 ? gold : health, -i);
        }
    });
    auto options = shop_options();
    options.shrink_turns = 0;
    const auto report = yore::playtest(game, options);
    CHECK_THAT(printed(report), says("\"gold\" went from 0 to -1234 (by \"theft\")"));
}

TEST_CASE("a failure can be written as a replay and as a save") {
    const Scratch folder;
    const auto game = shop_game(overtax);
    const auto report = yore::playtest(game, shop_options());
    yore::save(report.replay, folder / "bug.replay");
    yore::save(report.world, folder / "bug.yore");

    const World saved = yore::load(folder / "bug.yore");
    CHECK(game.check(yore::load_replay(folder / "bug.replay"), saved).world.at(hero, gold) == -1);
    CHECK(listed(saved[hero].history(swords)) == Ints{0, 1, 0, 0, 0, 0});
}

TEST_CASE("an exception is found with its cause, and its replay throws too") {
    const auto game = shop_game([](Draft& next, Deed deed) {
        yore::Schedule{}.add("receipts", [&](Draft& draft) {
            if (deed == Deed::sell) static_cast<void>(draft.at(hero, desc));
        })(next);
    });
    const auto report = yore::playtest(game, shop_options());
    REQUIRE_FALSE(report);
    CHECK(report.commands == quickest_sale);
    CHECK(report.failure->check == Check::exception);
    CHECK(report.failure->cause == "receipts");
    CHECK_THAT(printed(report), says("Turn 6: the command throws") && says("entity 1 has no \"desc\""));
    CHECK(report.world.turn() == 5);
    CHECK_THAT(game.check(report.replay).message, says("turn 6 differs: its command, sell, throws"));
}

TEST_CASE("whatever throws is a failure: the setup, the commands, the bot or an invariant") {
    const auto rich = [](const World& world) {
        if (world.at(hero, gold) == 2) throw Boom{};
        return true;
    };
    auto game = shop_game();
    auto options = shop_options();
    std::string thrower;
    SECTION("commands") {
        options.commands = [&](const World& world) { return rich(world) ? legal_deeds(world) : Deeds{}; };
        thrower = "the list of commands";
    }
    SECTION("bot") {
        options.commands = {};
        options.bot = [&](const World& world, yore::Rng& rng) {
            return rich(world) && rng.chance(1, 5) ? Deed::work : Deed::rest;
        };
        thrower = "the bot";
    }
    SECTION("invariant") {
        options.invariants = {{"rich", rich}};
        thrower = "the invariant \"rich\"";
    }
    SECTION("setup") {
        game.setup = [](Draft&) { throw Boom{}; };
        thrower = "the setup";
    }
    const auto report = yore::playtest(game, options);
    CHECK_THAT(printed(report), says(thrower + " throws: something that is no std::exception"));
    CHECK(report.commands == Deeds(thrower == "the setup" ? 0 : 2, Deed::work));
}

TEST_CASE("a value that breaks the schema is found in every mode") {
    using Mode = yore::Schema::Mode;
    const auto mode = GENERATE(Mode::open, Mode::warn, Mode::strict);
    auto options = shop_options();
    options.invariants.clear();
    const auto quiet = yore::on_warning([](std::string_view) {});
    const auto schema = yore::Schema{}.mode(mode).declare(swords, health, armour).range(gold, 0, 999);
    const auto report = yore::playtest(shop_game(overtax, schema), options);
    yore::on_warning(quiet);

    REQUIRE_FALSE(report);
    CHECK(report.commands == quickest_sale);
    const auto& failure = *report.failure;
    CHECK(std::tie(failure.check, failure.turn) == std::tuple{Check::schema, 6});
    CHECK(std::tie(failure.entity, failure.variable, failure.cause) == std::tuple{hero, "gold", "tax"});
}

TEST_CASE("a dangling link is found") {
    const yore::Var<Id> wields{"wields"};
    const auto game = shop_game(
        [&](Draft& next, Deed deed) {
            if (deed == Deed::buy) next.set(hero, wields, next.spawn());
            if (deed == Deed::sell) next.destroy(next.at(hero, wields));
        },
        yore::Schema{}.link(wields, yore::OnDestroy::refuse));
    const auto report = yore::playtest(game, shop_options());
    REQUIRE_FALSE(report);
    CHECK(report.commands == quickest_sale);
    CHECK(report.failure->check == Check::schema);
    CHECK_THAT(printed(report), says("\"wields\"") && says("since entity 2 was destroyed (by \"extra\")"));
}

TEST_CASE("the report is the same on any number of threads, and in shards", "[threads]") {
    const auto game = shop_game([](Draft& next, Deed deed) {
        if (next.seed() % 7 == 5) overtax(next, deed);
    });
    auto options = shop_options();
    options.runs = 20;
    options.checks = {false, false, false, std::nullopt, false};
    const auto whole = yore::playtest(game, options);
    REQUIRE_FALSE(whole);
    CHECK(whole.runs == whole.first_seed);
    CHECK(whole.turns == 40 * whole.runs);

    options.threads = 4;
    const auto threaded = yore::playtest(game, options);
    CHECK(printed(threaded) == printed(whole));
    CHECK(threaded.turns == whole.turns);
    options.shard = {(whole.first_seed % 3) + 1, 3};
    CHECK(printed(yore::playtest(game, options)) == printed(whole));

    std::uint64_t runs = 0;
    options.progress = [&](std::uint64_t done, std::uint64_t total) { runs += done == total ? total : 0; };
    for (std::uint64_t index = 1; index <= 3; ++index) {
        options.shard = {index, 3};
        CHECK(yore::playtest(shop_game(), options));
    }
    CHECK(runs == 20);
}

TEST_CASE("a run ends when no command is left that the game takes, and a bot that is stuck is a failure") {
    const auto game = shop_game([](Draft& next, Deed deed) {
        if (deed != Deed::work || next.turn() > 4) next.cancel();
    });
    CHECK(yore::playtest(game, shop_options()).turns == 6 * 3);
    CHECK(yore::playtest(game, {.commands = [](const World&) { return Deeds{}; }, .runs = 2}).turns == 0);
    const auto tiring = [](const World& world) { return world.turn() < 3 ? std::optional{Deed::work} : std::nullopt; };
    CHECK(yore::playtest(game, {.bot = tiring, .runs = 2}).turns == 2 * 2);

    const auto stuck =
        yore::playtest(game, {.bot = [](const World&) { return Deed::work; }, .runs = 1, .shrink_turns = 99});
    CHECK_THAT(printed(stuck), says("Turn 5: the bot is stuck"));
    CHECK(stuck.commands == Deeds(3, Deed::work));
}

TEST_CASE("each run's setup gets the inputs, and so does the replay") {
    const yore::Input<int> purse{"purse"};
    auto game = shop_game(overtax);
    game.inputs = {purse};
    game.setup = [&](Draft& next) { next.spawn(Ent{}.extend(gold, purse.at(next)).extend(swords, 0)); };
    auto options = shop_options();
    options.inputs = {purse(3)};
    const auto report = yore::playtest(game, options);
    CHECK(report.commands == Deeds{Deed::buy, Deed::sell});
    CHECK(game.check(report.replay));
}

TEST_CASE("options that make no sense are refused") {
    const auto refusal = [](const Options& options) {
        return message_of<yore::Error>([&] { return yore::playtest(shop_game(), options); });
    };
    CHECK_THAT(refusal({}), says("give commands or a bot"));
    CHECK_THAT(refusal({.commands = legal_deeds, .runs = 0}), says("cannot play 0 runs"));
    CHECK_THAT(refusal({.commands = legal_deeds, .runs = 10'000'001}), says("from 1 to 10000000"));
    CHECK_THAT(refusal({.commands = legal_deeds, .turns = -1}), says("cannot play -1 turns"));
    CHECK_THAT(refusal({.commands = legal_deeds, .invariants = {{"odd", {}}}}), says("\"odd\" has no function"));
    CHECK_THAT(refusal({.commands = legal_deeds, .shard = {0, 2}}), says("no shard 0 of 2"));
    CHECK_THAT(refusal({.commands = legal_deeds, .inputs = {yore::Input<int>{"luck"}(1)}}), says("no input \"luck\""));
}

}  // namespace
}  // namespace shop

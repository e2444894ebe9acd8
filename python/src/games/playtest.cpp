// `playtest` and `balance`.

#include "games/balance_report.hpp"
#include "games/game.hpp"
#include "games/sweeps.hpp"
#include "world/rng.hpp"

#include <yore/harness/balance.hpp>
#include <yore/harness/playtest.hpp>
#include <yore/types/text.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

/// The options that both calls have. They refer to `game`.
template <class Options>
Options playing(const GameObject& game, nb::handle commands, nb::handle bot, int runs, Turn turns, std::uint64_t seed,
                const Inputs& inputs, const Sweep& sweep) {
    Options options{.runs = runs,
                    .turns = turns,
                    .seed = seed,
                    .inputs = inputs,
                    .threads = 1,
                    .shard = sweep.shard,
                    .progress = sweep.progress};
    if (!commands.is_none()) {
        options.commands = [&game, held = held_function(commands)](const World& world) {
            return call_back([&] {
                const nb::object given = call(*held, to_python(world));
                if (PyAnySet_Check(given.ptr())) refuse_argument("commands in a fixed order, such as a list", given);
                std::vector<Value> listed;
                for (const nb::handle command : items_of(given)) listed.push_back(game.command_from(command));
                return listed;
            });
        };
    }
    if (!bot.is_none()) {
        options.bot = [&game, held = held_function(bot)](const World& world, Rng& rng) {
            return call_back([&] {
                const nb::object command = call(*held, to_python(world), rng_to_python(rng, "bot"));
                return command.is_none() ? std::nullopt : std::optional{game.command_from(command)};
            });
        };
    }
    return options;
}

nb::object failure_to_python(const PlaytestFailure& failure) {
    static constinit Imported failure_class{"yore._verdicts", "PlaytestFailure"};
    constexpr std::array checks{"exception",     "schema",        "invariant", "played_twice",
                                "undo_and_redo", "save_and_load", "keep",      "member_order"};
    const auto if_any = [](const std::string& text) { return text.empty() ? nb::none() : to_python(text); };
    return named_tuple(*failure_class, to_python(checks.at(static_cast<std::size_t>(failure.check))),
                       nb::cast(failure.turn), to_python(failure.message), if_any(failure.invariant),
                       or_none(failure.entity), if_any(failure.variable), if_any(failure.cause));
}

nb::object playtest_game(const GameObject& game, nb::handle commands, nb::handle bot,
                         const std::optional<nb::dict>& invariants, int runs, Turn turns, std::uint64_t seed,
                         const Inputs& inputs, nb::handle inputs_with, bool played_twice, bool undo_and_redo,
                         bool save_and_load, const std::optional<Keep>& keep, Turn shrink_turns, ShardPair shard,
                         nb::handle progress) {
    static constinit Imported report_class{"yore._verdicts", "PlaytestReport"};
    auto options =
        playing<PlaytestOptions<Value>>(game, commands, bot, runs, turns, seed, inputs, sweep_from(shard, progress));
    options.invariants = named_functions(invariants, [](std::string name, nb::handle holds) {
        return GameInvariant{std::move(name), held_predicate(holds)};
    });
    if (!inputs_with.is_none()) {
        options.inputs_with = [&game, held = held_function(inputs_with)](const World& world, const Value& command) {
            return call_back([&] {
                const nb::object given = call(*held, to_python(world), game.converter->to_python(command));
                Inputs listed;
                if (!nb::try_cast(given, listed))
                    refuse_argument("a list of inputs' values, such as [sheet(mine)]", given);
                return listed;
            });
        };
    }
    options.checks = {played_twice, undo_and_redo, save_and_load, keep};
    options.shrink_turns = shrink_turns;
    const AnyPlaytestReport report = interruptibly([&] { return playtest(game.any, options); });
    const auto counted = [&](const auto&... shortest) {
        return call(*report_class, nb::cast(report.runs), nb::cast(report.turns), printed(report), shortest...);
    };
    if (!report.failure) return counted();
    return counted(failure_to_python(*report.failure), nb::cast(report.seed), game.commands_of(report.replay),
                   nb::cast(Replay{report.replay}), to_python(report.world));
}

Measured measured_from(nb::handle given) {
    static constinit Imported infer{"yore._types", "infer"};
    if (given.is_none()) return {};
    const Converter& converter = Converter::of(call(*infer, given, to_python("a measure")));
    const TypeKind kind = converter.type().kind();
    if (kind == TypeKind::i32 || kind == TypeKind::f64) return field_from<double>(given, "a measure");
    const Value value = converter.from_python(given);
    return kind == TypeKind::string ? text_of(value) : show(value);
}

nb::object balance_game(const GameObject& game, nb::handle commands, nb::handle bot, const nb::dict& measures, int runs,
                        Turn turns, std::uint64_t seed, const Inputs& inputs, ShardPair shard, nb::handle progress) {
    auto options =
        playing<BalanceOptions<Value>>(game, commands, bot, runs, turns, seed, inputs, sweep_from(shard, progress));
    if (progress.is_none()) options.progress = nullptr;  // The library then shows its own line.
    options.measures = named_functions(measures, [](std::string name, nb::handle read) {
        return Measure{std::move(name), [held = held_function(read)](const World& world) {
                           return call_back([&] { return measured_from(call(*held, to_python(world))); });
                       }};
    });
    return balance_to_python(interruptibly([&] { return balance(game.any, options); }));
}

}  // namespace

void bind_playtest(nb::module_& module) {
    const PlaytestOptions<Value> tests;
    module.def("playtest", playtest_game, "game"_a, "commands"_a = nb::none(), nb::kw_only{}, "bot"_a = nb::none(),
               "invariants"_a = nb::none(), "runs"_a = tests.runs, "turns"_a = tests.turns, "seed"_a = 0,
               "inputs"_a = nb::tuple{}, "inputs_with"_a = nb::none(), "played_twice"_a = true,
               "undo_and_redo"_a = true, "save_and_load"_a = true, "keep"_a.none() = nb::cast(Keep::current()),
               "shrink_turns"_a = tests.shrink_turns, "shard"_a = ShardPair{1, 1}, "progress"_a = nb::none());
    const BalanceOptions<Value> tallies;
    module.def("balance", balance_game, "game"_a, "commands"_a = nb::none(), nb::kw_only{}, "bot"_a = nb::none(),
               "measures"_a, "runs"_a = tallies.runs, "turns"_a = tallies.turns, "seed"_a = 0, "inputs"_a = nb::tuple{},
               "shard"_a = ShardPair{1, 1}, "progress"_a = nb::none());
}

}  // namespace yore::python

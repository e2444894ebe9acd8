#include "tools/tool_access.hpp"

#include <yore/harness/balance.hpp>
#include <yore/harness/playtest.hpp>
#include <yore/tools/any_game.hpp>

namespace yore {
namespace detail {
namespace {

/// It refers to `game`.
UntypedGame untyped_game(const AnyGame& game) {
    if (!game.play) throw Error{"this game has no play function; give it one"};
    return {game.schema,
            game.rules_version,
            game.setup,
            [&game](Draft& next, const Value& command) { game.play(next, command); },
            ToolAccess::variable(AnyVar{command_name, game.command}),
            game.keep_replay,
            game.inputs};
}

/// The options, with each command that they choose in the very type that the game records.
template <class Options>
Options with_recorded_type(const UntypedGame& game, const Options& given) {
    Options options = given;
    if (given.commands) {
        options.commands = [&](const World& world) {
            std::vector<Value> listed = given.commands(world);
            for (Value& command : listed) command = to_write(game.command, command);
            return listed;
        };
    }
    if (given.bot) {
        options.bot = [&](const World& world, Rng& rng) {
            std::optional<Value> command = given.bot(world, rng);
            if (command) command = to_write(game.command, *command);
            return command;
        };
    }
    return options;
}

}  // namespace
}  // namespace detail

DynamicInput::DynamicInput(std::string_view name, AnyType type) : AnyInput{name, detail::ToolAccess::type(type)} {}

InputValue DynamicInput::operator()(const Value& value) const {
    return {std::string{name()}, detail::to_write(variable(), value)};
}

Value DynamicInput::find(const View& world) const { return detail::ToolAccess::wrap(variable()).get(world, global); }

Value DynamicInput::at(const View& world) const {
    Value value = find(world);
    if (!value) refuse_missing();
    return value;
}

World AnyGame::start(std::uint64_t seed, const Inputs& given) const {
    return detail::untyped_game(*this).start(seed, given);
}

World AnyGame::after(World world, const Value& chosen, const Inputs& given) const {
    const auto game = detail::untyped_game(*this);
    return game.after(std::move(world), detail::to_write(game.command, chosen), given);
}

Timeline AnyGame::timeline(const TimelineOptions& options, const Inputs& given) const {
    return detail::untyped_game(*this).timeline(nullptr, options, given);
}

Timeline AnyGame::open(const std::filesystem::path& path, const TimelineOptions& options, const Inputs& given) const {
    return detail::untyped_game(*this).timeline(&path, options, given);
}

bool AnyGame::step(Timeline& line, const Value& chosen, const Inputs& given) const {
    const auto game = detail::untyped_game(*this);
    return game.step(line, detail::to_write(game.command, chosen), given);
}

std::vector<Value> AnyGame::commands(const Replay& replay) const {
    return detail::untyped_game(*this).commands(replay);
}

ReplayCheck AnyGame::check(const Replay& replay) const { return detail::untyped_game(*this).check(replay, nullptr); }

ReplayCheck AnyGame::check(const Replay& replay, const World& save) const {
    return detail::untyped_game(*this).check(replay, &save);
}

AnyPlaytestReport playtest(const AnyGame& game, const PlaytestOptions<Value>& options) {
    const auto untyped = detail::untyped_game(game);
    return detail::playtest(untyped, detail::with_recorded_type(untyped, options));
}

BalanceReport balance(const AnyGame& game, const BalanceOptions<Value>& options) {
    const auto untyped = detail::untyped_game(game);
    return detail::balance(untyped, detail::with_recorded_type(untyped, options));
}

}  // namespace yore

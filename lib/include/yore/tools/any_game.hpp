#pragma once

#include <yore/timeline/game.hpp>
#include <yore/tools/any_type.hpp>

namespace yore {

template <class Command>
struct PlaytestOptions;
template <class Command>
struct BalanceOptions;
struct AnyPlaytestReport;
struct BalanceReport;

/// An `Input` whose type is known only at run time. It is the same input as an `Input<T>` of that name and type.
class DynamicInput : public AnyInput {
public:
    YORE_API DynamicInput(std::string_view name, AnyType type);

    /// Throws `TypeMismatch` unless there is a value, and its type equals the input's.
    [[nodiscard]] YORE_API InputValue operator()(const Value& value) const;
    /// What was last given, or an empty value.
    [[nodiscard]] YORE_API Value find(const View& world) const;
    /// The same, but throws `MissingVar` if none was given.
    [[nodiscard]] YORE_API Value at(const View& world) const;
};

/// A `Game` whose type of command is known only at run time. Each member does what that of a `Game` does, with the same
/// hashes and replays. A command of another type throws `TypeMismatch`.
struct AnyGame {
    AnyType command;
    Schema schema = {};
    int rules_version = 0;
    std::function<void(Draft&)> setup = {};
    std::function<void(Draft&, const Value&)> play = {};
    bool keep_replay = true;
    std::vector<AnyInput> inputs = {};

    [[nodiscard]] YORE_API World start(std::uint64_t seed = 0, const Inputs& given = {}) const;
    [[nodiscard]] YORE_API World after(World world, const Value& chosen, const Inputs& given = {}) const;
    [[nodiscard]] YORE_API Timeline timeline(const TimelineOptions& options = {}, const Inputs& given = {}) const;
    [[nodiscard]] YORE_API Timeline open(const std::filesystem::path& path, const TimelineOptions& options = {},
                                         const Inputs& given = {}) const;
    YORE_API bool step(Timeline& line, const Value& chosen, const Inputs& given = {}) const;
    [[nodiscard]] YORE_API std::vector<Value> commands(const Replay& replay) const;
    [[nodiscard]] YORE_API ReplayCheck check(const Replay& replay) const;
    [[nodiscard]] YORE_API ReplayCheck check(const Replay& replay, const World& save) const;
};

/// The options and the reports are in <yore/harness/playtest.hpp> and <yore/harness/balance.hpp>.
[[nodiscard]] YORE_API AnyPlaytestReport playtest(const AnyGame& game, const PlaytestOptions<Value>& options);
[[nodiscard]] YORE_API BalanceReport balance(const AnyGame& game, const BalanceOptions<Value>& options);

}  // namespace yore

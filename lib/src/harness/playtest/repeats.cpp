#include "harness/playtest/repeats.hpp"

#include "harness/playtest/blame.hpp"
#include "save/loading/loading.hpp"
#include "timeline/replay_record.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// Up to this turn the dear checks come every turn, and from then on ever more rarely, since a save costs O(turns).
constexpr Turn always_checked = 16;
constexpr Turn deepest_undo = 4;
constexpr std::size_t most_tries_told = 8;

/// One way of playing a run again.
class Repeat {
public:
    Repeat(const Runner& runner, const GameRun& run, FailedCheck check, std::string_view how)
        : runner_{runner}, game_{runner.game()}, run_{run}, last_{run.world.turn()}, check_{check}, how_{how} {}

    [[nodiscard]] std::optional<PlaytestFailure> by(void (Repeat::*way)()) && {
        try {
            (this->*way)();
        } catch (...) {
            failure_ = {check_, turn_, fmt::format("it throws {}: {}", how_, what_was_thrown())};
        }
        for (auto i = tried_.size() - std::min(tried_.size(), most_tries_told); failure_ && i < tried_.size(); ++i)
            failure_->message +=
                fmt::format("\n  tried and undone in turn {}: {}", tried_[i].first, show(tried_[i].second));
        return std::move(failure_);
    }

    void played_twice() {
        World world = start();
        while (goes_on(world)) {
            World trial = world;
            if (advance(trial)) advance(world);
        }
    }

    void undo_and_redo() {
        Timeline line{start()};
        while (goes_on(line.world())) {
            const Turn turn = line.world().turn() + 1;
            if (is_sampled(turn)) try_another(line);
            if (!step(line)) return;
            const Turn earlier = std::max<Turn>(1, turn - 1 - static_cast<Turn>(lot(turn) % deepest_undo));
            if (!seek(line, earlier, turn) || !seek(line, turn, turn)) return;
            if (!is_sampled(turn)) continue;
            line.seek(earlier);
            while (line.world().turn() < turn && step(line)) {
            }
            if (failure_) failure_->turn = turn;
        }
    }

    void save_and_load() {
        World world = start();
        for (; !failure_; advance(world)) {
            if (is_sampled(world.turn() + 1)) world = saved_and_loaded(world);
            if (!agrees(world) || !goes_on(world)) return;
        }
    }

    void keep() {
        World world = start();
        const Keep least = keeping_record(*runner_.options().checks.keep, world.schema());
        while (goes_on(world)) {
            world = std::move(world).pruned(least);
            advance(world);
        }
    }

    void member_order() {
        World world = start();
        while (goes_on(world)) {
            turn_ = world.turn() + 1;
            failure_ = check_member_order(game_, world, command_of(turn_));
            if (!failure_) advance(world);
        }
    }

private:
    [[nodiscard]] const PlayedCommand& command_of(Turn turn) const {
        return run_.commands[static_cast<std::size_t>(turn - 2)];
    }
    [[nodiscard]] std::uint64_t lot(Turn turn) const { return splitmix(run_.seed, static_cast<std::uint64_t>(turn)); }
    /// The last turn always is, so that a failure stays when the commands before it are dropped.
    [[nodiscard]] bool is_sampled(Turn turn) const {
        return turn >= last_ || (lot(turn) / deepest_undo) % static_cast<std::uint64_t>(turn) < always_checked;
    }
    [[nodiscard]] bool goes_on(const World& world) const { return !failure_ && world.turn() < last_; }

    World start() {
        World world = game_.start(run_.seed, runner_.inputs());
        agrees(world);
        return world;
    }

    bool advance(World& world) {
        turn_ = world.turn() + 1;
        const PlayedCommand& played = command_of(turn_);
        return Access::advance(world, [&](Draft& next) { play_turn(game_, next, played.command, played.inputs); })
                   ? agrees(world)
                   : was_cancelled();
    }

    bool step(Timeline& line) {
        turn_ = line.world().turn() + 1;
        const PlayedCommand& played = command_of(turn_);
        return game_.step(line, played.command, played.inputs) ? agrees(line.world()) : was_cancelled();
    }

    /// `from` is the latest turn that has been played, which a run must keep in order to fail again.
    bool seek(Timeline& line, Turn turn, Turn from) {
        line.seek(turn);
        if (!agrees(line.world())) failure_->turn = from;
        return !failure_;
    }

    /// As a player does who tries something and takes it back.
    void try_another(Timeline& line) {
        if (!runner_.options().commands) return;
        try {
            const auto listed = runner_.options().commands(line.world());
            if (listed.empty()) return;
            const auto other = static_cast<std::size_t>(mix(lot(line.world().turn())) % listed.size());
            const auto& inputs_with = runner_.options().inputs_with;
            const Inputs inputs = inputs_with ? inputs_with(line.world(), listed[other]) : Inputs{};
            if (!game_.step(line, listed[other], inputs)) return;
            line.undo();
            tried_.emplace_back(line.world().turn() + 1, listed[other]);
        } catch (...) {
            return;  // That command is not of this run. The run that chooses it will report it.
        }
    }

    static World saved_and_loaded(const World& world) {
        PayloadWriter writer{"the world"};
        writer.world(world, Keep::all());
        return load_timeline({header_of(world), {std::string{writer.out.view()}}}, "its save", &world.schema()).world;
    }

    bool was_cancelled() {
        failure_ = {check_, turn_, fmt::format("its command is cancelled {}", how_)};
        return false;
    }

    bool agrees(const World& world) {
        if (failure_) return false;
        if (world.hash() == run_.hashes[static_cast<std::size_t>(world.turn() - 1)]) return true;
        PlaytestFailure failure{check_, world.turn(), {}};
        const auto difference = blame_difference(failure, run_.world.as_of(world.turn()), world, "at first", how_);
        failure.message =
            fmt::format("it differs {}\n  {}", how_,
                        difference.value_or("every value agrees, but the random draws or the ids used do not"));
        failure_ = std::move(failure);
        return false;
    }

    const Runner& runner_;
    const UntypedGame& game_;
    const GameRun& run_;
    Turn last_;
    FailedCheck check_;
    std::string_view how_;
    Turn turn_ = 1;  ///< The one that is being made.
    std::vector<std::pair<Turn, Value>> tried_;
    std::optional<PlaytestFailure> failure_;
};

}  // namespace

void check_repeats(const Runner& runner, GameRun& run, std::optional<FailedCheck> only) {
    const auto repeat = [&](bool wanted, FailedCheck check, std::string_view how, void (Repeat::*way)()) {
        if (run.failure || !wanted || only.value_or(check) != check) return;
        run.failure = Repeat{runner, run, check, how}.by(way);
        if (!run.failure) return;
        run.commands.resize(static_cast<std::size_t>(run.failure->turn - 1));
        run.world = run.world.as_of(run.failure->turn);
    };
    const PlaytestChecks& checks = runner.options().checks;
    repeat(checks.played_twice, FailedCheck::played_twice, "when played twice", &Repeat::played_twice);
    repeat(checks.undo_and_redo, FailedCheck::undo_and_redo, "after undo and redo", &Repeat::undo_and_redo);
    repeat(checks.save_and_load, FailedCheck::save_and_load, "after a save and load", &Repeat::save_and_load);
    repeat(checks.keep.has_value(), FailedCheck::keep, "under another Keep", &Repeat::keep);
    repeat(checks.member_order && run.has_groups, FailedCheck::member_order, "in another order", &Repeat::member_order);
}

}  // namespace yore::detail

#pragma once

#include <yore/harness/boards.hpp>
#include <yore/harness/invariants.hpp>
#include <yore/harness/report.hpp>
#include <yore/harness/scenario.hpp>
#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace yore {

/// Anything that settles a scenario. An outcome needs `id` and `at`, and a `result` only if it is `forced`, `prone`
/// or `dislodged`.
using Resolver = std::function<Answer(const Scenario&)>;

/// `resolve`, as a `Resolver`.
[[nodiscard]] YORE_API Answer own_resolver(const Scenario& scenario);

/// Part `index` of `count`, from 1. The parts are disjoint, and together hold every board.
struct Shard {
    std::uint64_t index = 1;
    std::uint64_t count = 1;
};

/// How boards are gone through. The verdict is the same on any number of threads.
struct Sweep {
    unsigned threads = 1;  ///< 0 is one for each core. With more than one, resolvers and judges run concurrently.
    Shard shard;
    std::function<void(std::uint64_t done, std::uint64_t total)> progress;  ///< Called on the caller's thread.
};

/// A promise of a game's own. `holds` gets one outcome for each unit, in the order of the units.
struct CustomInvariant {
    std::string name;
    std::function<bool(const Scenario&, const Answer&)> holds;
};

/// What `verify` asks beyond the invariants of a single answer.
struct Trial {
    bool any_order = true;  ///< Ask again with the units in another order.
    Resolver reference;     ///< If set, each unit must end where this puts it.
    Sweep sweep;
    std::vector<CustomInvariant> invariants;  ///< Asked of each answer that keeps yore's own.
};

/// The smallest scenario found that shows a fault.
struct Failure {
    Fault fault;
    Scenario scenario;
    Answer answer;
    Answer other;             ///< The answer that it should have equalled, if that is the fault.
    std::uint64_t board = 0;  ///< The number of the board that it was shrunk from.
};

/// What `verify` or `compare` found. True if no board failed.
struct Verdict {
    std::uint64_t passed = 0;  ///< How many boards passed before the first failure.
    std::optional<Failure> failure;

    explicit operator bool() const { return !failure; }
};

/// Holds a resolver to the invariants on each board, and shrinks the first failure.
[[nodiscard]] YORE_API Verdict verify(const Resolver& resolver, const Boards& boards, const Trial& trial = {});

/// Looks for a board on which some unit's place or result under `other` is not that under the boards' own rules.
[[nodiscard]] YORE_API Verdict compare(const Boards& boards, const Rules& other, const Sweep& sweep = {});

/// A scenario that `fails` too, and from which no unit, pair of units, field, cell of a body, wall, row or column can
/// be taken.
[[nodiscard]] YORE_API Scenario shrink(Scenario scenario, const std::function<bool(const Scenario&)>& fails);

/// The fault in a sentence, a drawing, and a last line that `yore resolve` reads.
[[nodiscard]] YORE_API std::string describe(const Failure& failure, Colour colour = Colour::off);

YORE_API std::ostream& operator<<(std::ostream& out, const Verdict& verdict);

}  // namespace yore

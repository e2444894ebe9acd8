#pragma once

#include "conflict/steps/field.hpp"
#include "conflict/steps/firm_rows.hpp"
#include "conflict/steps/path.hpp"

#include <yore/types/detail/ref.hpp>

// The resolver for bodies, shoves, knock-back and sweeps. docs/conflicts.md has the rules, whose words are used here.
namespace yore::detail {

/// A cell that a mover wants, or a point that it passes through on a diagonal.
struct Want {
    Midpoint spot;  ///< A cell is its own `low`, and has no `axes`.
    Ordinal unit = no_ordinal;
    Ordinal occupant = no_ordinal;  ///< As the step began.
    Ordinal lost_to = no_ordinal;   ///< The `by`, if it is lost.
    bool lost = false;
    bool left_out = false;
    bool beats_occupant = false;

    [[nodiscard]] bool is_cell() const { return spot.axes == Int3{}; }
};

/// One solid unit's try at one step.
struct Attempt {
    enum class Stage : std::uint8_t {
        pending,
        entered,
        stopped,
        may_shove,  ///< Stopped, but with its turn to shove still to come.
    };

    Ordinal unit = no_ordinal;
    Int3 from;
    Int3 to;
    Int3 direction;  ///< In which it drives others. None if it comes from another level.
    std::size_t first_want = 0;
    std::size_t end_want = 0;
    Stage stage = Stage::pending;
};

/// Settles one step of every mover at a time.
class MoveStep {
public:
    explicit MoveStep(Field& field);

    /// Adds a mover to the next step.
    void add(Ordinal unit, Int3 to);
    /// Settles those who were added, and then finds room for the displaced and for those of `stacked` who did not move.
    void settle(std::span<const Ordinal> stacked);

private:
    using Stage = Attempt::Stage;

    [[nodiscard]] std::span<Want> wants_of(const Attempt& attempt) {
        return std::span{wants_}.subspan(attempt.first_want, attempt.end_want - attempt.first_want);
    }
    /// Null if it is nobody, or wants nothing in this step.
    [[nodiscard]] Attempt* attempt_of(Ordinal unit) {
        return unit != no_ordinal && attempt_numbers_[unit] != no_ordinal ? &attempts_[attempt_numbers_[unit]]
                                                                          : nullptr;
    }
    /// The occupants of the cells that it wants, each once, in the order of those cells.
    [[nodiscard]] SmallVector<Ordinal> occupants_before(const Attempt& attempt);
    /// Whether it has moved or been shoved in this step.
    [[nodiscard]] bool has_moved(Ordinal unit) const { return last_moved_[unit] == number_; }
    /// Higher strength, then lower rank and id.
    [[nodiscard]] bool is_stronger(Ordinal a, Ordinal b) const;
    /// What `defender` resists this mover with.
    [[nodiscard]] std::int64_t defence_against(const Attempt& attempt, Ordinal defender);
    void stop(Attempt& attempt, Reason reason, Ordinal by);
    /// Notes that it enters. Putting it on the field is left to the caller.
    void let_in(Attempt& attempt);

    // wants.cpp: steps 2, 3 and 5.
    void hold_contests();
    void hold_contest(std::span<Want* const> rivals);
    [[nodiscard]] bool is_head_on(const Attempt& attempt, Ordinal other);
    [[nodiscard]] bool fight_head_on(const Attempt& attempt);
    void stop_losers();

    // entry.cpp: steps 4 and 6.
    void settle_entries();
    void settle_group(std::span<const Ordinal> group);
    [[nodiscard]] bool has_cleared(const Attempt& attempt, Ordinal occupant);
    [[nodiscard]] Ordinal obstacle_to(const Attempt& attempt);
    void displace_for(const Attempt& attempt);

    // shove.cpp
    void take_turns_to_shove();
    void try_to_shove(Attempt& attempt);
    [[nodiscard]] bool fails_as_before(Attempt& attempt, Ordinal front);
    [[nodiscard]] bool overcomes_row(const Attempt& attempt, SmallVector<Ordinal>& row);
    [[nodiscard]] bool drive_row(const Attempt& attempt, std::span<const Ordinal> row);

    // make_room.cpp: step 7.
    void make_room(std::span<const Ordinal> stacked);
    [[nodiscard]] bool take(Ordinal unit, Int3 corner);
    [[nodiscard]] bool take_onwards(Ordinal unit);
    void scatter(std::span<const Ordinal> waiting);

    Field& field_;
    Resolution& resolution_;
    const Rules& rules_;
    std::uint32_t number_ = 1;
    std::vector<Attempt> attempts_;
    std::vector<Want> wants_;
    std::vector<Ordinal> displaced_;
    /// For each unit.
    std::vector<Ordinal> attempt_numbers_;
    std::vector<std::uint32_t> last_moved_;
    std::vector<bool> in_row_;
    FirmRows firm_rows_;
};

/// Gives every mover its result, and every piece its end. `cells_asked` is that of `resolve_in_steps`.
void settle_pieces(std::span<Piece> pieces, std::span<Mover> movers, const UnitSource& source, const Board<Int3>& board,
                   const Rules& rules, Dice& dice, std::vector<Int3>* cells_asked);

/// Calls `visit` with each group of nodes that all lead to each other, or with one alone, after all groups that it
/// leads to. The edges of node `i` are `targets[starts[i]]` up to `targets[starts[i + 1]]`. O(nodes + edges), and no
/// recursion.
void each_strong_component(std::span<const std::size_t> starts, std::span<const Ordinal> targets,
                           Callback<void(std::span<const Ordinal>)> visit);

}  // namespace yore::detail

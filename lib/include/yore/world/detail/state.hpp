#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/error.hpp>

#include <memory>

namespace yore {
class Schema;
}

namespace yore::detail {

/// How the layers above `world/` reach inside worlds, drafts and entities.
struct Access;

/// A random stream: the hash of its name, and how many draws it has given.
using Stream = std::array<std::uint64_t, 2>;

/// The world's own variables: a `Tag` on each living entity, and a `Stream` at a slot picked by its name.
[[nodiscard]] const Variable& entities_variable();
[[nodiscard]] const Variable& streams_variable();

/// Where a world's values came from, which says whether a migration may be run on them.
enum class Origin : std::uint8_t {
    this_build,
    save,
    trimmed_save,  ///< Loading left out a member, or some history, that this build's types have no place for.
};

/// All of a world. Once shared, it never changes.
struct State : Counted {
    /// By `Variable::slot`, with gaps. The entities are always there, and the last is always a gap.
    std::vector<Ref<Column>> columns;
    /// Changes with each step and each cause. A column with the same token has its log stamped for both.
    /// Tokens only rise along a line of copies, so a column must never move to an unrelated state with its token.
    std::uint64_t token = 1;
    Turn turn = 0;
    Turn horizon = 0;             ///< Who lived before this turn is no longer known.
    std::optional<Turn> barrier;  ///< No timeline goes back past it. It is never later than `turn`.
    std::uint64_t seed = 0;
    std::uint32_t next_id = 1;
    std::uint32_t width = 0;  ///< The index of that last gap.
    bool migrating = false;
    Origin origin = Origin::this_build;
    std::shared_ptr<const Schema> schema;

    State();

    [[nodiscard]] const Column* column(std::uint32_t slot) const {
        return slot < width ? columns[slot].get() : nullptr;
    }
    /// These two choose without a branch, or a compiler would not lift them out of a loop of reads.
    /// Every read of the state that stands in for none throws that the world is busy.
    [[nodiscard, gnu::always_inline]] static const State& or_busy(const State* state) {
        const State* const otherwise = busy;
        return *(state != nullptr ? state : otherwise);
    }
    [[nodiscard, gnu::always_inline]] const Column& column_or_blank(std::uint32_t slot) const {
        const Column* const otherwise = blank;
        const Column* found = columns[std::min(slot, width)].get();
        return *(found != nullptr ? found : otherwise);
    }
    [[nodiscard]] const Column& entities() const { return *columns[entities_slot]; }
    [[nodiscard, gnu::always_inline]] bool alive(Id id) const {
        return entities().cells.find(id.number(), 0) != nullptr || id == global;
    }

    /// Null if the entity has no such value. Throws `Pruned` if that cannot be known.
    template <class T>
    [[nodiscard, gnu::always_inline]] const void* cell(Id id, const Var<T>& var) const {
        const Column& found = column_or_blank(var.slot());
        const void* held = found.cells.find(id.number(), layout_of<T>.size);
        if (held == nullptr) [[unlikely]]
            check_absence(id, var.variable(), found);
        return held;
    }
    [[nodiscard]] const void* cell(Id id, const Variable& variable) const {
        const Column& found = column_or_blank(variable.slot);
        const void* held = found.cells.find(id.number());
        if (held == nullptr) check_absence(id, variable, found);
        return held;
    }
    /// Throws unless this world has had that turn.
    void check_turn(Turn when) const;
    [[nodiscard]] const void* cell_as_of(Id id, const Variable& variable, Turn when) const;

    /// The variable's column, made if need be, and this state's alone. The only way to start writing to a log.
    Column& own(const Variable& variable);

    /// Calls `visit(slot)` for each column that has any changes in its log, and perhaps for some others.
    template <std::invocable<std::uint32_t> Visit>
    void each_with_history(Visit visit) const {
        for (std::uint32_t word = 0; word < with_history_.size(); ++word) {
            for (auto left = with_history_[word]; left != 0; left &= left - 1) {
                if (const auto slot = (word * fan) + lowest(left); columns[slot]) visit(slot);
            }
        }
    }
    /// Leaves the column out of those visits until it is next written, if its log is empty.
    void rest(std::uint32_t slot) {
        if (slot != entities_slot && columns[slot]->log.marks.empty()) with_history_[slot / fan] &= ~bit_for(slot);
    }
    /// The columns with a change after that turn, in no order that may show.
    [[nodiscard]] std::vector<const Column*> changed_after(Turn since) const;
    /// Those that hold anything, likewise.
    [[nodiscard]] std::vector<const Column*> all_columns() const;

    /// Throws unless a value that was not found is really absent.
    void check_absence(Id id, const Variable& variable) const {
        check_absence(id, variable, column_or_blank(variable.slot));
    }

private:
    /// It calls nothing that both returns and writes, so a compiler can lift the column out of a loop of reads.
    [[gnu::always_inline]] void check_absence(Id id, const Variable& variable, const Column& found) const {
        if ((found.has_gaps() || migrating) && unknown(id, variable)) refuse_unknown(id, variable);
    }

    /// Whether the value was pruned, or lies under a type that a migration has yet to convert.
    [[nodiscard, gnu::pure, gnu::cold]] bool unknown(Id id, const Variable& variable) const noexcept;
    [[noreturn]] void refuse_unknown(Id id, const Variable& variable) const;
    [[nodiscard]] const Variable* namesake_of(const Variable& variable) const noexcept;

    explicit State(const Column* for_gaps);

    /// A bit for each column, so that a turn costs nothing for the variables that have not changed lately.
    std::vector<std::uint64_t> with_history_;

    /// Both are set as the first state is made, and never destroyed.
    static const State* busy;
    static const Column* blank;
};

void dispose(State* state) noexcept;

[[noreturn]] void refuse_busy();

/// Throws `MissingVar` for `subject`, such as "entity 12", naming the near misses among what it `has`.
[[noreturn]] void refuse_missing(std::string_view subject, const Variable& wanted,
                                 const std::vector<const Variable*>& has);

}  // namespace yore::detail

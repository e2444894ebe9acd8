#pragma once

#include <yore/storage/column.hpp>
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

/// All of a world. Once shared, it never changes.
struct State : Counted {
    std::vector<Ref<Column>> columns;  ///< By `Variable::slot`, with gaps. The entities are always there.
    /// Changes with each step and each cause. A column with the same token has its log stamped for both.
    /// Tokens only rise along a line of copies, so a column must never move to an unrelated state with its token.
    std::uint64_t token = 1;
    Turn turn = 0;
    Turn horizon = 0;  ///< Who lived before this turn is no longer known.
    std::uint64_t seed = 0;
    std::uint32_t next_id = 1;
    std::uint32_t width = 0;  ///< `columns.size()`, which every read needs and a vector has to work out.
    bool migrating = false;
    std::shared_ptr<const Schema> schema;

    State();

    [[nodiscard]] const Column* column(std::uint32_t slot) const {
        return slot < width ? columns[slot].get() : nullptr;
    }
    [[nodiscard]] const Column& entities() const { return *columns[entities_slot]; }
    [[nodiscard]] bool alive(Id id) const { return entities().cells.find(id.number(), 0) != nullptr || id == global; }

    /// Null if the entity has no such value. Throws `Pruned` if that cannot be known.
    template <class T>
    [[nodiscard, gnu::always_inline]] const void* cell(Id id, const Var<T>& var) const {
        const Column* found = column(var.slot());
        const void* held = found != nullptr ? found->cells.find(id.number(), layout_of<T>.size) : nullptr;
        if (held == nullptr) [[unlikely]]
            check_absence(id, var.variable(), found);
        return held;
    }
    [[nodiscard]] const void* cell(Id id, const Variable& variable) const {
        const Column* found = column(variable.slot);
        const void* held = found != nullptr ? found->cells.find(id.number()) : nullptr;
        if (held == nullptr) check_absence(id, variable, found);
        return held;
    }
    [[nodiscard]] const void* cell_as_of(Id id, const Variable& variable, Turn when) const;

    /// The only way to add to `columns`.
    void widen(std::uint32_t slots);
    /// The variable's column, made if need be, and this state's alone.
    Column& own(const Variable& variable);

    /// Throws unless a value that was not `found` is really absent. It calls nothing that both returns and writes,
    /// so a compiler can lift the search for the column out of a loop of reads.
    [[gnu::always_inline]] void check_absence(Id id, const Variable& variable, const Column* found) const {
        if ((found != nullptr ? found->has_gaps() : migrating) && unknown(id, variable)) refuse_unknown(id, variable);
    }

private:
    /// Whether the value was pruned, or lies under a type that a migration has yet to convert.
    [[nodiscard, gnu::pure]] bool unknown(Id id, const Variable& variable) const noexcept;
    [[noreturn]] void refuse_unknown(Id id, const Variable& variable) const;
    [[nodiscard]] const Variable* namesake_of(const Variable& variable) const noexcept;
};

void dispose(State* state) noexcept;

/// Throws `MissingVar` for `subject`, such as "entity 12", naming the near misses among what it `has`.
[[noreturn]] void refuse_missing(std::string_view subject, const Variable& wanted,
                                 const std::vector<const Variable*>& has);

}  // namespace yore::detail

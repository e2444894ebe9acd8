#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/error.hpp>
#include <yore/world/detail/column_table.hpp>
#include <yore/world/detail/lineage.hpp>
#include <yore/world/detail/link_index.hpp>

#include <memory>

namespace yore {
class Schema;
}

namespace yore::detail {

/// How the layers above `world/` reach inside worlds, drafts and entities.
struct Access;

/// A random stream: the hash of its name, and how many draws it has given.
using Stream = std::array<std::uint64_t, 2>;

/// The world's own variables: a `Tag` on each living entity, and a `Stream` at a key picked by its name.
[[nodiscard]] YORE_API const Variable& entities_variable();
[[nodiscard]] YORE_API const Variable& streams_variable();

/// Where a world's values came from, which says whether a migration may be run on them.
enum class Origin : std::uint8_t {
    this_build,
    save,
    trimmed_save,  ///< Loading left out a member, or some history, that this build's types have no place for.
};

/// All of a world. Once shared, it never changes.
struct State : Counted, BlockCached {
    ColumnTable columns;  ///< The entities are always there, in place 0.
    Turn turn = 0;
    Turn horizon = 0;             ///< Who lived before this turn is no longer known.
    std::optional<Turn> barrier;  ///< No timeline goes back past it. It is never later than `turn`.
    std::uint64_t seed = 0;
    std::uint32_t next_id = 1;
    bool migrating = false;
    bool has_per_turn = false;  ///< Some column may hold values that the next step erases.
    bool events_split = false;  ///< In a draft, some list of events lies in several records; see `Event`.
    Origin origin = Origin::this_build;
    Lineage lineage;
    std::shared_ptr<const Schema> schema;
    Ref<LinkIndexes> link_indexes;  ///< Null until they are first needed.

    YORE_API State();

    [[nodiscard]] const Column& entities() const { return *columns.likely(entities_key); }
    [[nodiscard]] const Column* streams() const { return columns.find(streams_key); }
    /// Whether its pages are unlikely to be in the processor's nearer caches.
    [[nodiscard]] bool is_large() const { return entities().cells.count() >= 4096; }
    [[nodiscard, YORE_ALWAYS_INLINE]] bool alive(Id id) const {
        return entities().cells.page(id.number()).has(id.number()) || id == global;
    }

    /// The variable's column, or null. One that the world holds under another C++ type of the same name and tag, as
    /// after a load, is converted by the rules for loading, once; that throws if it does not fit.
    [[nodiscard]] const Column* column(const Variable& variable) const {
        const Column* found = columns.likely(variable.column_key);
        return found == nullptr || found->variable == &variable ? found : column_elsewhere(variable);
    }

    /// Null if the entity has no such value. Throws `Pruned` if that cannot be known.
    /// It calls nothing that both returns and writes, so a compiler can keep the rest of a loop in registers.
    [[nodiscard, YORE_ALWAYS_INLINE]] const void* cell(Id id, const Variable& variable, std::uint32_t column_key,
                                                       std::size_t size) const {
        const Column* found = columns.likely(column_key);
        const void* held = nullptr;
        if (found != nullptr && found->variable == &variable) [[likely]] {
            const Page& page = found->cells.page(id.number());
            if (page.has(id.number())) [[likely]]
                return page.at(id.number(), size);
            if (!found->has_gaps()) return nullptr;
        } else if (found == nullptr && !migrating) {
            return nullptr;
        }
        if (held = unusual_cell(id, variable); held == this) refuse_unknown(id, variable);
        return held;
    }
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] const void* cell(Id id, const Var<T>& var) const {
        return cell(id, var.variable(), var.column_key(), layout_of<T>.size);
    }
    [[nodiscard]] const void* cell(Id id, const Variable& variable) const {
        return cell(id, variable, variable.column_key, variable.type->layout.size);
    }
    /// Throws unless a value that is not there is really absent.
    void check_absence(Id id, const Variable& variable) const { static_cast<void>(cell(id, variable)); }
    /// Throws unless this world has had that turn.
    YORE_API void check_turn(Turn when) const;
    [[nodiscard]] YORE_API Value value_as_of(Id id, const Variable& variable, Turn when) const;

    /// The variable's column, made or converted if need be, and this state's alone. The only way to start writing.
    YORE_API Column& own(const Variable& variable);
    /// The same for the column in that place of the table, under whichever type suits it.
    [[YORE_ALWAYS_INLINE]] Column& own(std::uint32_t place) {
        Ref<Column>& column = columns.activate(place);
        return column->is_bound() ? own(usual_variable(*column)) : column.own();
    }
    /// Adds a column, in place of any other of that name and tag.
    YORE_API const Column& install(Ref<Column> column);

    /// The column's variable, or for one that was loaded with no C++ type, that which has been read from it since.
    /// A game's commands are hashed as saved, so only meeting a schema, which notes the difference, converts them.
    [[nodiscard]] static const Variable& usual_variable(const Column& column) {
        const Column* bound = column.binding.load(std::memory_order_acquire);
        const bool follows = bound != nullptr && column.type().dynamic && column.variable->name != command_name;
        return *(follows ? bound : &column)->variable;
    }

    /// The columns with a change after that turn, in no order that may show.
    [[nodiscard]] YORE_API std::vector<const Column*> changed_after(Turn since) const;
    /// Those that hold anything, likewise.
    [[nodiscard]] YORE_API std::vector<const Column*> all_columns() const;

private:
    [[nodiscard]] YORE_API const Column* column_elsewhere(const Variable& variable) const;
    /// The cell, null, or else this state's own address if the read must throw.
    [[nodiscard, YORE_PURE, YORE_COLD]] YORE_API const void* unusual_cell(Id id,
                                                                          const Variable& variable) const noexcept;
    [[nodiscard]] YORE_API const void* checked_cell(Id id, const Variable& variable) const;
    [[noreturn]] YORE_API void refuse_unknown(Id id, const Variable& variable) const;
};

YORE_API void dispose(State* state) noexcept;

[[noreturn]] YORE_API void refuse_busy();

/// Throws `MissingVar` for `subject`, such as "entity 12", naming the near misses among what it `has`.
[[noreturn]] YORE_API void refuse_missing(std::string_view subject, const Variable& wanted,
                                          const std::vector<const Variable*>& has);

}  // namespace yore::detail

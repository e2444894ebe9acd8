#pragma once

#include "world/access.hpp"
#include "world/convert_column.hpp"

#include <map>
#include <span>
#include <unordered_map>

namespace yore::detail {

/// The types in which a program holds saved variables.
class ProgramTypes {
public:
    explicit ProgramTypes(const Schema& schema);

    /// What the schema declares, or else the program's type for one that came from a save, or else `held`. O(1).
    [[nodiscard]] const Type& type_for(std::string_view name, const Type& held) const;

private:
    std::unordered_map<std::string_view, std::vector<const Type*>> declared_;
};

/// A world on its way to another schema, and meanwhile under none. A call by name costs O(log variables).
class Migrator {
public:
    explicit Migrator(World start);

    World world;
    bool edited = false;  ///< A step has changed the present alone.
    std::vector<std::string> losses;

    /// Runs the schema's migrations from that version, converts each variable to its type, and adopts the schema.
    void run(int version, const std::shared_ptr<const Schema>& schema, const ProgramTypes& types);

    /// Runs those migrations that there are, for values that belong to no world and so have no present to edit.
    void run_without_edits(int version, const Schema& schema);

    /// Those that hold anything. The list keeps them alive when they are removed.
    [[nodiscard]] std::vector<Ref<Column>> columns() const;
    [[nodiscard]] std::vector<Ref<Column>> columns(std::string_view name) const;
    /// The only one of that name, or of several the one with that type's tag.
    [[nodiscard]] Ref<Column> column_like(const Variable& variable) const;

    void remove(const Column& column);
    /// Throws `UnreadableSave` if there is one of that name and tag.
    void add(Ref<Column> column);
    /// Notes what the conversion lost.
    [[nodiscard]] Ref<Column> accept(ConvertedColumn converted);
    /// Gives a column another name, or another type by the rules for loading.
    Ref<Column> move(const Ref<Column>& column, const Variable& to);

    void edit(Callback<void(Draft&)> change);

private:
    void list_columns();

    std::multimap<std::string_view, const Variable*> by_name_;
    bool skips_edits_ = false;
};

/// Gives a cell of a new column from a cell of each source, which is null where that has no value.
using Combine = Callback<Value(std::span<const void* const>)>;

/// A column that holds, at the end of each turn that all the sources know, what `combine` makes of them.
/// A source may be null.
[[nodiscard]] Ref<Column> combine_columns(std::vector<Ref<Column>> sources, const Variable& variable, Combine combine);

/// What a turn of a `Game` adds to the world's hash to get the one in its record, if its command has changed type
/// since. It is erased in the turn that sets it, so that no hash covers it.
[[nodiscard]] inline Var<std::uint64_t> recorded_hash_offset() { return "replay.hash_offset"; }

/// Notes by how much each turn's hash differs now that a game's commands, which were `before`, are `after`.
void record_hash_offsets(Migrator& migrator, const Column& before, const Column& after);

}  // namespace yore::detail

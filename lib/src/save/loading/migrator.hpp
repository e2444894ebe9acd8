#pragma once

#include "world/access.hpp"
#include "world/convert_column.hpp"

#include <map>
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

    /// Notes a name that a migration gives. `run` refuses one that finds nothing to read and looks like a slip for a
    /// saved variable that neither the schema nor any migration names.
    void note_source(std::string_view name);
    void note_target(std::string_view name) { named_.emplace(name); }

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
    void refuse_slips(const Schema& schema) const;
    [[nodiscard]] Ref<Column> held(const Variable& variable) const;

    std::multimap<std::string_view, const Variable*> by_name_;
    std::set<std::string, std::less<>> named_;
    std::map<std::string, std::string> slips_;  ///< For a saved name, the one that was given and found nothing.
    bool skips_edits_ = false;
};

}  // namespace yore::detail

#include "save/loading/migrator.hpp"

#include "save/loading/hash_offsets.hpp"
#include "types/reflection/registry.hpp"
#include "types/text/choice.hpp"

#include <yore/save/migration.hpp>
#include <yore/save/save.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

void run_migration(const Schema& schema, int from, Migration& migration) {
    const auto step = schema.migrations().find(from);
    const auto refuse = [&](std::string_view why) {
        throw UnreadableSave{UnreadableSave::Reason::migration,
                             fmt::format("the migration from version {} to {} {}", from, from + 1, why)};
    };
    if (step == schema.migrations().end()) refuse("is missing; add it with Schema::migration");
    try {
        step->second(migration);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const UnreadableSave&) {
        throw;
    } catch (const std::exception& error) {
        refuse(std::string{"threw: "} + error.what());
    } catch (...) {
        refuse("threw");
    }
}

/// "slot1" is no slip for "slot2".
std::string without_digits(std::string_view name) {
    std::string rest{name};
    std::erase_if(rest, [](char letter) { return letter >= '0' && letter <= '9'; });
    return rest;
}

}  // namespace

ProgramTypes::ProgramTypes(const Schema& schema) {
    for (const Declaration& declared : schema.declarations())
        declared_[declared.variable->name].push_back(declared.variable->type);
}

const Type& ProgramTypes::type_for(std::string_view name, const Type& held) const {
    const auto declared = declared_.find(name);
    if (declared == declared_.end()) {
        const Type* known = held.dynamic ? program_type(name, held) : nullptr;
        return known != nullptr ? *known : held;
    }
    const Type* best = declared->second[0];
    for (const Type* type : declared->second) {
        // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types never die
        if (same_in_memory(*type, held)) return held;
        if (type->tag == held.tag) best = type;
    }
    return *best;
}

Migrator::Migrator(World start) : world{std::move(start)} {
    Access::own(world).schema = nullptr;
    list_columns();
}

void Migrator::list_columns() {
    by_name_.clear();
    for (const Column* column : Access::state(world).all_columns()) {
        if (column->variable->column_key >= first_user_key) by_name_.emplace(column->variable->name, column->variable);
    }
}

void Migrator::run(int version, const std::shared_ptr<const Schema>& schema, const ProgramTypes& types) {
    const auto old_commands = columns(command_name);
    for (Migration migration{*this}; version < schema->version(); ++version) run_migration(*schema, version, migration);
    refuse_slips(*schema);
    for (const auto& column : columns()) {
        const auto& name = column->variable->name;
        move(column, saved_variable(name, types.type_for(name, column->type())));
    }
    const auto commands = columns(command_name);
    if (old_commands.size() == 1 && commands.size() == 1 && old_commands[0].get() != commands[0].get())
        record_hash_offsets(*this, *old_commands[0], *commands[0]);
    adopt(Access::own(world), schema);
}

void Migrator::run_without_edits(int version, const Schema& schema) {
    skips_edits_ = true;
    Migration migration{*this};
    for (const auto& step : schema.migrations()) {
        if (step.first >= version) run_migration(schema, step.first, migration);
    }
}

void Migrator::note_source(std::string_view name) {
    note_target(name);
    if (by_name_.contains(name)) return;
    for (const auto& [saved, variable] : by_name_) {
        if (is_slip(name, saved) && without_digits(name) != without_digits(saved)) slips_.emplace(saved, name);
    }
}

void Migrator::refuse_slips(const Schema& schema) const {
    for (const auto& [saved, given] : slips_) {
        if (named_.contains(saved) || !schema.named(saved).empty()) continue;
        throw UnreadableSave{UnreadableSave::Reason::migration,
                             fmt::format("a migration names {0}, which the save lacks; did you mean {1}? If not, "
                                         "declare {1} in the schema, or drop it",
                                         quote(given), quote(saved))};
    }
}

Ref<Column> Migrator::held(const Variable& variable) const {
    return Ref<Column>::share(Access::state(world).column(variable));
}

std::vector<Ref<Column>> Migrator::columns() const {
    std::vector<Ref<Column>> found;
    found.reserve(by_name_.size());
    for (const auto& named : by_name_) found.push_back(held(*named.second));
    return found;
}

std::vector<Ref<Column>> Migrator::columns(std::string_view name) const {
    std::vector<Ref<Column>> found;
    for (auto [named, end] = by_name_.equal_range(name); named != end; ++named) found.push_back(held(*named->second));
    return found;
}

Ref<Column> Migrator::column_like(const Variable& variable) const {
    auto found = columns(variable.name);
    if (found.size() > 1)
        std::erase_if(found, [&](const auto& column) { return column->type().tag != variable.type->tag; });
    return found.empty() ? Ref<Column>{} : found[0];
}

void Migrator::remove(const Column& column) {
    const Variable* variable = column.variable;
    auto named = by_name_.lower_bound(variable->name);
    while (named->second != variable) ++named;
    by_name_.erase(named);
    Access::own(world).install(Ref{new Column{*variable}});
}

void Migrator::add(Ref<Column> column) {
    const Variable& variable = *column->variable;
    for (const auto& other : columns(variable.name)) {
        if (other->type().tag != variable.type->tag) continue;
        throw UnreadableSave{
            UnreadableSave::Reason::wrong_shape,
            "two saved variables would both be " + variable.label() + "; drop or rename one in a migration"};
    }
    Access::own(world).install(std::move(column));
    by_name_.emplace(variable.name, &variable);
}

Ref<Column> Migrator::accept(ConvertedColumn converted) {
    losses.insert(losses.end(), converted.losses.begin(), converted.losses.end());
    return std::move(converted.column);
}

Ref<Column> Migrator::move(const Ref<Column>& column, const Variable& to) {
    if (column->variable == &to) return column;
    auto moved = accept(convert_column(column, to));
    remove(*column);
    add(moved);
    return moved;
}

void Migrator::edit(Callback<void(Draft&)> change) {
    if (skips_edits_) return;
    edited = Access::own(world).migrating = true;
    Access::transact(world, 0, [&](Draft& draft) {
        draft.because("migration");
        change(draft);
    });
    Access::own(world).migrating = false;
    list_columns();
}

}  // namespace yore::detail

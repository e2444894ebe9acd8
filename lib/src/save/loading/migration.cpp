#include "save/loading/loading.hpp"
#include "storage/codec/codec.hpp"
#include "storage/prune.hpp"
#include "types/reflection/registry.hpp"
#include "types/system/log.hpp"

#include <yore/save/migration.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

/// Holds them, so that they outlive their place in the state.
std::vector<Ref<Column>> user_columns(const State& state, std::optional<std::string_view> name = std::nullopt) {
    std::vector<Ref<Column>> found;
    for (auto slot = first_user_slot; slot < state.columns.size(); ++slot) {
        const auto& column = state.columns[slot];
        if (column && !column->empty() && (!name || column->variable->name == *name)) found.push_back(column);
    }
    return found;
}

const Column& install(State& state, Ref<Column> column) {
    const Variable& variable = *column->variable;
    for (const auto& other : user_columns(state, variable.name)) {
        if (other->type().tag != variable.type->tag) continue;
        throw UnreadableSave{UnreadableSave::Reason::wrong_shape,
                             "two saved variables would both be " + variable.label()};
    }
    state.own(variable);
    return *(state.columns[variable.slot] = std::move(column));
}

/// Moves a column to another name, or to another type by the rules for loading.
const Column& move_column(State& state, const Ref<Column>& column, const Variable& to) {
    const Type& from = column->type();
    if (column->variable == &to) return *column;
    state.columns[column->variable->slot] = {};
    try {
        return install(state, recast(*column, to, [&](const void* cell, const void* before, const void* recast_before) {
                           if (same_in_memory(from, *to.type)) return Value{*to.type, cell};
                           return convert(from, value_in(from.layout, cell), *to.type, value_in(from.layout, before),
                                          value_in(to.type->layout, recast_before));
                       }));
    } catch (const UnreadableSave& error) {
        throw UnreadableSave{error.reason(), to.label() + ": " + error.what(), error.saved_version(),
                             error.schema_version()};
    }
}

}  // namespace

struct Migrator {
    /// True if any step edited the present.
    static bool run(World& world, int version, const Schema& schema) {
        Migration migration{world};
        for (; version < schema.version(); ++version) {
            const auto step = schema.migrations().find(version);
            const auto refuse = [&](std::string_view why) {
                throw UnreadableSave{UnreadableSave::Reason::migration,
                                     fmt::format("the migration from version {} to {} {}", version, version + 1, why)};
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
        State& state = Access::own(world);
        for (const auto& column : user_columns(state)) {
            const Variable& saved = *column->variable;
            const Type& type = saved.type->savable ? type_for(saved.name, *saved.type, &schema) : *saved.type;
            move_column(state, column, saved_variable(saved.name, type));
        }
        return migration.edited_;
    }
};

void migrate(Line& line, int saved_version, const Schema& schema) {
    // The turns ahead of the cursor are history too, so the migration sees them.
    const Turn cursor = line.world.turn();
    line.seek(line.tip);
    line.ahead.clear();
    World migrated = line.world;
    if (!Migrator::run(migrated, saved_version, schema)) {
        line.world = std::move(migrated);
        return line.seek(cursor);
    }
    if (cursor != line.tip) {
        warn(fmt::format("the migration edits the present, so the {} undone turns ahead of it are dropped",
                         line.tip - cursor));
        migrated = line.world.as_of(line.tip = cursor);
        Migrator::run(migrated, saved_version, schema);
        std::erase_if(line.rests, [&](Turn rest) { return rest > cursor; });
    }
    line.world = std::move(migrated);
    line.set_barrier(cursor);
}

}  // namespace detail

using detail::Access;

void Migration::rename(std::string_view from, std::string_view to) {
    auto& state = Access::own(world_);
    for (const auto& column : detail::user_columns(state, from))
        detail::move_column(state, column, detail::saved_variable(to, column->type()));
}

void Migration::drop(std::string_view name) {
    auto& state = Access::own(world_);
    for (const auto& column : detail::user_columns(state, name)) state.columns[column->variable->slot] = {};
}

const detail::Column* Migration::read_as(const detail::Variable& variable) {
    auto& state = Access::own(world_);
    auto columns = detail::user_columns(state, variable.name);
    if (columns.size() > 1)
        std::erase_if(columns, [&](const auto& column) { return column->type().tag != variable.type->tag; });
    return columns.empty() ? nullptr : &detail::move_column(state, columns[0], variable);
}

void Migration::recast(const detail::Variable& from, const detail::Variable& to,
                       detail::Callback<Value(const void*)> convert) {
    const detail::Column* old = read_as(from);
    if (old == nullptr) return;
    auto fresh = detail::recast(*old, to, [&](const void* cell, const void*, const void*) { return convert(cell); });
    auto& state = Access::own(world_);
    if (from.name == to.name) state.columns[from.slot] = {};
    detail::install(state, std::move(fresh));
}

void Migration::apply(detail::Callback<void(Draft&)> change) {
    for (const auto& column : detail::user_columns(Access::state(world_))) {
        const detail::Type* known = detail::program_type(column->variable->name, column->type());
        if (known != nullptr && structure(*known) == structure(column->type())) {
            detail::move_column(Access::own(world_), column, detail::saved_variable(column->variable->name, *known));
        }
    }
    edited_ = Access::own(world_).migrating = true;
    Access::transact(world_, 0, [&](Draft& draft) {
        draft.because("migration");
        change(draft);
    });
    Access::own(world_).migrating = false;
}

}  // namespace yore

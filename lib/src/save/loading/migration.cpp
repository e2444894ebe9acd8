#include "save/loading/combine_columns.hpp"
#include "save/loading/migrator.hpp"

#include <yore/save/migration.hpp>

#include <algorithm>

namespace yore {
namespace {

using detail::Column;
using detail::Ref;
using detail::Variable;

/// A variable's history as the type that a migration's function takes. Null if the save has none.
Ref<Column> source_for(detail::Migrator& migrator, const Variable& variable) {
    migrator.note_source(variable.name);
    const auto column = migrator.column_like(variable);
    if (!column) return {};
    // The function may take a copy of a struct under another name, by which the game would not find what stays.
    const bool under_other_name = column->type().dynamic && column->type().tag != variable.type->tag;
    return under_other_name ? migrator.accept(convert_column(column, variable)) : migrator.move(column, variable);
}

}  // namespace

void Migration::rename(std::string_view from, std::string_view to) {
    migrator_.note_source(from);
    migrator_.note_target(to);
    for (const auto& column : migrator_.columns(from))
        migrator_.move(column, detail::saved_variable(to, column->type()));
}

void Migration::drop(std::string_view name) {
    migrator_.note_source(name);
    for (const auto& column : migrator_.columns(name)) migrator_.remove(*column);
}

void Migration::read_as(const Variable& variable) {
    migrator_.note_source(variable.name);
    if (const auto column = migrator_.column_like(variable)) migrator_.move(column, variable);
}

void Migration::combine(std::span<const Variable* const> from, const Variable& to, detail::Combine convert) {
    std::vector<Ref<Column>> sources;
    for (const Variable* variable : from) sources.push_back(source_for(migrator_, *variable));
    if (std::ranges::count(sources, nullptr, &Ref<Column>::get) == std::ssize(sources)) return;
    migrator_.note_target(to.name);
    const auto convert_one = [&](const void* cell, const void*, const void*) { return convert({&cell, 1}); };
    auto made = sources.size() == 1 ? detail::recast(*sources[0], to, convert_one)
                                    : detail::combine_columns(std::move(sources), to, convert);
    for (const Variable* variable : from) {
        const auto replaced = variable->name == to.name ? migrator_.column_like(*variable) : Ref<Column>{};
        if (replaced) migrator_.remove(*replaced);
    }
    migrator_.add(std::move(made));
}

void Migration::apply(detail::Callback<void(Draft&)> change) { migrator_.edit(change); }

}  // namespace yore

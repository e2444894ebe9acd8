#include "world/convert_column.hpp"

#include "world/access.hpp"
#include "world/conversion.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace yore::detail {
namespace {

/// The turn in which the last value that does not fit was replaced, and why it does not.
struct LastMisfit {
    Turn replaced = 0;
    std::string why;
};

LastMisfit find_last_misfit(const Column& column, const Variable& variable, Recast convert) {
    std::map<std::uint32_t, std::string> misfits;
    std::unordered_map<std::uint32_t, Value> converted;
    const auto attempt = [&](std::uint32_t entity, const void* cell, const void* cell_before) {
        const Value before = std::exchange(converted[entity], {});
        try {
            if (cell != nullptr) converted[entity] = convert(cell, before ? cell_before : nullptr, before.cell());
        } catch (const UnreadableSave& error) {
            if (error.reason() != UnreadableSave::Reason::wrong_shape) throw;
            misfits[entity] = fmt::format("{} of {}: {}", variable.label(), subject_for(Id{entity}), error.what());
        }
    };
    LastMisfit last;
    column.first_values().each([&](std::uint32_t entity, const void* cell) { attempt(entity, cell, nullptr); });
    column.edits(column.log.marks.begin(), [&](const Edit& edit) {
        if (auto misfit = misfits.extract(edit.entity)) last = {edit.mark->turn, std::move(misfit.mapped())};
        attempt(edit.entity, edit.after, edit.before);
    });
    if (!misfits.empty()) throw UnreadableSave{UnreadableSave::Reason::wrong_shape, misfits.begin()->second};
    return last;
}

}  // namespace

ConvertedColumn recast_or_cut(Ref<Column> column, const Variable& variable, Recast convert) {
    try {
        return {recast(*column, variable, convert), {}};
    } catch (const UnreadableSave& error) {
        if (error.reason() != UnreadableSave::Reason::wrong_shape) {
            throw UnreadableSave{error.reason(), variable.label() + ": " + error.what(), error.saved_version(),
                                 error.schema_version()};
        }
    }
    const auto misfit = find_last_misfit(*column, variable, convert);
    if (has_change_through(*column, misfit.replaced)) drop_through(column.own(), misfit.replaced);
    return {recast(*column, variable, convert),
            {fmt::format("history before turn {} is left out, because of an earlier {}", misfit.replaced, misfit.why)}};
}

ConvertedColumn convert_column(const Ref<Column>& column, const Variable& variable) {
    if (column->variable == &variable) return {column, {}};
    if (&column->type() != variable.type && !(column->type().savable && variable.type->savable)) {
        throw UnreadableSave{
            UnreadableSave::Reason::wrong_shape,
            fmt::format("{} cannot become {}, since only savable types convert; drop it in a migration",
                        column->variable->label(), variable.label())};
    }
    Conversion conversion{column->type(), *variable.type};
    auto converted = recast_or_cut(column, variable, conversion);
    for (const auto& member : conversion.dropped())
        converted.losses.push_back(
            fmt::format("{} loads without {}, which is no longer a member", variable.label(), member));
    return converted;
}

}  // namespace yore::detail

#include "save/loading/combine_columns.hpp"

#include "save/loading/column_builder.hpp"
#include "storage/prune.hpp"

#include <yore/types/error.hpp>

#include <algorithm>
#include <map>

namespace yore::detail {
namespace {

struct SourceEdit {
    const Mark* mark;
    std::uint32_t entity;
    std::size_t source;
    Value value;
};

/// Cuts all to the past that all know, and returns its first turn.
Turn cut_to_common_past(std::vector<Ref<Column>>& sources) {
    Turn known_from = 0;
    for (const auto& source : sources) {
        if (!source) continue;
        if (source->has_gaps()) throw Pruned{"some present values of " + source->variable->label() + " were pruned"};
        known_from = std::max(known_from, source->known_from);
    }
    for (auto& source : sources) {
        if (source && known_from > 0 && has_change_through(*source, known_from)) drop_through(source.own(), known_from);
    }
    return known_from;
}

}  // namespace

Ref<Column> combine_columns(std::vector<Ref<Column>> sources, const Variable& variable, Combine combine) {
    ColumnBuilder column{variable, cut_to_common_past(sources)};
    std::map<std::uint32_t, std::vector<Value>> held;
    const auto values_of = [&](std::uint32_t entity) -> auto& {
        return held.try_emplace(entity, sources.size()).first->second;
    };
    const auto combined = [&](const std::vector<Value>& values) {
        std::vector<const void*> cells(values.size());
        std::ranges::transform(values, cells.begin(), &Value::cell);
        return std::ranges::count(cells, nullptr) < std::ssize(cells) ? combine(cells) : Value{};
    };
    std::vector<SourceEdit> edits;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!sources[i]) continue;
        const Column& source = *sources[i];
        source.first_values().each(
            [&](std::uint32_t entity, const void* cell) { values_of(entity)[i] = {source.type(), cell}; });
        source.edits(source.log.marks.begin(), [&](const Edit& edit) {
            edits.push_back({edit.mark, edit.entity, i, {source.type(), edit.after}});
        });
    }
    for (const auto& [entity, values] : held) column.start_with(entity, combined(values));
    std::ranges::stable_sort(edits, {}, [](const SourceEdit& edit) { return Moment{*edit.mark}; });
    std::map<std::pair<Turn, std::uint32_t>, const SourceEdit*> last_in_turn;
    for (const SourceEdit& edit : edits) last_in_turn[{edit.mark->turn, edit.entity}] = &edit;
    for (const SourceEdit& edit : edits) {
        auto& values = values_of(edit.entity);
        values[edit.source] = edit.value;
        // Only at the end of a turn are the sources known to belong together.
        if (last_in_turn.at({edit.mark->turn, edit.entity}) == &edit)
            column.change(*edit.mark, edit.entity, combined(values));
    }
    return std::move(column).finish();
}

}  // namespace yore::detail

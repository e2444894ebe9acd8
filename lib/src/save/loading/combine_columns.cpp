#include "save/loading/combine_columns.hpp"

#include "save/loading/column_builder.hpp"
#include "storage/prune.hpp"

#include <yore/types/error.hpp>

#include <algorithm>
#include <map>

namespace yore::detail {
namespace {

struct SourceEdit {
    Turn turn;
    const std::string* cause;
    std::uint32_t slot;
    std::size_t order;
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
        if (source && known_from > 0) drop_through(source, known_from);
    }
    return known_from;
}

}  // namespace

Ref<Column> combine_columns(std::vector<Ref<Column>> sources, const Variable& variable, Combine combine) {
    ColumnBuilder column{variable, cut_to_common_past(sources)};
    std::map<std::uint32_t, std::vector<Value>> held;
    const auto values_of = [&](std::uint32_t slot) -> auto& {
        return held.try_emplace(slot, sources.size()).first->second;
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
        source.each_base([&](std::uint32_t slot, const void* cell) { values_of(slot)[i] = {source.type(), cell}; });
        source.edits(source.log.marks.begin(), [&](const Edit& edit) {
            edits.push_back(
                {edit.mark->turn, edit.mark->cause, edit.slot, edits.size(), i, {source.type(), edit.after}});
        });
    }
    for (const auto& [slot, values] : held) column.start_with(slot, combined(values));
    const auto place = [](const SourceEdit& edit) { return std::pair{edit.turn, edit.slot}; };
    std::ranges::sort(edits, {}, [&](const SourceEdit& edit) { return std::pair{place(edit), edit.order}; });
    for (auto edit = edits.begin(); edit != edits.end(); ++edit) {
        auto& values = values_of(edit->slot);
        values[edit->source] = edit->value;
        // Only at the end of a turn are the sources known to belong together.
        if (edit + 1 == edits.end() || place(edit[1]) != place(*edit))
            column.change(edit->turn, edit->cause, edit->slot, combined(values));
    }
    return std::move(column).finish();
}

}  // namespace yore::detail

#include "save/loading/hash_offsets.hpp"

#include "save/loading/column_builder.hpp"
#include "save/loading/migrator.hpp"

namespace yore::detail {
namespace {

/// What `read` makes of the last value that each turn wrote.
std::map<Turn, std::uint64_t> by_turn(const Column& column, Callback<std::uint64_t(const void*)> read) {
    std::map<Turn, std::uint64_t> found;
    column.edits(column.log.marks.begin(), [&](const Edit& edit) {
        if (edit.after != nullptr) found[edit.mark->turn] = read(edit.after);
    });
    return found;
}

std::map<Turn, std::uint64_t> hash_shares(const Column& commands) {
    return by_turn(commands, [&](const void* cell) { return share_of_hash(*commands.variable, cell); });
}

}  // namespace

void record_hash_offsets(Migrator& migrator, const Column& before, const Column& after) {
    const Variable& variable = recorded_hash_offset().variable();
    std::map<Turn, std::uint64_t> offsets;
    Turn known_from = 0;
    if (const auto earlier = migrator.column_like(variable); earlier && earlier->variable == &variable) {
        offsets = by_turn(*earlier, [](const void* cell) { return read_cell<std::uint64_t>(cell); });
        known_from = earlier->known_from;
        migrator.remove(*earlier);
    }
    const auto old_shares = hash_shares(before);
    for (const auto& [turn, share] : hash_shares(after)) {
        if (const auto old = old_shares.find(turn); old != old_shares.end()) offsets[turn] += old->second - share;
    }
    const Cause cause{"replay"};
    ColumnBuilder column{variable, known_from};
    for (const auto& [turn, offset] : offsets) {
        if (offset == 0) continue;
        const Mark mark{Moment::start_of(turn), 0, {}, cause.shared()};
        column.change(mark, global.number(), Value::of(offset));
        column.change(mark, global.number(), {});
    }
    migrator.add(std::move(column).finish());
}

}  // namespace yore::detail

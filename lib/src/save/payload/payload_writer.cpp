#include "save/files/files.hpp"
#include "save/payload/first_values.hpp"
#include "save/payload/payload.hpp"
#include "save/payload/runs.hpp"
#include "save/payload/saved_links.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"

#include <fmt/format.h>

namespace yore::detail {
namespace {

std::vector<const Column*> saved_among(const State& state, std::vector<const Column*> columns) {
    std::erase_if(columns, [&](const Column* column) {
        // A variable that cannot be saved stands in the way only while some value of it is left.
        const bool gone = !column->type().savable && column->cells.count() == 0 && column->log.records.empty();
        return gone || !is_persistent(state, *column->variable);
    });
    sort_by_name(columns);
    return columns;
}

}  // namespace

SaveHeader header_of(const World& world) { return {world.schema().game(), world.schema().version()}; }

void PayloadWriter::variable(const Variable& variable) {
    if (variable.column_key < first_user_key) return out.number(variable.column_key);
    Defined& defined = defined_.try_emplace(variable.column_key, Defined{&variable}).first->second;
    if (defined.code != 0) return out.number(defined.code);
    const Type& type = *variable.type;
    if (!type.savable) throw Error{why_unsavable(type)};
    if (defined_.size() > most_variables) throw Error{fmt::format("a save holds at most {} variables", most_variables)};
    if (!type.is_scalar()) static_cast<void>(dynamic_type(structure(type)));  // Refuses what a reader would refuse.
    defined.code = codes_given_++ + static_cast<int>(VariableCode::first_known);
    out.number(static_cast<int>(VariableCode::defined_here));
    out.text(variable.name);
    out.text(structure(type));
}

void PayloadWriter::cause(const std::string* text) {
    if (text == nullptr) return out.number(static_cast<int>(CauseCode::none));
    const auto [known, fresh] =
        cause_codes_.try_emplace(*text, cause_codes_.size() + static_cast<int>(CauseCode::first_known));
    out.number(fresh ? static_cast<int>(CauseCode::defined_here) : known->second);
    if (fresh) out.text(*text);
}

void PayloadWriter::column(BatchWriter& values, const Column& column, std::uint32_t first_mark, Turn since,
                           bool whole) try {
    variable(*column.variable);
    if (whole) {
        out.number(column.known_from);
        write_first_values(out, values, column);
    }
    RunWriter runs{out, values, column.type()};
    const Mark* current = nullptr;
    column.stored_edits(first_mark, [&](const Edit& edit) {
        if (edit.mark != current) {
            if (std::exchange(current, edit.mark) != nullptr) runs.finish();
            out.number(1 + current->turn - std::exchange(since, current->turn));
            cause(current->cause);
            out.number((std::uint64_t{current->order} * 2) + (current->by != Id{} ? 1 : 0));
            if (current->by != Id{}) out.number(current->by.number());
        }
        const auto patch = large_values_.patch_for(*column.variable, edit);
        patch ? runs.add_patch(edit.entity, *patch) : runs.add(edit);
    });
    if (current != nullptr) runs.finish();
    out.number(0);
} catch (const Error& error) {
    fail_save(name_, column.variable->label() + ": " + error.what());
}

Turn PayloadWriter::world(const World& world, const Keep& keep) {
    Keep all = keep;
    for (const Declaration& declared : world.schema().declarations()) {
        if (declared.keep) all.add_exception(*declared.variable, *declared.keep, /*replaces=*/false);
    }
    const World pruned = world.pruned(all);
    const State& state = Access::state(pruned);
    const auto columns = saved_among(state, state.all_columns());
    out.number(static_cast<int>(Entry::world));
    for (const std::uint64_t number :
         std::array<std::uint64_t, 5>{state.seed, static_cast<std::uint64_t>(state.turn),
                                      static_cast<std::uint64_t>(state.horizon), state.next_id, columns.size()}) {
        out.number(number);
    }
    BatchWriter values{out};
    for (const Column* each : columns) column(values, *each, each->log.marks.begin(), 0, true);
    if (const auto links = saved_links(state); !links.empty()) {
        out.number(static_cast<int>(Entry::links));
        out.number(links.size());
        write_links(out, links);
    }
    if (state.barrier) mark(Entry::barrier, *state.barrier);
    return earliest_whole(pruned);
}

Turn PayloadWriter::timeline(const TimelineState& timeline) {
    const Turn earliest = world(timeline.world, Keep::all());
    timeline.each_ahead([&](const World& later) { turn(later); });
    if (timeline.tip != timeline.world.turn()) mark(Entry::seek, timeline.world.turn());
    for (const Turn rest : timeline.rests) mark(Entry::rest, rest);
    if (timeline.barrier > Access::state(timeline.world).barrier) mark(Entry::barrier, *timeline.barrier);
    return earliest;
}

bool PayloadWriter::can_follow(const World& world) const {
    const State& state = Access::state(world);
    bool can = true;
    state.columns.each_active([&](const Column& column, std::uint32_t) {
        const auto defined = defined_.find(column.variable->column_key);
        can = can && (defined == defined_.end() || defined->second.variable == column.variable);
    });
    return can;
}

void PayloadWriter::turn(const World& world) {
    const State& state = Access::state(world);
    const auto columns = saved_among(state, state.changed_after(state.turn - 1));
    mark(Entry::turn, state.turn);
    out.number(columns.size());
    BatchWriter values{out};
    for (const Column* each : columns)
        column(values, *each, each->log.marks_through(state.turn - 1), state.turn, false);
}

void PayloadWriter::forget_names() {
    mark(Entry::forget_names, 0);
    for (auto& [key, defined] : defined_) defined.code = 0;
    codes_given_ = 0;
    large_values_.forget();
    cause_codes_.clear();
}

void PayloadWriter::mark(Entry entry, Turn turn) {
    out.number(static_cast<int>(entry));
    out.number(turn);
}

}  // namespace yore::detail

#include "save/files/files.hpp"
#include "save/payload/first_values.hpp"
#include "save/payload/payload.hpp"
#include "save/payload/runs.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"

#include <fmt/format.h>

namespace yore::detail {
namespace {

std::vector<const Column*> saved_among(const State& state, std::vector<const Column*> columns) {
    std::erase_if(columns, [&](const Column* column) {
        // A variable that cannot be saved stands in the way only while some value of it is left.
        const bool gone = !column->type().savable && column->cells.count() == 0 && column->log.records.empty();
        return gone || !lasts(state, *column->variable);
    });
    sort_by_name(columns);
    return columns;
}

}  // namespace

SaveHeader header_of(const World& world) { return {world.schema().game(), world.schema().version()}; }

void PayloadWriter::variable(const Variable& variable) {
    if (variable.slot < first_user_slot) return out.number(variable.slot);
    if (variable.slot >= variable_codes_.size()) variable_codes_.resize(variable.slot + 1);
    auto& code = variable_codes_[variable.slot];
    if (code != 0) return out.number(code);
    const Type& type = *variable.type;
    if (!type.savable) throw Error{why_unsavable(type)};
    if (defined_.try_emplace({variable.name, type.tag}, &variable).first->second != &variable)
        throw Error{"two different types share that name and tag; rename one"};
    if (defined_.size() > most_variables) throw Error{fmt::format("a save holds at most {} variables", most_variables)};
    static_cast<void>(carried_type(structure(type)));  // Refuses now what a reader would refuse later.
    code = numbered_variables_++ + static_cast<std::uint32_t>(VariableCode::first_known);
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
    column.edits(first_mark, [&](const Edit& edit) {
        if (edit.mark != current) {
            if (std::exchange(current, edit.mark) != nullptr) runs.finish();
            out.number(1 + current->turn - std::exchange(since, current->turn));
            cause(current->cause);
        }
        runs.add(edit);
    });
    if (current != nullptr) runs.finish();
    out.number(0);
} catch (const Error& error) {
    fail_save(name_, column.variable->label() + ": " + error.what());
}

Turn PayloadWriter::world(const World& world, const Keep& keep) {
    Keep all = keep;
    for (const Declaration& declared : world.schema().declarations()) {
        const bool overruled = std::ranges::count(keep.exceptions(), declared.variable, &Keep::Exception::variable) > 0;
        if (declared.keep && !overruled) all = all.except(*declared.variable, *declared.keep);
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
    if (state.barrier) mark(Entry::barrier, *state.barrier);
    return earliest_whole(pruned);
}

Turn PayloadWriter::line(const Line& line) {
    const Turn earliest = world(line.world, Keep::all());
    line.each_ahead([&](const World& later) { turn(later); });
    if (line.tip != line.world.turn()) mark(Entry::seek, line.world.turn());
    for (const Turn rest : line.rests) mark(Entry::rest, rest);
    if (line.barrier > Access::state(line.world).barrier) mark(Entry::barrier, *line.barrier);
    return earliest;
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
    variable_codes_.clear();
    numbered_variables_ = 0;
    cause_codes_.clear();
}

void PayloadWriter::mark(Entry entry, Turn turn) {
    out.number(static_cast<int>(entry));
    out.number(turn);
}

}  // namespace yore::detail

#include "save/files.hpp"
#include "save/payload.hpp"
#include "storage/codec.hpp"
#include "types/registry.hpp"

#include <fmt/format.h>

namespace yore::detail {
namespace {

/// Writes changes as runs of consecutive slots, each followed by its values.
class RunWriter {
public:
    RunWriter(Out& out, const Type& type) : out_{out}, type_{type} {}

    void add(std::uint32_t slot, const void* cell, const void* before) {
        const bool continues =
            length_ > 0 && slot == first_ + length_ && (cell == nullptr) == (run_[0].cell == nullptr);
        if (!continues || length_ == (cell != nullptr ? longest_run : longest_erasing_run)) {
            flush();
            first_ = slot;
        }
        run_[length_++] = {cell, before};
    }

    /// Every value of a column that has no history, a stretch of slots at a time.
    void add_all(const Cells& cells) {
        const Trie& pages = cells.pages();
        const std::size_t size = type_.layout.size;
        for (auto key = pages.next(0, &Branch::live), next = key; key != no_key; key = next) {
            next = pages.next(key + 1, &Branch::live);
            if (next != no_key) cells.page(next * fan)->fetch();
            const Page& page = *cells.page(key * fan);
            for (auto left = page.present; left != 0;) {
                const auto first = lowest(left);
                add((key * fan) + first, page.find(first, size), nullptr);
                const auto count = std::min<std::uint32_t>(std::countr_one(left >> first), 1 + longest_run - length_);
                for (std::uint32_t i = 1, at = length_; i < count; ++i)
                    run_[at++] = {page.find(first + i, size), nullptr};
                length_ += count - 1;
                left &= ~std::uint64_t{1} << (first + count - 1);
            }
        }
    }

    /// Ends a list of runs; the next starts from slot 0 again.
    void finish() {
        flush();
        out_.number(0);
        next_ = 0;
    }

private:
    void flush() {
        if (length_ == 0) return;
        const bool erases = run_[0].cell == nullptr;
        const auto gap = zigzag(std::int64_t{first_} - next_);
        out_.number(1 + (gap << run_flag_bits | (erases ? run_erases : 0) | (length_ > 1 ? run_is_long : 0)));
        if (length_ > 1) out_.number(length_);
        if (!erases) encode_cells(out_, type_, {run_.data(), length_});
        next_ = first_ + std::exchange(length_, 0);
    }

    Out& out_;
    const Type& type_;
    std::array<CellAndBase, longest_run> run_;
    std::uint32_t length_ = 0;
    std::uint32_t first_ = 0;
    std::uint32_t next_ = 0;
};

std::vector<const Column*> saved_columns(const State& state, Turn changed_after) {
    std::vector<const Column*> columns;
    for (const auto& column : state.columns) {
        if (column && (changed_after < 0 ? !column->empty() : column->changed_after(changed_after)) &&
            lasts(state, *column->variable)) {
            columns.push_back(column.get());
        }
    }
    // A variable that cannot be saved stands in the way only while some value of it is left.
    std::erase_if(
        columns, [](const Column* c) { return !c->type().savable && c->cells.count() == 0 && c->log.records.empty(); });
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
    if (!type.savable) {
        throw Error{
            "its type cannot be saved; describe it with YORE_STRUCT, YORE_ENUM or YORE_TYPE, or make the variable "
            "transient"};
    }
    if (!defined_.emplace(variable.name, type.tag).second)
        throw Error{"two different types share that name and tag; rename one"};
    if (defined_.size() > most_variables) throw Error{fmt::format("a save holds at most {} variables", most_variables)};
    static_cast<void>(carried_type(structure(type)));  // Refuses now what a reader would refuse later.
    code = static_cast<std::uint32_t>(defined_.size() - 1 + static_cast<int>(VariableCode::first_known));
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

void PayloadWriter::column(const Column& column, std::uint32_t first_mark, Turn since, bool whole) try {
    variable(*column.variable);
    RunWriter runs{out, column.type()};
    if (whole) {
        out.number(column.known_from);
        if (column.log.records.empty()) {
            runs.add_all(column.cells);
        } else {
            for (const Base& base : column.bases()) runs.add(base.slot, base.cell, nullptr);
        }
        runs.finish();
    }
    const Mark* current = nullptr;
    column.edits(first_mark, [&](const Edit& edit) {
        if (edit.mark != current) {
            if (std::exchange(current, edit.mark) != nullptr) runs.finish();
            out.number(1 + current->turn - std::exchange(since, current->turn));
            cause(current->cause);
        }
        runs.add(edit.slot, edit.after, edit.before);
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
    const auto columns = saved_columns(state, -1);
    out.number(static_cast<int>(Entry::world));
    for (const std::uint64_t number :
         std::array<std::uint64_t, 5>{state.seed, static_cast<std::uint64_t>(state.turn),
                                      static_cast<std::uint64_t>(state.horizon), state.next_id, columns.size()}) {
        out.number(number);
    }
    for (const Column* each : columns) column(*each, each->log.marks.begin(), 0, true);
    return earliest_whole(pruned);
}

Turn PayloadWriter::line(const Line& line) {
    const Turn earliest = world(line.world, Keep::all());
    line.each_ahead([&](const World& later) { turn(later); });
    if (line.tip != line.world.turn()) mark(Entry::seek, line.world.turn());
    for (const Turn rest : line.rests) mark(Entry::rest, rest);
    if (line.barrier) mark(Entry::barrier, *line.barrier);
    return earliest;
}

void PayloadWriter::turn(const World& world) {
    const State& state = Access::state(world);
    const auto columns = saved_columns(state, state.turn - 1);
    mark(Entry::turn, state.turn);
    out.number(columns.size());
    for (const Column* each : columns) column(*each, each->log.marks_through(state.turn - 1), state.turn, false);
}

void PayloadWriter::mark(Entry entry, Turn turn) {
    out.number(static_cast<int>(entry));
    out.number(turn);
}

}  // namespace yore::detail

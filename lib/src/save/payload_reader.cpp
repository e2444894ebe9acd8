#include "save/payload.hpp"
#include "storage/codec.hpp"
#include "types/registry.hpp"

#include <fmt/format.h>

namespace yore::detail {
namespace {

class PayloadReader {
public:
    explicit PayloadReader(ChooseType choose) : choose_{choose} {}

    Line line;

    void read(std::string_view payload) {
        in_ = In{payload};
        if (!std::exchange(started_, true)) {
            if (in_.number() != static_cast<int>(Entry::world)) malformed("it does not start with a world");
            world();
        }
        while (in_.left() > 0) {
            const auto entry = static_cast<Entry>(in_.byte());
            const auto turn = static_cast<Turn>(in_.number_to(turn_limit, "a turn"));
            if (entry == Entry::turn && turn == cursor_ + 1) {
                next_turn();
            } else if (entry == Entry::seek && turn <= line.tip &&
                       turn >= std::max(earliest_, line.barrier.value_or(0))) {
                cursor_ = turn;
            } else if (entry == Entry::rest && turn <= line.tip) {
                rests_.insert(turn);
            } else if (entry == Entry::barrier && turn <= cursor_) {
                line.barrier = turn;
            } else {
                malformed("an entry is unknown or out of place");
            }
        }
    }

    void finish() {
        check_owners();
        if (cursor_ != line.world.turn()) line.seek(cursor_);
        line.rests.assign(rests_.begin(), rests_.end());
    }

private:
    /// For an entity that is not alive at the tip.
    static bool held_after_death(const State& state, const Column& column, std::uint32_t slot) {
        if (column.cells.find(slot) != nullptr) return true;
        const Column& lives = state.entities();
        const auto end = lives.cells.link(slot);
        const Turn death = lives.log.holds(end) ? lives.log.mark_of(end - 1).turn : state.horizon;
        const auto since = column.log.records_through(death);
        for (auto link = column.cells.link(slot); link > since; link = column.log.record(link - 1).previous) {
            if (column.log.record(link - 1).had()) return true;
        }
        return false;
    }

    /// Writes skip the check that an entity is alive where it has a value, so that must hold wherever undo or redo
    /// goes.
    void check_owners() const {
        const State& state = Access::state(line.world);
        for (auto slot = first_user_slot; slot < state.columns.size(); ++slot) {
            const Column* column = state.column(slot);
            if (column == nullptr) continue;
            const Trie& pages = column->cells.pages();
            for (auto key = pages.next(0); key != no_key; key = pages.next(key + 1)) {
                const Page* living = state.entities().cells.page(key * fan);
                const auto owners =
                    (living != nullptr ? living->present : 0) | (key == 0 ? bit_for(global.number()) : 0);
                for (auto left = column->cells.page(key * fan)->used & ~owners; left != 0; left &= left - 1) {
                    if (held_after_death(state, *column, (key * fan) + lowest(left)))
                        malformed(column->variable->label() + " has a value on an entity that is not alive");
                }
            }
        }
    }

    struct Known {
        const Variable* variable;
        const Type* saved;
    };

    void world() {
        State& state = Access::own(line.world);
        state.seed = in_.number();
        cursor_ = line.tip = state.turn = static_cast<Turn>(in_.number_to(turn_limit, "the turn"));
        state.horizon = static_cast<Turn>(in_.number_to(state.turn, "the horizon"));
        state.next_id = static_cast<std::uint32_t>(in_.number_to(slot_limit - 1, "the id counter"));
        if (state.next_id == 0) malformed("the id counter is 0");
        for (auto left = in_.count(); left > 0; --left) column(state, true);
        if (state.entities().known_from > state.horizon) malformed("the entities are pruned past the horizon");
        check_consecutive(state, state.next_id, true);
        earliest_ = earliest_whole(line.world);
    }

    void next_turn() {
        State& state = Access::own(line.world);
        if (cursor_ != state.turn) rewind(state, cursor_);
        line.tip = state.turn = ++cursor_;
        rests_.erase(rests_.lower_bound(cursor_), rests_.end());
        first_column_ = true;
        for (auto left = in_.count(); left > 0; --left) column(state, false);
    }

    Known variable() {
        const auto code =
            in_.number_to(known_.size() + static_cast<int>(VariableCode::defined_here), "a variable's number");
        if (code == entities_slot) return {&entities_variable(), entities_variable().type};
        if (code == streams_slot) return {&streams_variable(), streams_variable().type};
        if (code != static_cast<int>(VariableCode::defined_here))
            return known_[code - static_cast<int>(VariableCode::first_known)];
        if (known_.size() == most_variables) {
            throw UnreadableSave{UnreadableSave::Reason::too_large,
                                 fmt::format("it has more than {} variables", most_variables)};
        }
        const auto name = in_.text();
        const Type& saved = carried_type(in_.text());
        const Variable& variable = saved_variable(name, choose_(name, saved));
        if (!defined_.emplace(variable.name, variable.type->tag).second) {
            throw UnreadableSave{UnreadableSave::Reason::wrong_shape,
                                 "two saved variables would both be " + variable.label() + "; add a migration"};
        }
        return known_.emplace_back(
            Known{&variable, structure(saved) == structure(*variable.type) ? variable.type : &saved});
    }

    const std::string* cause() {
        const auto code = in_.number_to(causes_.size() + static_cast<int>(CauseCode::defined_here), "a cause's number");
        if (code == static_cast<int>(CauseCode::none)) return nullptr;
        if (code == static_cast<int>(CauseCode::defined_here)) return causes_.emplace_back(in_.text()).shared();
        return causes_[code - static_cast<int>(CauseCode::first_known)].shared();
    }

    /// Calls `apply(first, count, erases)` for each run of a list. Its slots are from `low` to below `high`.
    template <class Apply>
    void runs(std::uint32_t low, std::uint32_t high, Apply apply) {
        std::int64_t next = 0;
        for (auto head = in_.number(); head-- != 0; head = in_.number()) {
            const std::int64_t first = next + unzigzag(head >> run_flag_bits);
            const bool erases = (head & run_erases) != 0;
            const auto count = static_cast<std::uint32_t>(
                (head & run_is_long) != 0 ? in_.number_to(erases ? longest_erasing_run : longest_run, "a run's length")
                                          : 1);
            next = first + count;
            if (first < low || next > high) malformed("an entity's number is out of range");
            apply(static_cast<std::uint32_t>(first), count, erases);
        }
    }

    /// Undo and redo work the id counter out from the spawns, so those after the horizon must leave no gap.
    void check_consecutive(const State& state, std::uint32_t next, bool whole) const {
        const bool bound = !whole || first_spawns_.upper_bound(state.horizon) != first_spawns_.end();
        const auto due = whole ? unborn_ : state.next_id;
        if (bound && next != due) malformed(fmt::format("the next entity's number must be {}, not {}", due, next));
    }

    void changes(State& state, Column& column, const Type& saved, std::uint32_t first, std::uint32_t count, bool erases,
                 bool whole) {
        const Type& type = column.type();
        const bool lives = column.variable->slot == entities_slot;
        if (lives && !erases) {
            if (first < (whole ? unborn_ : state.next_id)) malformed("an entity's number is used again");
            check_consecutive(state, first, whole);
            (whole ? unborn_ : state.next_id) = first + count;
            if (const Turn turn = column.log.last_mark()->turn; whole) first_spawns_.try_emplace(turn, first);
        }
        const bool plain = !erases && is_plain(saved, type);
        if (plain) decode_plain(in_, type, count, run_.data());
        for (auto slot = first; slot < first + count; ++slot) {
            if (erases && lives && column.cells.find(slot) == nullptr) malformed("an entity dies that is not alive");
            if (erases || plain) {
                column.write(slot, plain ? &run_[std::size_t{slot - first} * type.layout.size] : nullptr);
            } else {
                column.write(slot, value(saved, type, type.holds_grid ? column.cells.find(slot) : nullptr).cell());
            }
        }
    }

    void bases(Column& column, const Type& saved, std::uint32_t first, std::uint32_t count) {
        if (is_plain(saved, column.type())) {
            for (auto slot = first, end = first + count; slot < end;) {
                if (slot / fan != gathered_.key || (gathered_.mask & bits_from(slot)) != 0) add_gathered(column);
                const auto length = std::min(end, (slot | (fan - 1)) + 1) - slot;
                decode_plain(in_, saved, length, &run_[std::size_t{gathered_.count} * saved.layout.size]);
                gathered_ = {slot / fan, gathered_.count + length,
                             gathered_.mask | (bits_from(fan - length) >> (fan - length) << (slot % fan))};
                slot += length;
            }
            return;
        }
        for (auto slot = first; slot < first + count; ++slot) {
            if (column.cells.find(slot) != nullptr) malformed("an entity has two first values");
            column.cells.assign(slot, value(saved, column.type(), nullptr).cell());
        }
    }

    void add_gathered(Column& column) {
        const auto [key, count, mask] = std::exchange(gathered_, {});
        if (count > 0 && !column.cells.add_page(key * fan, mask, run_.data()))
            malformed("an entity has two first values");
    }

    Value value(const Type& saved, const Type& type, const void* cell_before) {
        Value made{type};
        decode(in_, saved, type, made.blank(), value_in(type.layout, cell_before));
        return made;
    }

    void column(State& state, bool whole) {
        const auto [variable, saved] = this->variable();
        Column& column = state.own(*variable);
        const std::uint32_t low = variable->slot == entities_slot ? 1 : 0;
        const bool lives = variable->slot == entities_slot;
        if (!std::exchange(first_column_, false) && lives) malformed("the entities do not come first");
        const auto high = [&](Turn turn) {
            if (variable->slot == streams_slot || (lives && !whole)) return slot_limit - 1;
            const auto later = whole ? first_spawns_.upper_bound(turn) : first_spawns_.end();
            return later != first_spawns_.end() ? later->second : state.next_id;
        };
        const auto first_record = column.log.records.end();
        try {
            if (whole) {
                if (!column.empty()) malformed("it comes twice");
                column.known_from = static_cast<Turn>(in_.number_to(Column::never, "a pruned turn"));
                if (column.known_from > state.turn && !column.has_gaps()) malformed("it is pruned past the present");
                runs(low, high(column.known_from),
                     [&, from = saved](std::uint32_t first, std::uint32_t count, bool erases) {
                         if (erases) malformed("a first value is an erasure");
                         if (lives) unborn_ = std::max(unborn_, first + count);
                         bases(column, *from, first, count);
                     });
                add_gathered(column);
            }
            Turn turn = whole ? 0 : state.turn;
            for (std::uint64_t step = 0; (step = in_.number_to(state.turn - turn + 1, "the turn of a change")) != 0;) {
                column.log.stamp(turn += static_cast<Turn>(step) - 1, cause());
                runs(low, high(turn), [&, from = saved](std::uint32_t first, std::uint32_t count, bool erases) {
                    changes(state, column, *from, first, count, erases, whole);
                });
            }
            column.pack_from(first_record);
        } catch (const UnreadableSave& error) {
            throw UnreadableSave{error.reason(), variable->label() + ": " + error.what(), error.saved_version(),
                                 error.schema_version()};
        }
    }

    ChooseType choose_;
    In in_{""};
    alignas(8) std::array<std::byte, longest_run * largest_inline> run_;
    /// First values wait in `run_` until their page is complete, so that it is made once and at its right size.
    struct Gathered {
        std::uint32_t key = 0;
        std::uint32_t count = 0;
        std::uint64_t mask = 0;
    } gathered_;
    bool started_ = false;
    Turn earliest_ = 0;
    /// The world follows it only when a turn or the end needs it to, or a few bytes of seeks could take any time.
    Turn cursor_ = 0;
    std::set<Turn> rests_;
    bool first_column_ = true;
    // What the id counter was in the world entry's past: a rewind must never leave a value above it.
    std::uint32_t unborn_ = 1;
    std::map<Turn, std::uint32_t> first_spawns_;
    std::vector<Known> known_;
    std::set<std::pair<std::string_view, std::string_view>> defined_;
    std::vector<Cause> causes_;
};

}  // namespace

Line read_payloads(std::span<const std::string> payloads, ChooseType choose) {
    if (payloads.empty()) malformed("it holds no world");
    PayloadReader reader{choose};
    for (const auto& payload : payloads) reader.read(payload);
    reader.finish();
    return std::move(reader.line);
}

}  // namespace yore::detail

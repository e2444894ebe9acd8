#include "save/payload/first_values.hpp"
#include "save/payload/owners.hpp"
#include "save/payload/payload.hpp"
#include "save/payload/runs.hpp"
#include "save/payload/saved_links.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "world/links/links.hpp"

#include <fmt/format.h>

namespace yore::detail {
namespace {

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types never die
constexpr auto keep_saved_type = [](std::string_view, const Type& saved) -> const Type& { return saved; };

class PayloadReader final : public PayloadStream {
public:
    explicit PayloadReader(ChooseType choose) : choose_{choose} {}

    TimelineState timeline;

    void read(std::string_view payload) {
        in_ = In{payload};
        if (!std::exchange(started_, true)) {
            const auto kind = in_.number();
            static constexpr std::array worlds{Entry::world_of_format_1, Entry::world_of_format_2, Entry::world};
            const auto found =
                std::ranges::find(worlds, kind, [](Entry entry) { return static_cast<std::uint64_t>(entry); });
            if (found == worlds.end()) malformed("it does not start with a world");
            format_ = 1 + static_cast<int>(found - worlds.begin());
            world();
        }
        while (in_.left() > 0) {
            const auto entry = static_cast<Entry>(in_.byte());
            const auto turn = static_cast<Turn>(in_.number_to(turn_limit, "a turn"));
            if (entry == Entry::turn && turn == cursor_ + 1) {
                next_turn();
            } else if (entry == Entry::seek && turn <= timeline.tip &&
                       turn >= std::max(earliest_, timeline.barrier.value_or(0))) {
                cursor_ = turn;
            } else if (entry == Entry::rest && turn <= timeline.tip) {
                rests_.insert(turn);
                first_altered_ = std::min(first_altered_, turn);
            } else if (entry == Entry::barrier && turn <= cursor_) {
                timeline.set_barrier(turn);
            } else if (entry == Entry::links && format_ >= 3 && !Access::state(timeline.world).schema) {
                const auto links = read_links(in_, static_cast<std::size_t>(turn));
                Access::own(timeline.world).schema = std::make_shared<const Schema>(Access::with_links({}, links));
            } else if (entry == Entry::forget_names && turn == 0) {
                known_.clear();
                causes_.clear();
                large_values_.forget();
            } else {
                malformed("an entry is unknown or out of place");
            }
        }
    }

    void finish() {
        settle(0);
        if (cursor_ != timeline.world.turn()) timeline.seek(cursor_);
        timeline.rests.assign(rests_.begin(), rests_.end());
    }

    Turn play(std::span<const std::string> payloads) override {
        first_altered_ = started_ ? timeline.tip + 1 : 0;
        for (const auto& payload : payloads) read(payload);
        settle(first_altered_);
        return first_altered_;
    }
    TimelineState& at_tip() override { return timeline; }
    [[nodiscard]] Turn cursor() const override { return cursor_; }
    [[nodiscard]] const std::set<Turn>& rests() const override { return rests_; }

private:
    struct Known {
        const Variable* variable;
        const Type* saved;
    };

    /// Makes the world fit for use, as it was before turn `from` was read.
    void settle(Turn from) {
        State& state = Access::own(timeline.world);
        check_link_types(state);
        from == 0 ? check_owners(state) : check_owners_from(state, from);
        for (const Variable* variable : std::exchange(patched_, {}))
            LargeValueReader::finish(state.own(*variable), from);
    }

    void world() {
        State& state = Access::own(timeline.world);
        state.origin = Origin::save;
        state.seed = in_.number();
        cursor_ = timeline.tip = state.turn = static_cast<Turn>(in_.number_to(turn_limit, "the turn"));
        state.horizon = static_cast<Turn>(in_.number_to(state.turn, "the horizon"));
        state.next_id = static_cast<std::uint32_t>(in_.number_to(key_limit - 1, "the id counter"));
        if (state.next_id == 0) malformed("the id counter is 0");
        values_.emplace(in_, format_ > 1);
        for (auto left = in_.count(); left > 0; --left) column(state, true);
        if (state.entities().known_from > state.horizon) malformed("the entities are pruned past the horizon");
        check_consecutive(state, state.next_id, true);
        earliest_ = earliest_whole(timeline.world);
    }

    void next_turn() {
        State& state = Access::own(timeline.world);
        if (cursor_ != state.turn) rewind(state, cursor_);
        timeline.tip = state.turn = ++cursor_;
        first_altered_ = std::min(first_altered_, cursor_);
        rests_.erase(rests_.lower_bound(cursor_), rests_.end());
        first_column_ = true;
        values_.emplace(in_, format_ > 1);
        for (auto left = in_.count(); left > 0; --left) column(state, false);
    }

    Known variable() {
        const auto code =
            in_.index_to(known_.size() + static_cast<int>(VariableCode::defined_here), "a variable's number");
        if (code == entities_key) return {&entities_variable(), entities_variable().type};
        if (code == streams_key) return {&streams_variable(), streams_variable().type};
        if (code != static_cast<int>(VariableCode::defined_here))
            return known_[code - static_cast<int>(VariableCode::first_known)];
        if (known_.size() == most_variables || defined_.size() > most_variables) {
            throw UnreadableSave{UnreadableSave::Reason::too_large,
                                 fmt::format("it has more than {} variables", most_variables)};
        }
        const auto name = in_.text();
        const Type& saved = dynamic_type(in_.text());
        const Variable& variable = saved_variable(name, choose_(name, saved));
        if (defined_.try_emplace({variable.name, variable.type->tag}, &saved).first->second != &saved) {
            throw UnreadableSave{UnreadableSave::Reason::wrong_shape,
                                 "two saved variables would both be " + variable.label() + "; add a migration"};
        }
        return known_.emplace_back(
            Known{&variable, structure(saved) == structure(*variable.type) ? variable.type : &saved});
    }

    const std::string* cause() {
        const auto code = in_.index_to(causes_.size() + static_cast<int>(CauseCode::defined_here), "a cause's number");
        if (code == static_cast<int>(CauseCode::none)) return nullptr;
        if (code == static_cast<int>(CauseCode::defined_here)) return causes_.emplace_back(in_.text()).shared();
        return causes_[code - static_cast<int>(CauseCode::first_known)].shared();
    }

    /// Undo and redo work the id counter out from the spawns, so those after the horizon must leave no gap.
    void check_consecutive(const State& state, std::uint32_t next, bool whole) const {
        const bool bound = !whole || first_spawns_.upper_bound(state.horizon) != first_spawns_.end();
        const auto due = whole ? unborn_ : state.next_id;
        if (bound && next != due) malformed(fmt::format("the next entity's number must be {}, not {}", due, next));
    }

    void changes(State& state, Column& column, const Type& saved, std::uint32_t first, std::uint32_t count, bool erases,
                 bool whole) {
        const bool lives = column.variable->column_key == entities_key;
        if (count == 0) {
            if (erases || format_ < 3) malformed("a run is empty");
            patched_.insert(column.variable);
            return large_values_.write(column, saved, first, in_.text());
        }
        if (lives && !erases) {
            if (first < (whole ? unborn_ : state.next_id)) malformed("an entity's number is used again");
            check_consecutive(state, first, whole);
            (whole ? unborn_ : state.next_id) = first + count;
            if (const Turn turn = column.log.last_mark()->turn; whole) first_spawns_.try_emplace(turn, first);
        }
        const Batch* run = erases ? nullptr : &values_->read(saved, column, count, first);
        for (std::uint32_t i = 0; i < count; ++i) {
            if (erases && lives && column.cells.find(first + i) == nullptr)
                malformed("an entity dies that is not alive");
            if (erases) large_values_.forget(column, first + i);
            column.write(first + i, erases ? nullptr : run->cell(column.layout(), i));
        }
    }

    /// What a group says after its turn. Before format 3 the order of a turn's causes was not saved.
    Mark mark(const Column& column, Turn turn) {
        Mark mark{Moment::start_of(turn), 0, {}, cause()};
        if (format_ < 3) return mark;
        const auto order = in_.number_to(UINT32_MAX, "the order of a cause");
        mark.order = static_cast<std::uint32_t>(order / 2);
        if (order % 2 == 1) mark.by = Id{static_cast<std::uint32_t>(in_.number_to(UINT32_MAX - 1, "an id"))};
        if (const Mark* last = column.log.last_mark(); last != nullptr && mark < *last)
            malformed("a turn's causes are out of order");
        return mark;
    }

    void column(State& state, bool whole) {
        const auto [variable, saved] = this->variable();
        Column& column = state.own(*variable);
        const bool lives = variable->column_key == entities_key;
        if (!std::exchange(first_column_, false) && lives) malformed("the entities do not come first");
        const auto entities = [&, streams = variable->column_key == streams_key](Turn turn) -> EntityRange {
            const std::uint32_t low = lives ? 1 : 0;
            if (streams || (lives && !whole)) return {low, key_limit - 1};
            const auto later = whole ? first_spawns_.upper_bound(turn) : first_spawns_.end();
            return {low, later != first_spawns_.end() ? later->second : state.next_id};
        };
        try {
            if (whole) {
                if (!column.empty()) malformed("it comes twice");
                column.known_from = static_cast<Turn>(in_.number_to(Column::never, "a pruned turn"));
                if (column.known_from > state.turn && !column.has_gaps()) malformed("it is pruned past the present");
                const auto end = read_first_values(in_, *values_, *saved, column, entities(column.known_from));
                if (lives) unborn_ = std::max(unborn_, end);
            }
            Turn turn = whole ? 0 : state.turn;
            for (std::uint64_t step = 0; (step = in_.number_to(state.turn - turn + 1, "the turn of a change")) != 0;) {
                column.log.stamp(mark(column, turn += static_cast<Turn>(step) - 1));
                read_runs(in_, entities(turn),
                          [&, from = saved](std::uint32_t first, std::uint32_t count, bool erases) {
                              changes(state, column, *from, first, count, erases, whole);
                          });
            }
        } catch (const UnreadableSave& error) {
            throw UnreadableSave{error.reason(), variable->label() + ": " + error.what(), error.saved_version(),
                                 error.schema_version()};
        }
    }

    ChooseType choose_;
    In in_{""};
    int format_ = 0;
    LargeValueReader large_values_;
    std::set<const Variable*> patched_;
    std::optional<BatchReader> values_;
    bool started_ = false;
    Turn earliest_ = 0;
    /// The world follows it only when a turn or the end needs it to, or a few bytes of seeks could take any time.
    Turn cursor_ = 0;
    std::set<Turn> rests_;
    Turn first_altered_ = 0;
    bool first_column_ = true;
    // What the id counter was in the world entry's past: a rewind must never leave a value above it.
    std::uint32_t unborn_ = 1;
    std::map<Turn, std::uint32_t> first_spawns_;
    std::vector<Known> known_;
    std::map<std::pair<std::string_view, std::string_view>, const Type*> defined_;
    std::vector<Cause> causes_;
};

}  // namespace

void give_saved_schema(World& world, const SaveHeader& header) {
    State& state = Access::own(world);
    state.schema = std::make_shared<const Schema>(
        Access::with_links(Access::schema_from_save(header.game, header.schema_version), links_in(state)));
}

std::unique_ptr<PayloadStream> PayloadStream::start() { return std::make_unique<PayloadReader>(keep_saved_type); }

TimelineState read_payloads(std::span<const std::string> payloads, ChooseType choose) {
    if (payloads.empty()) malformed("it holds no world");
    PayloadReader reader{choose};
    for (const auto& payload : payloads) reader.read(payload);
    reader.finish();
    return std::move(reader.timeline);
}

}  // namespace yore::detail

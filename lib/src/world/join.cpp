#include "world/join.hpp"

#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "world/clock_variables.hpp"
#include "world/links/links.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace yore::detail {
namespace {

std::string writer(std::string_view cause) { return cause.empty() ? "a write with no cause" : quote(cause); }

/// Whether a settled value is `own`, and not `other`.
bool wins(const Type& type, const Value& settled, const void* own, const void* other) {
    return same_value(type, settled.cell(), own) && !same_value(type, own, other);
}

class Join {
public:
    Join(Draft& target, Moment began, const State& base, const State& fork, Moment forked)
        : target_{target}, began_{began}, base_{base}, fork_{fork}, forked_{forked} {}

    void run() {
        if (now().events_split) gather_events(Access::own(target_));
        auto columns = fork_.changed_after(Turn{forked_.turn} - 1);
        sort_by_name(columns);
        number_causes(columns);
        std::vector<Edit> deaths;
        each_edit(fork_.entities(), [&](const Edit& edit) {
            if (edit.after != nullptr) return spawn(edit);
            check_unwritten(edit);
            deaths.push_back(edit);
        });
        for (const Column* column : columns) {
            if (column->variable->column_key >= first_user_key) join_column(*column);
        }
        for (const Edit& death : deaths) {
            // The fork's own erasures are done. The death itself takes the place of any later spawn in the turn's
            // order.
            take_cause(*death.mark);
            if (target_.alive(Id{death.entity})) Access::destroy_alone(target_, Id{death.entity});
        }
        Access::set_cause(target_, Cause{Access::cause(target_)}, first_order_ + causes());
        join_streams();
        static_cast<void>(Access::begin_moment(target_));
    }

private:
    [[nodiscard]] const State& now() const { return Access::state(target_); }
    static std::string_view cause_of(const Edit& edit) { return text_of(edit.mark->cause); }
    [[nodiscard]] std::uint32_t causes() const { return static_cast<std::uint32_t>(moments_.size()); }

    void each_edit(const Column& column, Callback<void(const Edit&)> visit) const {
        column.edits(column.log.marks_before(forked_), visit);
    }

    /// The fork's causes keep their order, after all that the target has.
    void number_causes(const std::vector<const Column*>& columns) {
        for (const Column* column : columns) {
            for (auto at = column->log.marks_before(forked_); at < column->log.marks.end(); ++at)
                moments_.push_back(column->log.mark(at));
        }
        std::ranges::sort(moments_);
        moments_.erase(std::unique(moments_.begin(), moments_.end()), moments_.end());
        first_order_ = Access::begin_moment(target_).order;
    }

    void take_cause(const Mark& mark) {
        if (std::exchange(current_, &mark) == &mark) return;
        const auto place = std::ranges::lower_bound(moments_, Moment{mark}) - moments_.begin();
        Access::set_cause(target_, {mark.cause, mark.by}, first_order_ + static_cast<std::uint32_t>(place));
    }

    /// Whether the first side has written that value.
    [[nodiscard]] bool was_written(const Column& column, std::uint32_t entity) const {
        return column.newest_record(entity, column.log.records_before(began_)) != 0;
    }

    /// Whether a side's value only lost targets that it destroyed. That gives way to whatever the other side did, and
    /// is done again by `settle_links`.
    [[nodiscard]] bool is_link_erasure(const State& side, const Variable& variable, std::uint32_t entity,
                                       const void* cell) const {
        return link_for(side, variable) != nullptr &&
               only_lost_targets(side, variable, base_.cell(Id{entity}, variable), cell);
    }

    void spawn(const Edit& edit) {
        if (edit.entity != now().next_id) {
            throw Conflict{fmt::format("both sides spawned entity {}: {} and {}; spawn on one side only", edit.entity,
                                       writer(first_cause_of_spawn(edit.entity)), writer(cause_of(edit)))};
        }
        take_cause(*edit.mark);
        target_.spawn();
        Access::own(target_).lineage = fork_.lineage;
    }

    [[nodiscard]] std::string_view first_cause_of_spawn(std::uint32_t entity) const {
        HistoryCursor life{nullptr, &now().entities(), Id{entity}};
        if (life.cell() == nullptr) life.next();
        return text_of(life.cause());
    }

    [[noreturn]] static void refuse_dead(std::uint32_t entity, const Variable& variable, std::string_view written,
                                         std::string_view destroyed) {
        throw Conflict{fmt::format("{} of entity {} was set by {}, while {} destroyed it; destroy it afterwards",
                                   variable.label(), entity, writer(written), writer(destroyed))};
    }

    void check_unwritten(const Edit& death) const {
        auto written = now().changed_after(Turn{began_.turn} - 1);
        std::erase_if(written, [&](const Column* column) {
            return column->variable->column_key < first_user_key || column->cells.find(death.entity) == nullptr ||
                   !was_written(*column, death.entity) ||
                   is_link_erasure(now(), *column->variable, death.entity, column->cells.find(death.entity));
        });
        if (written.empty()) return;
        sort_by_name(written);
        refuse_dead(death.entity, *written[0]->variable, last_cause(*written[0], death.entity), cause_of(death));
    }

    void join_column(const Column& written) {
        const Column* held = now().columns.find(written.variable->column_key);
        const Variable& variable = *(held != nullptr && written.type().dynamic ? held : &written)->variable;
        // What the first side has made of each value that it wrote, before the fork's writes change any.
        std::unordered_map<std::uint32_t, Value> first_side;
        if (const Column* own = now().column(variable)) {
            own->each_first_record(own->log.records_before(began_), [&](const Record& record) {
                first_side.try_emplace(record.entity(), own->type(), own->cells.find(record.entity()));
            });
        }
        const bool of_clock = is_clock(variable);
        if (of_clock && !clock_) clock_.emplace(base_, now());
        each_edit(*fork_.column(variable), [&](Edit edit) {
            const Value shifted = of_clock ? clock_->shifted(variable, edit.after) : Value{};
            if (of_clock) edit.after = shifted.cell();
            if (!now().alive(Id{edit.entity})) {
                if (!edit.last || edit.after == nullptr || is_link_erasure(fork_, variable, edit.entity, edit.after))
                    return;
                refuse_dead(edit.entity, variable, cause_of(edit), last_cause(now().entities(), edit.entity));
            }
            const auto contested = first_side.find(edit.entity);
            if (contested != first_side.end() && edit.last) {
                // Where the first side has its way, the value stays that side's change.
                const void* first = contested->second.cell();
                const Value value = settled(*now().column(variable), first, edit);
                if (!wins(*variable.type, value, first, edit.after) || variable.per_turn)
                    write(variable, edit, value.cell());
            } else if (contested == first_side.end() || (variable.per_turn && joiner_of(variable) != nullptr)) {
                write(variable, edit, edit.after);
            }
        });
        if (of_clock && lacks_queue(now()))
            build_queue(Access::own(target_).own(ClockVariables::get().entry.variable()));
    }

    void write(const Variable& variable, const Edit& edit, const void* cell) {
        if (cell == nullptr && now().cell(Id{edit.entity}, variable) == nullptr) return;
        take_cause(*edit.mark);
        Access::write(target_, Id{edit.entity}, variable, cell);
    }

    /// What comes of a cell that both sides wrote.
    [[nodiscard]] Value settled(const Column& own, const void* a, const Edit& edit) const {
        const Variable& variable = *own.variable;
        const Type& type = own.type();
        const void* b = edit.after;
        const Declaration* declared = target_.schema().find(variable);
        const auto conflict = [&](std::string_view problem) {
            return Conflict{fmt::format("{} of {} was written by both {} and {}; {}", variable.label(),
                                        subject_for(Id{edit.entity}), writer(last_cause(own, edit.entity)),
                                        writer(cause_of(edit)), problem)};
        };
        if (is_link_erasure(fork_, variable, edit.entity, b)) return {type, a};
        if (is_link_erasure(now(), variable, edit.entity, a)) return {type, b};
        if (declared != nullptr && declared->priority) return {type, a};
        if (a == nullptr || b == nullptr) {
            if (a == b || variable.per_turn) return {type, a != nullptr ? a : b};
            throw conflict("one of them erased it, which only yore::policy::priority settles");
        }
        const void* base = base_.cell(Id{edit.entity}, variable);
        if (declared != nullptr && declared->merge) {
            try {
                return declared->merge(base != nullptr ? base : declared->default_value.cell(), a, b);
            } catch (const Conflict& refusal) {
                throw conflict(refusal.what());
            }
        }
        if (type.kind == Kind::tag) return {type, a};
        if (Value time = clock_ ? clock_->settled(variable, a, b) : Value{}) return time;
        if (const auto join_events = joiner_of(variable))
            return join_events(std::array{a, b}, base != nullptr ? type.count(type, value_in(type.layout, base)) : 0);
        throw conflict("give it a policy with Schema::merge");
    }

    void join_streams() {
        const Column* streams = fork_.streams();
        if (streams == nullptr || streams == now().streams()) return;
        const Cells none{streams->layout()};
        const Cells& shared = base_.streams() != nullptr ? base_.streams()->cells : none;
        Cells::differences(shared, streams->cells, [&](std::uint32_t first) {
            for (auto left = streams->cells.page(first).present; left != 0; left &= left - 1) {
                const void* cell = streams->cells.find(first + lowest(left));
                const void* before = shared.find(first + lowest(left));
                const auto [name, draws] = read_cell<Stream>(cell);
                if (before != nullptr && read_cell<Stream>(before) == Stream{name, draws}) continue;
                std::uint64_t& own = Access::open_stream(target_, name);
                own = std::max(own, draws);
            }
        });
    }

    Draft& target_;
    Moment began_;
    const State& base_;
    const State& fork_;
    Moment forked_;
    std::vector<Moment> moments_;
    std::uint32_t first_order_ = 0;
    const Mark* current_ = nullptr;
    std::optional<ClockJoin> clock_;
};

}  // namespace

Draft Access::fork(const View& base, const Draft& later) {
    Ref<State> forked = base.shared();
    State& own = forked.own();
    const State& ahead = *later.shared();
    own.next_id = ahead.next_id;
    own.lineage = ahead.lineage;
    if (ahead.streams() != nullptr) own.install(Ref<Column>::share(ahead.streams()));
    return Draft{std::move(forked), Ref{new StepLink}, later.order_};
}

void join(Draft& target, Moment began, const State& base, const State& fork, Moment forked) {
    Join{target, began, base, fork, forked}.run();
}

}  // namespace yore::detail

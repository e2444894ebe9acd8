#include "world/join.hpp"

#include "types/reflection/registry.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

std::string writer(std::string_view cause) { return cause.empty() ? "a write with no cause" : quote(cause); }

class Join {
public:
    Join(Draft& target, const State& base, const State& fork, Turn since, FirstRecord first_record)
        : target_{target}, base_{base}, fork_{fork}, since_{since}, first_record_{first_record} {}

    void run() {
        std::vector<Edit> deaths;
        each_edit(fork_.entities(), [&](const Edit& edit) {
            if (edit.after != nullptr) return spawn(edit);
            check_unwritten(edit);
            deaths.push_back(edit);
        });
        std::vector<const Column*> columns;
        for (auto slot = first_user_slot; slot < fork_.columns.size(); ++slot) {
            const Column* column = fork_.column(slot);
            if (column != nullptr && first_record_(*column) != column->log.records.end()) columns.push_back(column);
        }
        sort_by_name(columns);
        for (const Column* column : columns) join_column(*column);
        for (const Edit& death : deaths) {
            target_.because(cause_of(death));
            if (target_.alive(Id{death.slot})) target_.destroy(Id{death.slot});
        }
        join_streams();
    }

private:
    [[nodiscard]] const State& now() const { return Access::state(target_); }
    static std::string_view cause_of(const Edit& edit) { return text_of(edit.mark->cause); }

    void each_edit(const Column& column, Callback<void(const Edit&)> visit) const {
        const auto from = first_record_(column);
        column.edits(column.log.marks_through(since_), [&](const Edit& edit) {
            if (edit.index >= from) visit(edit);
        });
    }

    void spawn(const Edit& edit) {
        if (edit.slot != now().next_id) {
            throw Conflict{fmt::format("both sides spawned entity {}: {} and {}; spawn on one side only", edit.slot,
                                       writer(first_cause_of_spawn(edit.slot)), writer(cause_of(edit)))};
        }
        target_.because(cause_of(edit));
        target_.spawn();
    }

    [[nodiscard]] std::string_view first_cause_of_spawn(std::uint32_t slot) const {
        Trail life{nullptr, &now().entities(), Id{slot}};
        if (life.cell() == nullptr) life.next();
        return text_of(life.cause());
    }

    [[noreturn]] static void refuse_dead(std::uint32_t slot, const Variable& variable, std::string_view written,
                                         std::string_view destroyed) {
        throw Conflict{fmt::format("{} of entity {} was set by {}, while {} destroyed it; destroy it afterwards",
                                   variable.label(), slot, writer(written), writer(destroyed))};
    }

    void check_unwritten(const Edit& death) const {
        std::vector<const Column*> written;
        for (auto slot = first_user_slot; slot < now().columns.size(); ++slot) {
            const Column* column = now().column(slot);
            if (column != nullptr && column->cells.find(death.slot) != nullptr &&
                column->cells.link(death.slot) > records_in(base_, *column))
                written.push_back(column);
        }
        if (written.empty()) return;
        sort_by_name(written);
        refuse_dead(death.slot, *written[0]->variable, last_cause(*written[0], death.slot), cause_of(death));
    }

    void join_column(const Column& column) {
        const Variable& variable = *column.variable;
        const auto shared = records_in(base_, column);
        const auto first_side = records_in(now(), column);
        each_edit(column, [&](const Edit& edit) {
            if (!now().alive(Id{edit.slot})) {
                if (!edit.last || edit.after == nullptr) return;
                refuse_dead(edit.slot, variable, cause_of(edit), last_cause(now().entities(), edit.slot));
            }
            const Column* own = now().column(variable.slot);
            const auto link = own != nullptr ? own->cells.link(edit.slot) : 0;
            if (link <= shared || link > first_side) {
                write(variable, edit, edit.after);
            } else if (edit.last) {
                write(variable, edit, settled(*own, edit).cell());
            }
        });
    }

    void write(const Variable& variable, const Edit& edit, const void* cell) {
        if (cell == nullptr && now().cell(Id{edit.slot}, variable) == nullptr) return;
        target_.because(cause_of(edit));
        Access::write(target_, Id{edit.slot}, variable, cell);
    }

    /// What comes of a cell that both sides wrote.
    [[nodiscard]] Value settled(const Column& own, const Edit& edit) const {
        const Variable& variable = *own.variable;
        const Type& type = own.type();
        const void* a = own.cells.find(edit.slot);
        const void* b = edit.after;
        const Declaration* declared = target_.schema().find(variable);
        const auto conflict = [&](std::string_view problem) {
            return Conflict{fmt::format("{} of {} was written by both {} and {}; {}", variable.label(),
                                        subject_for(Id{edit.slot}), writer(last_cause(own, edit.slot)),
                                        writer(cause_of(edit)), problem)};
        };
        if (declared != nullptr && declared->priority) return {type, a};
        if (a == nullptr || b == nullptr) {
            if (a == b || is_fleeting(variable)) return {type, a != nullptr ? a : b};
            throw conflict("one of them erased it, which only yore::policy::priority settles");
        }
        const void* base = base_.cell(Id{edit.slot}, variable);
        if (declared != nullptr && declared->merge) {
            try {
                return declared->merge(base != nullptr ? base : declared->default_value.cell(), a, b);
            } catch (const Conflict& refusal) {
                throw conflict(refusal.what());
            }
        }
        if (type.kind == Kind::tag) return {type, a};
        if (const auto join_events = joiner_of(variable)) return join_events(base, a, b);
        throw conflict("give it a policy with Schema::merge");
    }

    void join_streams() {
        const Column* streams = fork_.column(streams_slot);
        if (streams == nullptr || streams == now().column(streams_slot)) return;
        const Column* shared = base_.column(streams_slot);
        const Cells none{streams->cells.layout()};
        Trie::differences((shared != nullptr ? shared->cells : none).pages(), streams->cells.pages(), [&](auto key) {
            for (auto slot = key * fan; slot < (key + 1) * fan; ++slot) {
                const void* cell = streams->cells.find(slot);
                if (cell == nullptr) continue;
                const auto [name, position] = read_cell<Stream>(cell);
                for (auto at = find_stream(now(), name).second[1]; at < position; ++at) Access::draw(target_, name);
            }
        });
    }

    Draft& target_;
    const State& base_;
    const State& fork_;
    Turn since_;
    FirstRecord first_record_;
};

}  // namespace

Draft Access::fork(const View& base, const Draft& later) {
    Ref<State> forked = base.shared();
    State& own = forked.own();
    const State& ahead = later.state();
    own.next_id = ahead.next_id;
    own.token = ahead.token + 1;
    if (ahead.column(streams_slot) != nullptr) {
        own.own(streams_variable());
        own.columns[streams_slot] = ahead.columns[streams_slot];
    }
    return Draft{std::move(forked)};
}

void join(Draft& target, const State& base, const State& fork, Turn since, FirstRecord first_record) {
    Join{target, base, fork, since, first_record}.run();
}

}  // namespace yore::detail

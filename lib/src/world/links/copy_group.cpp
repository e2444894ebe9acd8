// `clone`, `extract` and `adopt`, which each copy a group of entities under new ids.

#include "world/clock_variables.hpp"
#include "world/links/link_values.hpp"
#include "world/links/links.hpp"
#include "world/links/rewrite_ids.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore {
namespace detail {
namespace {

/// The entity, and then in order all that would be destroyed with it.
std::vector<Id> group_of(const View& world, Id root, std::string_view call) {
    if (root == global || !world.alive(root)) {
        throw NoSuchEntity{
            fmt::format("{}() takes a living entity, and {} is none", call, root == Id{} ? "Id{}" : subject_for(root))};
    }
    std::vector<Id> group = descendants(world, root);
    std::ranges::sort(group);
    group.insert(group.begin(), root);
    return group;
}

/// What becomes of an id that names none of the group.
enum class Outsiders : std::uint8_t { stay, go };

/// Reads all first, since the draft may be the source, and a value may fail to convert.
class GroupCopy {
public:
    /// All of `group` but its first are in order.
    GroupCopy(const State& from, std::vector<Id> group, const State& to, Outsiders outsiders)
        : group_{std::move(group)}, first_{to.next_id}, outsiders_{outsiders} {
        values_.reserve(group_.size() * 4);
        from.columns.each([&](const Column& held) {
            // An event befell the original, and not its copy.
            if (held.variable->column_key >= first_user_key && !held.variable->per_turn) read(from, held, to);
        });
    }

    Id write(Draft& draft) {
        for (std::size_t i = 0; i < group_.size(); ++i) draft.spawn();
        for (const auto& [variable, id, value] : values_) Access::write(draft, id, *variable, value.cell());
        clock_.write(draft);
        return Id{first_};
    }

private:
    struct Copied {
        const Variable* variable;
        Id id;
        Value value;
    };

    [[nodiscard]] std::optional<Id> copy_of(Id id) const {
        if (id == group_[0]) return Id{first_};
        const auto found = std::lower_bound(group_.begin() + 1, group_.end(), id);
        if (found == group_.end() || *found != id) return std::nullopt;
        return Id{first_ + static_cast<std::uint32_t>(found - group_.begin())};
    }
    [[nodiscard]] bool stays(Id outsider) const { return outsiders_ == Outsiders::stay || outsider == global; }

    void read(const State& from, const Column& held, const State& to) {
        if (outsiders_ == Outsiders::go && ClockTransfer::takes(*held.variable)) {
            for (std::uint32_t i = 0; i < group_.size(); ++i) clock_.read(from, group_[i], Id{first_ + i});
            return;
        }
        const Variable* variable = nullptr;
        bool is_link = false;
        for (std::uint32_t i = 0; i < group_.size(); ++i) {
            if (!held.has_gaps() && !held.cells.page(group_[i].number()).has(group_[i].number())) continue;
            if (variable == nullptr) {
                variable = &variable_in(to, State::usual_variable(held));
                is_link = link_for(from, *variable) != nullptr || link_for(to, *variable) != nullptr;
                if (is_link) check_can_link(*variable);
            }
            Value value{*variable->type, from.cell(group_[i], *variable)};
            if (is_link && outsiders_ == Outsiders::go)
                value =
                    without_targets(*variable->type, value.cell(), [&](Id id) { return !stays(id) && !copy_of(id); });
            value = rewrite_ids(value, [&](Id id) { return copy_of(id).value_or(stays(id) ? id : Id{}); });
            if (value) values_.push_back({variable, Id{first_ + i}, std::move(value)});
        }
    }

    std::vector<Id> group_;
    std::uint32_t first_;
    Outsiders outsiders_;
    std::vector<Copied> values_;
    ClockTransfer clock_;
};

}  // namespace
}  // namespace detail

using detail::Access;

Id Draft::clone(Id id) {
    auto group = detail::group_of(*this, id, "clone");
    return detail::GroupCopy{state(), std::move(group), state(), detail::Outsiders::stay}.write(*this);
}

World View::extract(Id id) const {
    auto group = detail::group_of(*this, id, "extract");
    World world;
    Access::own(world).seed = seed();
    Access::own(world).schema = state().schema;
    detail::GroupCopy copy{state(), std::move(group), Access::state(world), detail::Outsiders::go};
    Access::transact(world, 0, [&](Draft& draft) {
        draft.because("extract");
        copy.write(draft);
    });
    return world;
}

Id Draft::adopt(const View& other) {
    const Schema& theirs = other.schema();
    if (!theirs.game().empty() && theirs.game() == schema().game() && theirs.version() != schema().version()) {
        throw SchemaViolation{
            fmt::format("adopt() was given a world of {} at schema version {}, and this one is at {}; load it with "
                        "this world's schema, which migrates it",
                        quote(theirs.game()), theirs.version(), schema().version())};
    }
    if (other.size() == 0) return {};
    return detail::GroupCopy{Access::state(other), other.ids(), state(), detail::Outsiders::go}.write(*this);
}

}  // namespace yore

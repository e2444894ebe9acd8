#pragma once

// What the rest of the library asks of links. Each call costs nothing in a world that has none.

#include "world/access.hpp"
#include "world/links/link_values.hpp"

#include <optional>
#include <span>

namespace yore::detail {

[[nodiscard]] inline std::span<const Link> links_in(const State& state) {
    return state.schema ? std::span<const Link>{state.schema->links()} : std::span<const Link>{};
}

/// Null if the variable is no link.
[[nodiscard]] const Link* link_for(const Schema& schema, const Variable& variable);
[[nodiscard]] inline const Link* link_for(const State& state, const Variable& variable) {
    return state.schema ? link_for(*state.schema, variable) : nullptr;
}

/// The link's column in whichever type the world holds it, or null.
[[nodiscard]] inline const Column* column_of(const State& state, const Link& link) {
    const Column* column = state.columns.find(link.variable->column_key);
    if (column != nullptr && column->variable != link.variable) check_can_link(*column->variable);
    return column;
}

/// Whether each index shows the present, and none is open.
[[nodiscard]] bool links_are_closed(const State& state);
/// Makes it so, for a state whose last cause has ended.
void close_links(State& state);
/// Before the columns are rewound to that turn.
void rewind_links(State& state, Turn turn) noexcept;

/// A view's link indexes, showing its present. They are good until its next write is followed.
class CurrentLinks {
public:
    explicit CurrentLinks(const View& world);

    [[nodiscard]] std::span<const Link> links() const { return links_; }
    /// For one of `links()`.
    [[nodiscard]] const LinkIndex& index(const Link& link) const {
        return indexes_->each[static_cast<std::size_t>(&link - links_.data())];
    }
    /// These do what those of an index do, for each link that cascades.
    [[nodiscard]] std::size_t count_cascading(Id target) const;
    void cascading_holders(Id target, std::vector<Id>& found) const;

private:
    std::span<const Link> links_;
    const LinkIndexes* indexes_;
    Ref<LinkIndexes> made_;  ///< For a world that lacks them.
};

/// Throws `Pruned` if some entity's value is no longer known.
void check_whole(const State& state, const Column* column);

/// Takes out of the holder's value the targets that `goes` picks.
void erase_targets(Draft& draft, const Link& link, Id holder, Callback<bool(Id)> goes);
/// Destroys the entity if it is alive, and does what each link to it says.
void destroy_with_links(Draft& draft, Id id);

/// After forks were joined: does the same for the links that one made to what another destroyed, from `began` on.
void settle_links(Draft& draft, Moment began);
/// Whether a fork's value differs from `base` only by targets that have died there, so that the other's may stand.
[[nodiscard]] bool only_lost_targets(const State& fork, const Variable& variable, const void* base, const void* cell);

}  // namespace yore::detail

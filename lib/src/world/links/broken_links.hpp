#pragma once

// Finding links to nobody, and cycles of cascading links.

#include "storage/entity_map.hpp"
#include "world/links/links.hpp"

#include <boost/container/small_vector.hpp>

namespace yore::detail {

/// Where a world's links may have broken, if they were whole before.
struct LinkSuspects {
    boost::container::small_vector<std::pair<const Link*, Id>, 16> holders;
    boost::container::small_vector<Id, 16> targets;
};

/// Every holder. O(links in the world).
[[nodiscard]] LinkSuspects all_link_holders(const State& state);
/// Those between the present and an earlier turn, whichever of the two is checked. O(changes since).
[[nodiscard]] LinkSuspects link_changes_after(const State& state, Turn since);

/// Reports a message for each link to nobody, and for the first cycle.
void find_broken_links(const View& world, const LinkSuspects& suspects, Callback<void(const std::string&)> report);

/// Throws `SchemaViolation` if the changes after that turn have broken a link.
void enforce_links(const Draft& draft, Turn since);

/// One of the cascading links by which `holder` names `target`. There must be one.
[[nodiscard]] const Link& cascading_link(const State& state, Id holder, Id target);

/// Looks for a cycle of cascading links through each of several entities. Each search runs up from the entity and
/// down from it by turns, and stops at what an earlier one has cleared, so it costs the lesser of the two ways.
class CycleSearch {
public:
    CycleSearch(const State& state, const CurrentLinks& current) : state_{state}, current_{current} {}

    /// Entities of which each links to the next and the last to the first. Empty if `id` is on no cycle.
    [[nodiscard]] std::vector<Id> from(Id id);

private:
    enum class Way : std::uint8_t { up, down };
    enum class Outcome : std::uint8_t { cleared, cycle, out_of_steps };
    struct Entered {
        Id id;
        std::size_t waiting_before;
    };

    [[nodiscard]] std::size_t count_neighbours(Id id, Way way) const;
    void add_neighbours(Id id, Way way);
    Outcome search(Id start, Way way, std::size_t steps);

    const State& state_;
    const CurrentLinks& current_;
    /// For each entity, that it is on no cycle, or the number of the last search that had it on its path.
    std::optional<EntityMap> marks_;
    std::uint32_t searches_ = 0;
    std::vector<Id> waiting_;
    std::vector<Entered> path_;
};

}  // namespace yore::detail

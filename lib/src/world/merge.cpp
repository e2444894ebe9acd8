#include "world/join.hpp"
#include "world/links/links.hpp"

#include <yore/world/diff.hpp>
#include <yore/world/merge.hpp>

#include <fmt/format.h>

namespace yore {
namespace {

using detail::Access;

void check_forked(const World& base, const World& fork, std::string_view which) {
    const auto refuse = [&] {
        return Error{
            fmt::format("merge() joins two forks of its base, but the {} did not come from that world at turn {}",
                        which, base.turn())};
    };
    if (fork.turn() < base.turn() || fork.seed() != base.seed()) throw refuse();
    const World origin = fork.as_of(base.turn());
    if (Access::state(origin).next_id != Access::state(base).next_id || !diff(base, origin).empty()) throw refuse();
}

}  // namespace

World merge(const World& base, const World& a, const World& b) {
    check_forked(base, a, "first");
    check_forked(base, b, "second");
    const Turn since = base.turn();
    World merged = base;
    Access::transact(merged, std::max(a.turn(), b.turn()) - since, [&](Draft& next) {
        const detail::Moment joining = Access::begin_moment(next);
        const World start = Access::snapshot(next);
        for (const World* fork : {&a, &b})
            detail::join(next, joining, Access::state(start), Access::state(*fork),
                         detail::Moment::start_of(since + 1));
        detail::settle_links(next, joining);
    });
    // The forks' turns have become one, so a barrier among them falls at its end.
    const auto barrier = std::max({Access::state(base).barrier, Access::state(a).barrier, Access::state(b).barrier});
    Access::own(merged).barrier = barrier > since ? merged.turn() : barrier;
    return merged;
}

}  // namespace yore

#include "plugin.hpp"

namespace {

// In another order than the host's.
const yore::Var<Handle> handle{"handle"};
const yore::Var<Stats> stats{"stats"};
const yore::Var<int> health{"health"};

}  // namespace

void bless(yore::Draft& next, yore::Id id) {
    next.update(id, health, [](int& value) { ++value; });
    next.update(id, stats, [](Stats& value) { ++value.might; });
    next.update(id, handle, [](Handle& value) { ++value.number; });
}

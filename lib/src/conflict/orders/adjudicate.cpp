#include "conflict/orders/adjudicator.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

namespace yore::detail {

UntypedResults adjudicate(UntypedOrders& orders, std::size_t count, std::size_t guesses) {
    constexpr std::size_t most = 200'000'000;
    if (count > most) throw Error{fmt::format("{} orders are past the limit of {}", count, most)};
    if (guesses == 0)
        throw Error{"adjudicate needs at least one guess, to stand in for a result that is not yet known"};
    return Adjudicator{orders, static_cast<OrderIndex>(count), static_cast<ResultIndex>(guesses)}.results();
}

void refuse_order(const std::string& name, const char* complaint) {
    throw Error{fmt::format("order {} {}", name, complaint)};
}

}  // namespace yore::detail

#include <yore/conflict/orders.hpp>

#include <algorithm>
#include <map>
#include <string>

int main() {
    const std::multimap<std::string, std::string> countered_by{
        {"fireball", "dispel"}, {"dispel", "ward"}, {"hex", "jinx"}, {"jinx", "hex"}};
    const auto takes_effect = [&](const std::string& spell, yore::Ask<std::string>& works) {
        const auto [first, last] = countered_by.equal_range(spell);
        return std::none_of(first, last, [&](const auto& entry) { return works(entry.second); });
    };
    const auto all_fizzle = [](yore::OrderCycle<std::string>& cycle) {
        for (const std::string& spell : cycle.orders()) cycle.settle(spell, false);
    };
    const auto results =
        yore::adjudicate<std::string>({"fireball", "dispel", "ward", "hex", "jinx"}, takes_effect, all_fizzle);

    const bool as_told =
        results["fireball"] && !results["dispel"] && results["ward"] && !results["hex"] && !results["jinx"];
    const bool explained =
        results.rests_on("fireball") == std::vector<std::string>{"dispel"} && results.basis("hex") == yore::Basis::rule;
    return as_told && explained ? 0 : 1;
}

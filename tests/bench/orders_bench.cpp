#include "compare.hpp"

#include <yore/conflict/orders.hpp>
#include <yore/types/detail/mix.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace {

/// Battles of ten orders. In nine of ten, an order succeeds unless one of up to two later orders does. The tenth is a
/// ring of moves, which turns.
struct Battles {
    explicit Battles(int count) : orders(count), waits_for(count) {
        std::iota(orders.begin(), orders.end(), 0);
        for (const int order : orders) {
            const int place = order % 10;
            for (int n = 0; n < 2; ++n) {
                const int other = place + 1 + static_cast<int>(yore::detail::splitmix(n, order) % 4);
                waits_for[order][n] = other < 10 ? order - place + other : -1;
            }
            if (in_ring(order)) waits_for[order] = {order - place + ((place + 1) % 10), -1};
        }
    }

    static bool in_ring(int order) { return order % 100 < 10; }

    template <class Ask>
    bool decide(int order, Ask& ask) const {
        if (in_ring(order)) return ask(waits_for[order][0]);
        return std::ranges::none_of(waits_for[order], [&](int other) { return other >= 0 && ask(other); });
    }

    std::vector<int> orders;
    std::vector<std::array<int, 2>> waits_for;
};

/// The usual adjudicator. It recurses, keeps no reasons, and is right only where no two cycles touch, as here.
class GuessAndCheck {
public:
    explicit GuessAndCheck(const Battles& battles) : battles_{battles}, entries_(battles.orders.size()) {}

    bool operator()(int order) {
        auto& entry = entries_[order];
        if (entry.state == State::guessing) cycle_.push_back(order);
        if (entry.state != State::unknown) return entry.result;
        const auto before = cycle_.size();
        entry = {State::guessing, false};
        const bool first = battles_.decide(order, *this);
        if (cycle_.size() == before) return (entry = {State::known, first}).result;
        if (cycle_[before] != order) {
            cycle_.push_back(order);
            return entry.result = first;
        }
        end_cycle(before, {});
        entry = {State::guessing, true};
        const bool one_answer = first == battles_.decide(order, *this);
        end_cycle(before, one_answer ? Entry{} : Entry{State::known, true});
        return (entry = {State::known, !one_answer || first}).result;
    }

private:
    enum class State : std::uint8_t { unknown, guessing, known };
    struct Entry {
        State state = State::unknown;
        bool result = false;
    };

    void end_cycle(std::size_t before, Entry entry) {
        for (; cycle_.size() > before; cycle_.pop_back()) entries_[cycle_.back()] = entry;
    }

    const Battles& battles_;
    std::vector<Entry> entries_;
    std::vector<int> cycle_;
};

template <class Succeeds>
std::uint64_t digest_of(const Battles& battles, Succeeds&& succeeds) {
    std::uint64_t digest = 0;
    for (const int order : battles.orders) digest = (digest * 31) + (succeeds(order) ? 1 : 0);
    return digest;
}

void all_succeed(yore::OrderCycle<int>& cycle) {
    for (const int order : cycle.orders()) cycle.settle(order, true);
}

void add_battles(int count) {
    const auto ours = [count]() -> bench::Work {
        return [battles = Battles{count}] {
            const auto results = yore::adjudicate(
                battles.orders, [&](int order, auto& ask) { return battles.decide(order, ask); }, all_succeed);
            return digest_of(battles, [&](int order) { return results[order]; });
        };
    };
    const auto theirs = [count]() -> bench::Work {
        return [battles = Battles{count}] { return digest_of(battles, GuessAndCheck{battles}); };
    };
    bench::add(
        bench::Row{fmt::format("adjudicate orders, {}", count), "guess and check", 2, 1.0 * count, ours, theirs});
}

/// The least processor time per order, for one chain or one ring.
double time_in_chain(int count, bool ring) {
    std::vector<int> orders(count);
    std::iota(orders.begin(), orders.end(), 0);
    const auto decide = [&](int order, auto& ask) { return order + 1 < count ? ask(order + 1) : !ring || ask(0); };
    std::array<double, 5> seconds{};
    for (double& spent : seconds)
        spent = bench::seconds_for([&] { static_cast<void>(yore::adjudicate(orders, decide, all_succeed)); });
    return std::ranges::min(seconds) / count;
}

const bench::Rows order_rows{[] {
    for (const int count : {100, 100'000}) add_battles(count);
    // Linear time gives 1, but for the caches, and quadratic time gives 10.
    for (const bool ring : {false, true}) {
        bench::add(bench::Figure{
            fmt::format("adjudicate one {}: time per order at 1,000,000 over that at 100,000", ring ? "ring" : "chain"),
            "times", 3, [ring] { return time_in_chain(1'000'000, ring) / time_in_chain(100'000, ring); }});
    }
}};

}  // namespace

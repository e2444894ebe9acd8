#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <charconv>
#include <climits>

namespace yore {

std::pair<std::uint32_t, detail::Stream> detail::find_stream(const State& state, std::uint64_t name_hash) {
    // The streams are one column, used as a hash table, so they have a history like any variable.
    const auto& variable = streams_variable();
    auto slot = static_cast<std::uint32_t>(name_hash >> 46U);
    for (; const void* cell = state.cell(Id{slot}, variable); ++slot) {
        if (const auto found = read_cell<Stream>(cell); found[0] == name_hash) return {slot, found};
    }
    return {slot, {name_hash, 0}};
}

std::uint64_t Draft::draw(std::uint64_t name_hash) {
    const auto& variable = detail::streams_variable();
    auto [slot, stream] = detail::find_stream(state(), name_hash);
    const auto position = stream[1]++;
    detail::Column* const stamped = ready(variable.slot);
    detail::Column& column = stamped != nullptr ? *stamped : open(variable);
    // One record a turn is enough to undo any number of draws.
    if (column.cells.link(slot) > column.log.records_through(state_->turn - 1)) {
        column.hashed.forget_after(column.cells.link(slot) - 1);
        column.cells.assign(slot, &stream);
    } else {
        column.write(slot, &stream);
    }
    return detail::splitmix(detail::mix(state_->seed) ^ name_hash, position);
}

std::uint64_t Rng::bits() { return draft_->draw(name_hash_); }

std::uint64_t Rng::up_to(std::uint64_t most) {
    if (most == UINT64_MAX) return bits();
    const auto count = most + 1;
    while (true) {
        // A draw from the last, incomplete run of `count` numbers would favour the low ones.
        const auto drawn = bits();
        if (drawn - (drawn % count) <= UINT64_MAX - most) return drawn % count;
    }
}

std::size_t Rng::index_by(const std::vector<std::int64_t>& weights) {
    std::int64_t total = 0;
    for (const auto weight : weights) {
        if (weight < 0 || weight > INT64_MAX - total)
            throw Error{"weighted(weights) needs weights that are not negative, with a sum below 2^63"};
        total += weight;
    }
    if (total == 0) throw Error{"weighted(weights) needs a weight above 0"};
    std::size_t index = 0;
    for (auto left = below(total); left >= weights[index]; ++index) left -= weights[index];
    return index;
}

int Rng::dice(std::string_view formula) {
    constexpr int most_dice = 10'000;
    struct Term {
        int sign, count, sides;
    };
    const auto refuse = [&](std::string_view why) {
        throw Error{fmt::format("{} is no roll of dice like \"2d6+1\": {}", quote(formula), why)};
    };
    auto rest = formula;
    const auto take = [&](std::string_view marks) {
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t")));
        const bool found = rest.find_first_of(marks) == 0;
        if (found) rest.remove_prefix(1);
        return found;
    };
    const auto number = [&] {
        int value = 0;
        const bool negative = take("-");
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
        if (negative || error != std::errc{}) refuse("a number is missing or too large");
        rest.remove_prefix(end - rest.data());
        return value;
    };
    // All of it is read before any die is thrown, so a refusal leaves the stream where it was.
    std::vector<Term> terms;
    std::int64_t thrown = 0;
    std::int64_t reach = 0;
    do {
        Term term{take("-") ? -1 : 1, 1, 0};
        if (term.sign > 0 && !take("+") && !terms.empty()) refuse("a + or - is missing");
        const bool bare = take("dD");
        if (!bare) term.count = number();
        if (bare || take("dD")) {
            term.sides = number();
            if (term.sides == 0) refuse("a die needs at least one side");
            thrown += term.count;
        }
        reach += std::int64_t{term.count} * std::max(term.sides, 1);
        if (thrown > most_dice || reach > INT_MAX) refuse("it has too many dice, or too large a sum");
        terms.push_back(term);
        take("");
    } while (!rest.empty());
    int sum = 0;
    for (const auto [sign, count, sides] : terms) {
        if (sides == 0) sum += sign * count;
        for (int die = 0; sides != 0 && die < count; ++die) sum += sign * range(1, sides);
    }
    return sum;
}

}  // namespace yore

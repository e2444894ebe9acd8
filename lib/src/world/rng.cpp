#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <charconv>
#include <climits>

namespace yore {

namespace {

using detail::Column;
using detail::read_cell;
using detail::Stream;

/// The streams are one column, so they have a history like any variable. Up to this many, it is a hash table.
/// Beyond that they lie side by side, and an index finds them.
constexpr std::uint32_t few_streams = 1024;
constexpr unsigned stream_key_bits = 18;

std::size_t hash_of_stream(const void* cell) { return static_cast<std::size_t>(read_cell<Stream>(cell)[0]); }

bool has_many(const Column& streams) { return streams.cells.count() >= few_streams && !streams.has_gaps(); }

/// Where a stream lies or would lie. If there are many, they must have their index.
std::uint32_t key_of_stream(const detail::State& state, const Column& streams, std::uint64_t name_hash) {
    const auto is_wanted = [&](const void* cell) { return read_cell<Stream>(cell)[0] == name_hash; };
    auto key = static_cast<std::uint32_t>(name_hash >> (64 - stream_key_bits));
    if (has_many(streams)) {
        key = (2U << stream_key_bits) + streams.cells.count();
        const Stream wanted{name_hash, 0};
        streams.index->candidates(&wanted, [&](std::uint32_t candidate) {
            if (is_wanted(streams.cells.find(candidate))) key = candidate;
        });
    }
    for (const void* cell = nullptr;
         (cell = state.cell(Id{key}, *streams.variable, detail::streams_key, sizeof(Stream))) != nullptr &&
         !is_wanted(cell);)
        ++key;
    return key;
}

}  // namespace

std::uint64_t& Draft::open_stream(std::uint64_t name_hash) {
    const auto& variable = detail::streams_variable();
    Column* column = own_state().columns.exclusive(variable);
    if (column == nullptr) column = &own_column(variable);
    if (has_many(*column) && !column->index)
        column->index = std::make_unique<detail::ValueIndex>(detail::Indexing{hash_of_stream}, column->cells);
    const auto key = key_of_stream(*state_, *column, name_hash);
    // One record a turn is enough to undo any number of draws. Where it is not among the last few, another does no
    // harm.
    const auto end = column->log.records.end();
    std::uint32_t link = 0;
    if (column->changed_after(state_->turn - 1)) {
        const auto first = std::max(column->log.records_through(state_->turn - 1), end - std::min(end, 16U));
        link = column->newest_record(key, first);
    }
    if (link == 0) {
        const void* cell = column->cells.find(key, sizeof(Stream));
        const Stream stream = cell != nullptr ? read_cell<Stream>(cell) : Stream{name_hash, 0};
        ++step_->stream_epoch;
        write_to(open(variable), key, &stream);
        link = end + 1;
    }
    column->hashed.forget_after(link - 1);
    return (*reinterpret_cast<Stream*>(column->cells.own_page(key).at(key, sizeof(Stream))))[1];
}

void Rng::open() {
    const std::uint64_t seed = step_->current().seed;
    detail::StepLink& step = *step_->draft->step_;
    if (step.last_stream.epoch != step.stream_epoch || step.last_stream.name_hash != name_hash_) {
        std::uint64_t& draws = step.draft->open_stream(name_hash_);
        step.last_stream = {step.stream_epoch, name_hash_, &draws};
    }
    draws_ = step.last_stream.draws;
    key_ = detail::mix(seed) ^ name_hash_;
    epoch_ = step_->stream_epoch;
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

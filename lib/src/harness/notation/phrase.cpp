#include "harness/notation/phrase.hpp"

#include "conflict/steps/path.hpp"
#include "types/text/choice.hpp"
#include "types/text/number.hpp"

#include <fmt/format.h>

#include <array>

namespace yore::detail {

std::string_view Phrase::word(std::string_view after) {
    if (done()) throw Error{fmt::format("\"{}\" needs a value after it", after)};
    return words_[next_++];
}

int Phrase::number(std::string_view after) { return parse_number(after, word(after), -farthest, farthest); }

void read_orders(Unit<Int2, std::string>& unit, Phrase& orders, Teams& teams) {
    static const std::array<std::string, 24> words{
        "left", "right", "up",       "down", "west", "east", "north", "south", "<",    ">",    "^",   "v",
        "to",   "back",  "strength", "hold", "rank", "team", "prone", "ghost", "stay", "body", "gap", "knockback"};
    static constexpr std::array<Int2, 4> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    while (!orders.done()) {
        const auto index = choose("order", orders.word(""), words);
        const auto& word = words.at(index);
        if (index < 3 * steps.size()) unit.to = unit.to.value_or(unit.at) + steps.at(index % steps.size());
        if (word == "to") unit.to = orders.cell(word);
        if (word == "back") unit.back = orders.cell(word);
        if (word == "strength") unit.strength = orders.number(word);
        // A bare "hold" is how people say "stay".
        if (word == "hold" && !orders.done() && !find_choice(orders.peek(), words)) unit.hold = orders.number(word);
        if (word == "rank") unit.rank = orders.number(word);
        if (word == "team") unit.team = teams.number(orders.word(word));
        if (word == "prone") unit.prone = true;
        if (word == "ghost") unit.solid = false;
        if (word == "body") {
            if (unit.body != Body{}) throw Error{"this unit has a body already"};
            const auto size = orders.cell(word);
            unit.body = {size.x, size.y};
        }
        if (word == "gap") unit.body = unit.body.without(lifted(orders.cell(word)));
        if (word == "knockback") unit.knockback = parse_number(word, orders.word(word), 1, longest_path);
    }
}

Expectation<Int2> read_outcome(std::string id, Phrase phrase) {
    auto words = std::vector<std::string>{"at", "by"};
    words.insert(words.end(), result_names().begin(), result_names().end());
    words.insert(words.end(), reason_names().begin(), reason_names().end());
    Expectation<Int2> wish{std::move(id)};
    do {
        const auto& word = words[choose("outcome", phrase.word("=>"), words)];
        if (word == "at") wish.at = phrase.cell(word);
        if (word == "by") wish.by = phrase.word(word);
        if (const auto result = find_choice(word, result_names())) wish.result = static_cast<Result>(*result);
        if (const auto reason = find_choice(word, reason_names())) wish.reason = static_cast<Reason>(*reason);
    } while (!phrase.done());
    return wish;
}

}  // namespace yore::detail

#include "harness/words.hpp"

#include "types/choice.hpp"
#include "types/input.hpp"

#include <yore/harness/notation.hpp>
#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace yore::detail {
namespace {

std::string_view without_blanks(std::string_view text) {
    const auto start = text.find_first_not_of(" \t\r");
    return start == std::string_view::npos ? "" : text.substr(start, text.find_last_not_of(" \t\r") + 1 - start);
}

/// A board copied from a web page has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break = "\xc2\xa0";
    std::string plain;
    for (auto found = text.find(no_break); found != std::string_view::npos; found = text.find(no_break)) {
        plain.append(text.substr(0, found)).push_back(' ');
        text.remove_prefix(found + no_break.size());
    }
    return plain.append(text);
}

/// The words after a colon, taken one at a time.
class Phrase {
public:
    explicit Phrase(std::string_view text) : words_{split_words(text)} {}

    [[nodiscard]] bool done() const { return next_ == words_.size(); }
    [[nodiscard]] std::string_view peek() const { return done() ? "" : words_[next_]; }
    std::string_view word(std::string_view after) {
        if (done()) throw Error{fmt::format("\"{}\" needs a value after it", after)};
        return words_[next_++];
    }
    int number(std::string_view what) { return parse_number(what, word(what), -farthest, farthest); }
    Int2 cell(std::string_view what) { return {number(what), number(what)}; }

private:
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
};

/// Builds one scenario from its lines. It throws causes, and the caller says where.
class AsciiReader {
public:
    [[nodiscard]] bool has_board() const { return scenario_.size.has_value(); }
    [[nodiscard]] Scenario take() { return std::move(scenario_); }

    void read_row(std::string_view row) {
        Int2 cell{0, has_board() ? scenario_.size->y : 0};
        for (const char sign : row) {
            if (sign == ' ' || sign == '\t') continue;
            if (sign == '#') {
                scenario_.walls.insert(cell);
            } else if (sign == '+') {
                scenario_.stackable.insert(cell);
            } else if (sign == '@' || (sign >= 'a' && sign <= 'z') || (sign >= 'A' && sign <= 'Z') ||
                       (sign >= '0' && sign <= '9')) {
                if (!numbers_.try_emplace({sign}, scenario_.units.size()).second) {
                    throw Error{
                        fmt::format("duplicate id \"{}\" in the row \"{}\"; a line that is no row of the board needs a "
                                    "colon, as in \"a: right\"",
                                    sign, excerpt(row))};
                }
                scenario_.units.push_back({{sign}, cell});
            } else if (sign != '.') {
                throw Error{
                    fmt::format("the row \"{}\" may hold only . # + and units' letters; other lines need a colon, as "
                                "in \"a: right\"",
                                excerpt(row))};
            }
            ++cell.x;
        }
        if (has_board() && cell.x != scenario_.size->x) {
            throw Error{
                fmt::format("the row \"{}\" has {} cells, and those above have {}; a line that is no row of the board "
                            "needs a colon, as in \"a: right\"",
                            excerpt(row), cell.x, scenario_.size->x)};
        }
        scenario_.size = cell + Int2{0, 1};
    }

    void read_statement(std::string_view subject, std::string_view rest) {
        static const std::array<std::string, 7> keys{"name", "source", "note", "rules", "seed", "turn", "stackable"};
        const auto found = find_choice(subject, keys);
        const auto key = found ? keys.at(*found) : std::string{subject};
        if (key != "note" && !subjects_.insert(key).second)
            throw Error{fmt::format("duplicate line for {}; join the two", quote(key))};
        if (key == "name") scenario_.name = rest;
        if (key == "rules") scenario_.rules = parse_rules(rest);
        if (key == "seed") scenario_.luck.seed = parse_number<std::uint64_t>(key, rest, 0, UINT64_MAX);
        if (key == "turn") scenario_.luck.turn = parse_number<Turn>(key, rest, INT64_MIN, INT64_MAX);
        if (key == "stackable") {
            for (Phrase cells{rest}; !cells.done();) scenario_.stackable.insert(cells.cell(key));
        }
        if (found) return;
        Phrase orders{rest.substr(0, rest.find("=>"))};
        if (find_choice(orders.peek(), std::array<std::string, 1>{"at"})) {
            place_unit(key, orders.cell(orders.word("")));
        } else if (!numbers_.contains(key)) {
            auto names = unit_names();
            names.insert(names.end(), keys.begin(), keys.end());
            throw Error{subject.size() > 1
                            ? unknown_choice("unit or field", subject, names)
                            : fmt::format("{} is not on the board; draw it, or start with \"at X Y\"", quote(key))};
        }
        read_orders(scenario_.units[numbers_[key]], orders);
    }

    /// After all statements, since `by` may name a unit that a later line places.
    void read_expectation(std::string_view subject, std::string_view rest) {
        const auto arrow = rest.find("=>");
        if (arrow == std::string_view::npos || !numbers_.contains(std::string{subject})) return;
        auto words = std::vector<std::string>{"at", "by"};
        words.insert(words.end(), result_names().begin(), result_names().end());
        words.insert(words.end(), reason_names().begin(), reason_names().end());
        Expectation<Int2> wish{std::string{subject}};
        Phrase phrase{rest.substr(arrow + 2)};
        do {
            const auto& word = words[choose("outcome", phrase.word("=>"), words)];
            if (word == "at") wish.at = phrase.cell(word);
            if (word == "by") wish.by = phrase.word(word);
            if (const auto result = find_choice(word, result_names())) wish.result = static_cast<Result>(*result);
            if (const auto reason = find_choice(word, reason_names())) wish.reason = static_cast<Reason>(*reason);
        } while (!phrase.done());
        if (wish.by && !numbers_.contains(*wish.by)) throw Error{unknown_choice("unit", *wish.by, unit_names())};
        scenario_.expect.push_back(std::move(wish));
    }

private:
    [[nodiscard]] std::vector<std::string> unit_names() const {
        std::vector<std::string> names;
        names.reserve(scenario_.units.size());
        for (const auto& unit : scenario_.units) names.push_back(unit.id);
        return names;
    }

    void place_unit(const std::string& id, Int2 at) {
        if (id.empty()) throw Error{"a unit's id must stand before the colon"};
        if (!numbers_.try_emplace(id, scenario_.units.size()).second) {
            throw Error{fmt::format("duplicate id {}: it is drawn on the board, and placed with \"at\"", quote(id))};
        }
        if (const auto board = scenario_.board(); !board.open(at)) {
            throw Error{fmt::format("unit {} starts {}, at {}", quote(id),
                                    board.contains(at) ? "in a wall" : "off the board", place_text(scenario_, at))};
        }
        scenario_.units.push_back({id, at});
    }

    void read_orders(Unit<Int2, std::string>& unit, Phrase& orders) {
        static const std::array<std::string, 21> words{"left",     "right", "up",   "down", "west",  "east",  "north",
                                                       "south",    "<",     ">",    "^",    "v",     "to",    "back",
                                                       "strength", "hold",  "rank", "team", "prone", "ghost", "stay"};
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
            if (word == "team") unit.team = teams_.number(orders.word(word));
            if (word == "prone") unit.prone = true;
            if (word == "ghost") unit.solid = false;
        }
    }

    Scenario scenario_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::set<std::string> subjects_;
    Teams teams_;
};

struct TypedLine {
    std::size_t number = 0;
    std::string_view text;
};

Scenario read_block(const std::vector<TypedLine>& lines, std::string_view file) {
    AsciiReader reader;
    for (const int pass : {0, 1, 2}) {
        for (const auto& [number, text] : lines) {
            const auto colon = text.find(':');
            if ((colon == std::string_view::npos) != (pass == 0)) continue;
            const auto subject = without_blanks(text.substr(0, colon));
            try {
                if (pass == 0) reader.read_row(text);
                if (pass == 1) reader.read_statement(subject, without_blanks(text.substr(colon + 1)));
                if (pass == 2) reader.read_expectation(subject, text.substr(colon + 1));
            } catch (const Error& error) {
                fail_at(file, number, error.what());
            }
        }
        if (!reader.has_board())
            fail_at(file, lines.front().number, "this scenario has no board; draw one, such as \"a.b\"");
    }
    return reader.take();
}

}  // namespace

std::vector<AnyScenario> read_ascii_scenarios(std::string_view text, std::string_view file) {
    const auto spaced = with_plain_spaces(text);
    text = spaced;
    std::vector<std::vector<TypedLine>> blocks(1);
    for (std::size_t number = 1; !text.empty(); ++number) {
        const auto end = std::min(text.find_first_of("\r\n"), text.size());
        auto line = text.substr(0, end);
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        line = without_blanks(line.substr(0, line.find("//")));
        if (line.starts_with("---") && line.find_first_not_of('-') == std::string_view::npos) {
            blocks.emplace_back();
        } else if (!line.empty()) {
            blocks.back().push_back({number, line});
        }
    }
    std::vector<AnyScenario> scenarios;
    for (const auto& block : blocks) {
        if (!block.empty()) scenarios.emplace_back(read_block(block, file));
    }
    if (scenarios.empty()) fail_at(file, 0, "it is empty");
    return scenarios;
}

}  // namespace yore::detail

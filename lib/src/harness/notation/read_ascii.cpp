#include "harness/notation/phrase.hpp"

#include "types/text/choice.hpp"
#include "types/text/input.hpp"
#include "types/text/lines.hpp"
#include "types/text/number.hpp"

#include <yore/harness/notation.hpp>
#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace yore::detail {
namespace {

/// Takes `first` out of `cells`, with all that are joined to it side by side.
BodyCells take_joined(std::set<Int2>& cells, Int2 first) {
    BodyCells joined{lifted(first)};
    cells.erase(first);
    for (std::size_t i = 0; i < joined.size(); ++i) {
        for (const auto step : {Int2{-1, 0}, Int2{1, 0}, Int2{0, -1}, Int2{0, 1}}) {
            if (const auto next = lowered<Int2>(joined[i]) + step; cells.erase(next) != 0)
                joined.push_back(lifted(next));
        }
    }
    return joined;
}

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
                if (numbers_.try_emplace({sign}, scenario_.units.size()).second)
                    scenario_.units.push_back({{sign}, cell});
                drawn_[sign].insert(cell);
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

    /// After all rows, with each again: a letter on cells that share sides is one body.
    void join_bodies(std::string_view row) {
        for (auto& [sign, cells] : drawn_) {
            const auto in_row = [&](Int2 cell) { return cell.y == rows_joined_; };
            if (std::none_of(cells.begin(), cells.end(), in_row)) continue;
            auto& unit = scenario_.units[numbers_[{sign}]];
            if (unit.at.y == rows_joined_) {
                const auto [body, corner] = body_over(take_joined(cells, unit.at));
                unit.body = body;
                unit.at = lowered<Int2>(corner);
            }
            if (std::any_of(cells.begin(), cells.end(), in_row)) {
                throw Error{
                    fmt::format("duplicate id \"{}\" in the row \"{}\"; the cells of a body must share sides, "
                                "and a line that is no row of the board needs a colon, as in \"a: right\"",
                                sign, excerpt(row))};
            }
        }
        ++rows_joined_;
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
            auto names = ids_in(scenario_);
            names.insert(names.end(), keys.begin(), keys.end());
            throw Error{subject.size() > 1
                            ? unknown_choice("unit or field", subject, names)
                            : fmt::format("{} is not on the board; draw it, or start with \"at X Y\"", quote(key))};
        }
        auto& unit = scenario_.units[numbers_[key]];
        read_orders(unit, orders, teams_);
        check_start(scenario_, scenario_.board(), unit);
    }

    /// After all statements, since `by` may name a unit that a later line places.
    void read_expectation(std::string_view subject, std::string_view rest) {
        const auto arrow = rest.find("=>");
        if (arrow == std::string_view::npos || !numbers_.contains(std::string{subject})) return;
        auto wish = read_outcome(std::string{subject}, Phrase{rest.substr(arrow + 2)});
        if (wish.by && !numbers_.contains(*wish.by)) throw Error{unknown_choice("unit", *wish.by, ids_in(scenario_))};
        scenario_.expect.push_back(std::move(wish));
    }

private:
    void place_unit(const std::string& id, Int2 at) {
        if (id.empty()) throw Error{"a unit's id must stand before the colon"};
        if (!numbers_.try_emplace(id, scenario_.units.size()).second) {
            throw Error{fmt::format("duplicate id {}: it is drawn on the board, and placed with \"at\"", quote(id))};
        }
        scenario_.units.push_back({id, at});
    }

    Scenario scenario_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::map<char, std::set<Int2>> drawn_;  ///< The cells of each letter that are in no body yet.
    int rows_joined_ = 0;
    std::set<std::string> subjects_;
    Teams teams_;
};

/// The board comes first, wherever it is drawn, and the expectations last.
Scenario read_block(const std::vector<TypedLine>& lines, std::string_view file) {
    const auto each_line = [&](const auto& read) {
        for (const auto& [number, text] : lines) {
            try {
                read(text, text.find(':'));
            } catch (const Error& error) {
                fail_at(file, number, error.what());
            }
        }
    };
    AsciiReader reader;
    for (const auto read : {&AsciiReader::read_row, &AsciiReader::join_bodies}) {
        each_line([&](std::string_view text, std::size_t colon) {
            if (colon == std::string_view::npos) (reader.*read)(text);
        });
    }
    if (!reader.has_board())
        fail_at(file, lines.front().number, "this scenario has no board; draw one, such as \"a.b\"");
    for (const auto read : {&AsciiReader::read_statement, &AsciiReader::read_expectation}) {
        each_line([&](std::string_view text, std::size_t colon) {
            if (colon != std::string_view::npos)
                (reader.*read)(trimmed(text.substr(0, colon)), trimmed(text.substr(colon + 1)));
        });
    }
    return reader.take();
}

}  // namespace

std::vector<AnyScenario> read_ascii_scenarios(std::string_view text, std::string_view file) {
    const auto plain = plain_text(text);
    std::vector<std::vector<TypedLine>> blocks(1);
    for (const auto [number, whole] : typed_lines(plain)) {
        const auto line = trimmed(whole.substr(0, whole.find("//")));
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

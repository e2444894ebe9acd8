#include "console.hpp"
#include "reports.hpp"
#include "wording.hpp"

#include "save/json/value.hpp"
#include "types/text/choice.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace yore::cli {
namespace {

using detail::Access;
using detail::Column;

struct HistoryRow {
    detail::Mark mark;
    const Column* column;
    Value before;
    Value after;
    bool pruned = false;  ///< Only the value is left, of a change in that turn or earlier.

    [[nodiscard]] bool of_life() const { return column->variable->column_key == detail::entities_key; }
    /// Under one cause, a spawn comes first and a death last.
    [[nodiscard]] int stage() const { return of_life() ? (after ? 0 : 2) : 1; }

    [[nodiscard]] std::string json() const {
        const auto* what = of_life() ? (after ? "spawned" : "destroyed") : (after ? "set" : "erased");
        auto text = fmt::format(R"({{"turn": {}, "cause": {}, "pruned": {}, "what": "{}")", mark.turn,
                                detail::text_json(detail::text_of(mark.cause)), pruned, what);
        if (mark.by != Id{}) text += fmt::format(R"(, "by": {})", mark.by.number());
        if (!of_life()) text += ", " + variable_json(column->variable->name, column->type().tag);
        if (!of_life() && after) text += R"(, "value": )" + detail::value_json(after, before);
        return text + '}';
    }

    [[nodiscard]] std::string text() const {
        const auto what = of_life() ? std::string{after ? "spawned" : "destroyed"}
                                    : fmt::format("{} {}", printable(column->variable->name),
                                                  after ? "= " + value_text(after, before) : "erased");
        auto why = pruned ? "then or earlier" : printable(detail::text_of(mark.cause));
        if (mark.by != Id{}) why += (why.empty() ? "by " : ", by ") + detail::subject_for(mark.by);
        return fmt::format("turn {:<5} {}{}", mark.turn, what,
                           why.empty() ? "" : "  " + inked(Ink::dim, '(' + why + ')'));
    }
};

void add_history(const Column& column, Id id, std::vector<HistoryRow>& rows) {
    const auto first = rows.size();
    for (detail::HistoryCursor at{nullptr, &column, id}; !at.done(); at.next())
        rows.push_back({at.mark(), &column, {}, at.value(), at.pruned()});
    std::reverse(rows.begin() + static_cast<std::ptrdiff_t>(first), rows.end());
    for (auto i = first + 1; i < rows.size(); ++i) rows[i].before = rows[i - 1].after;
}

}  // namespace

void print_history(const OpenedSave& save, Id id, const std::optional<std::string>& name, bool json) {
    const World& world = save.line.world;
    check_born(save, id);
    std::vector<HistoryRow> rows;
    std::vector<std::string> names;
    if (!name) add_history(Access::state(world).entities(), id, rows);
    for (const Column* column : variables_of(world)) {
        names.push_back(column->variable->name);
        if (!name || *name == names.back()) add_history(*column, id, rows);
    }
    if (name && std::ranges::count(names, *name) == 0) throw Error{detail::unknown_choice("variable", *name, names)};
    std::ranges::stable_sort(rows, {},
                             [](const HistoryRow& row) { return std::pair{detail::Moment{row.mark}, row.stage()}; });
    if (!json) {
        if (rows.empty()) std::cout << "No changes of " << entity_title(id) << " are kept.\n";
        for (const auto& row : rows) std::cout << row.text() << '\n';
        return;
    }
    std::cout << fmt::format(R"({{"id": {}, "changes": [)", id.number());
    for (const char* comma = ""; const auto& row : rows) std::cout << std::exchange(comma, ",") << "\n  " << row.json();
    std::cout << "]}\n";
}

}  // namespace yore::cli

#include "save/json/reading.hpp"
#include "storage/codec/codec.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

using ReadCell = Callback<Value(const Json&)>;

std::vector<Value> grid_row(const Json& json, const Type& element, ReadCell cell) {
    std::vector<Value> cells;
    if (element.kind == Kind::character && !json.is_array()) {
        for (const char letter : json.string()) {
            if (static_cast<unsigned char>(letter) >= 0x80) json.must_be("ASCII text, since a cell holds one char");
            cells.emplace_back(element, &letter);
        }
        return cells;
    }
    for (const Json& item : json.items()) cells.push_back(cell(item));
    return cells;
}

/// The size and the fill, where they are left out, come from the rows.
Tiles whole_grid(const Json& json, const Type& element, ReadCell cell) {
    const auto field = [&](std::string_view name) { return json.is_array() ? std::nullopt : json.find(name); };
    const auto listed = json.is_array() ? json : field("rows");
    const auto rows = listed ? listed->items() : std::vector<Json>{};
    const auto top = rows.empty() ? std::vector<Value>{} : grid_row(rows[0], element, cell);
    const auto side = [&](std::string_view name, std::size_t of_rows) -> std::size_t {
        return listed && !field(name) ? of_rows : json.at(name).integer<std::size_t>(0, Tiles::most_cells);
    };
    const auto width = side("width", top.size());
    const auto height = side("height", rows.size());
    if (width * height > Tiles::most_cells) json.fail(fmt::format("a grid holds at most {} cells", Tiles::most_cells));
    if (listed && rows.size() != height) listed->must_be(fmt::format("{} rows", height));
    // A null fill is an empty optional, and not a missing field.
    const auto fields = json.is_array() ? decltype(json.members()){} : json.members();
    const auto fill = std::ranges::find_if(fields, [](const auto& one) { return one.first == "fill"; });
    const bool filled = fill != fields.end();
    if (!filled && top.empty()) json.fail(R"(a grid needs "rows" or a "fill")");
    Tiles grid{static_cast<int>(width), static_cast<int>(height), filled ? cell(fill->second) : top[0]};
    for (Int2 p; p.y < std::ssize(rows); ++p.y) {
        const auto cells = p.y == 0 ? top : grid_row(rows[p.y], element, cell);
        if (cells.size() != width) rows[p.y].must_be(fmt::format("a row of {} cells", width));
        for (p.x = 0; p.x < grid.width(); ++p.x) {
            if (!same_value(element, cells[p.x].cell(), grid.fill().cell())) grid.set(p, cells[p.x].cell());
        }
    }
    return grid;
}

}  // namespace

Tiles grid_from_json(const Json& json, const Type& element, const Tiles* base, ReadCell cell) {
    static const std::vector<std::string> fields{"width", "height", "fill", "rows", "cells", "edit"};
    if (json.is_array()) return whole_grid(json, element, cell);
    json.allow_only(fields);
    const auto edit = json.find("edit");
    if (edit && json.raw().size() > 1) json.must_be(R"("edit" alone, or a grid without it)");
    if (edit && (base == nullptr || !base->fill())) json.fail("there is no earlier grid to edit; write it whole");
    Tiles grid = edit ? *base : (json.raw().empty() ? Tiles{} : whole_grid(json, element, cell));
    const auto cells = edit ? edit : json.find("cells");
    for (const Json& item : cells ? cells->items() : std::vector<Json>{}) {
        const auto parts = exactly(item, 3, "[x, y, value]");
        const Int2 p{parts[0].integer<int>(), parts[1].integer<int>()};
        if (!grid.contains(p)) item.must_be(fmt::format("inside the {} by {} grid", grid.width(), grid.height()));
        grid.set(p, cell(parts[2]).cell());
    }
    return grid;
}

}  // namespace yore::detail

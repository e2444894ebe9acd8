#include "screen/parts.hpp"

#include <algorithm>

namespace caves {
namespace {

constexpr int moved_ink = 83;
constexpr int forced_ink = 203;

/// Green for a move, and red and doubled for a forced one.
void draw_arrow(Canvas& canvas, Int2 at, const View& world, Id id) {
    const int paper = canvas[at].style.paper;
    const auto move = last_move(world, id);
    const auto way = move ? std::ranges::find(directions, move->at.cell - move->from.cell) - directions.begin() : 0;
    if (world.has(id, prone)) {
        canvas.write(at, "_", {forced_ink, paper, true});
    } else if (move && move->result == yore::Result::blocked) {
        canvas.write(at, "×", {250, paper});
    } else if (move && way < std::ssize(directions)) {
        const bool forced = move->result == yore::Result::forced;
        const auto arrows = std::string_view{forced ? "⇑⇒⇓⇐⇗⇘⇙⇖" : "↑→↓←↗↘↙↖"};
        canvas.write(at, arrows.substr(way * 3, 3), {forced ? forced_ink : moved_ink, paper, true});
    }
}

/// A cell is two columns wide, so that it is square and an arrow fits beside a glyph.
void draw_cell(Canvas& canvas, Int2 at, const Scene& scene, const std::vector<Int2>& sight, Int2 cell) {
    const View& world = scene.world;
    const bool lit = std::ranges::binary_search(sight, cell);
    const int shade = lit ? std::min(steps_between(cell, cell_of(world, hero_of(world))) / 3, 2) : 3;
    const char tile = map_of(world)[cell];
    Style style{std::array{180, 137, 137, 60}.at(shade), std::array{237, 236, 235, 233}.at(shade)};
    if (tile == rock) style = {std::array{179, 137, 95, 60}.at(shade), std::array{95, 240, 238, 235}.at(shade)};
    if (tile == lava) style = lit ? Style{220, 166} : Style{130, 52};
    const bool aimed_at = lit && !world.where(aim, in_cave(world, cell)).empty();
    if (aimed_at) style = {217, 88, true, true};

    const auto* const ground_text = aimed_at ? "* " : "· ";
    canvas.write(at, tile == rock ? (lit ? "▒▒" : "░░") : (tile == lava ? "≈≈" : ground_text), style);
    if (const auto id = shown_at(world, sight, cell)) {
        canvas.write(at, std::string{world.at(*id, glyph)},
                     {ink_of(world.at(*id, colour)), style.paper, true, style.marked});
        draw_arrow(canvas, at + Int2{1, 0}, world, *id);
    }
}

/// The first cell on show along one axis: centred on the hero as far as the map and the cursor allow.
int scroll(int hero, int cursor, int whole, int shown) {
    const int first = whole <= shown ? (whole - shown) / 2 : std::clamp(hero - (shown / 2), -2, whole - shown + 2);
    return std::clamp(first, cursor - shown + 1, cursor);
}

}  // namespace

Canvas draw_map(const Scene& scene, Int2 size) {
    Canvas canvas{size};
    const auto known = scene.world.at(cave_of(scene.world), seen);
    const auto sight = in_sight(scene.world);
    const Int2 hero = cell_of(scene.world, hero_of(scene.world));
    const Int2 cursor = scene.mode == Mode::look ? scene.cursor : hero;
    const Int2 corner{scroll(hero.x, cursor.x, known.width(), size.x / 2),
                      scroll(hero.y, cursor.y, known.height(), size.y)};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x / 2; ++x) {
            const Int2 cell = corner + Int2{x, y};
            if (known.contains(cell) && known[cell]) draw_cell(canvas, {x * 2, y}, scene, sight, cell);
        }
    }
    if (scene.mode == Mode::look) {
        const Int2 at{(cursor.x - corner.x) * 2, cursor.y - corner.y};
        canvas.write(at, std::string{canvas[at].glyph}, highlight);
    }
    return canvas;
}

}  // namespace caves

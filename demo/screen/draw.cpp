#include "screen/scene.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

constexpr int message_rows = 4;
constexpr Style faint{.ink = 244};
constexpr Style rule{.ink = 238};
constexpr Style heading{.ink = 222, .bold = true};
constexpr Style highlight{.ink = 231, .paper = 25, .bold = true, .marked = true};
constexpr int moved_ink = 83;
constexpr int forced_ink = 203;

int ink_of(Colour hue) { return std::array{231, 246, 180, 203, 208, 220, 113, 80, 141, 212}.at(static_cast<int>(hue)); }

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

Int2 write_glyph(Canvas& canvas, Int2 at, const View& world, Id id, int paper = Style{}.paper) {
    return canvas.write(at, std::string{world.at(id, glyph)}, {ink_of(world.at(id, colour)), paper, true});
}

Int2 write_health(Canvas& canvas, Int2 at, const View& world, Id id, int width) {
    const int left = world.at(id, health);
    const int most = world.at(id, max_health);
    const int full = ((left * width) + most - 1) / most;
    at = canvas.write(at, repeated("━", full), {left * 3 <= most ? 196 : (left * 3 <= most * 2 ? 214 : 77)});
    at = canvas.write(at, repeated("─", width - full), rule);
    return canvas.write(at, fmt::format(" {}/{}", left, most));
}

/// Green for a move, and red and doubled for a forced one.
void draw_arrow(Canvas& canvas, Int2 at, const View& world, Id id) {
    const int paper = canvas[at].style.paper;
    const auto move = last_move(world, id);
    const auto way = move ? std::ranges::find(directions, move->at - move->from) - directions.begin() : 0;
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
    const int shade = lit ? std::min(steps_between(cell, world.at(hero_of(world), position)) / 3, 2) : 3;
    const char tile = world.at(global, tiles)[cell];
    Style style{std::array{180, 137, 137, 60}.at(shade), std::array{237, 236, 235, 233}.at(shade)};
    if (tile == rock) style = {std::array{179, 137, 95, 60}.at(shade), std::array{95, 240, 238, 235}.at(shade)};
    if (tile == lava) style = lit ? Style{220, 166} : Style{130, 52};
    const bool aimed_at = lit && !world.where(aim, cell).empty();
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

Canvas draw_map(const Scene& scene, Int2 size) {
    Canvas canvas{size};
    const auto known = scene.world.at(global, seen);
    const auto sight = in_sight(scene.world);
    const Int2 hero = scene.world.at(hero_of(scene.world), position);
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

void draw_pack(Canvas& canvas, Int2 at, const Scene& scene) {
    const auto pack = pack_of(scene.world);
    canvas.write(at, pack.empty() ? "Your pack is empty." : "Your pack", heading);
    const int first = std::max(scene.choice - (canvas.size().y - at.y - 2), 0);
    for (int row = first; row < std::ssize(pack); ++row) {
        ++at.y;
        const bool chosen = row == scene.choice;
        const Int2 after = write_glyph(canvas, canvas.write(at, chosen ? "› " : "  ", heading), scene.world, pack[row]);
        canvas.write(after, ' ' + scene.world.at(pack[row], name), chosen ? Style{.ink = 231, .bold = true} : Style{});
    }
}

void draw_history(Canvas& canvas, Int2 at, const Scene& scene, Id id) {
    const auto histories = histories_of(scene.world, id, canvas.size().y);
    const auto& [variable, entries] = histories.at(scene.choice % histories.size());
    canvas.write(write_glyph(canvas, at, scene.world, id), fmt::format(" {}: {}", label(scene.world, id), variable),
                 heading);
    std::size_t widest = 1;
    for (const auto& entry : entries) widest = std::max(widest, entry.value.size());
    for (const auto& [turn, value, cause] : entries) {
        ++at.y;
        const Int2 after = canvas.write(at, fmt::format("t{:<4}", turn), faint);
        canvas.write(canvas.write(after, fmt::format("{:>{}} ", value, widest), {.ink = 231, .bold = true}), cause);
    }
}

Canvas draw_panel(const Scene& scene, Int2 size) {
    Canvas canvas{size};
    const View& world = scene.world;
    const Id hero = hero_of(world);
    canvas.write({0, 0}, fmt::format("Cave {} of {}", world.at(global, depth), deepest), heading);
    canvas.write({14, 0}, fmt::format("turn {}", world.turn()), faint);
    write_health(canvas, {0, 1}, world, hero, 20);
    canvas.write({0, 2}, fmt::format("edge +{}  armour {}", world.at(hero, edge), world.at(hero, armour)), faint);
    Int2 at = canvas.write({0, 3}, "pack ", faint);
    for (const Id item : pack_of(world)) at = write_glyph(canvas, at, world, item);

    at = {0, 5};
    const auto watched = scene.mode == Mode::look ? shown_at(world, in_sight(world), scene.cursor) : std::nullopt;
    if (scene.mode == Mode::pack) {
        draw_pack(canvas, at, scene);
    } else if (watched) {
        draw_history(canvas, at, scene, *watched);
    } else {
        for (const Id id : things_in_sight(world)) {
            if (id == hero) continue;
            canvas.write(write_glyph(canvas, at, world, id), ' ' + world.at(id, name));
            if (world.has(id, health)) write_health(canvas, at + Int2{12, 0}, world, id, 8);
            ++at.y;
        }
    }
    return canvas;
}

/// The newest at the bottom, and those of earlier turns faint.
void draw_messages(Canvas& canvas, int top, int rows, const View& world) {
    for (const auto& change : world[global].changes(message)) {
        if (--rows < 0) break;
        const Style style = change.turn == world.turn() ? Style{ink_of(change.value->colour)} : faint;
        canvas.write({1, top + rows}, yore::printable(change.value->text), style);
    }
}

/// The hero's health over the whole run, with the turn on show marked.
void draw_timeline(Canvas& canvas, int row, const Scene& scene) {
    const yore::Turn latest = scene.tip.turn();
    const yore::Turn now = std::min(scene.world.turn(), latest);
    const std::string count = fmt::format(" {}/{}", scene.world.turn(), latest);
    const int columns = static_cast<int>(std::min<yore::Turn>(canvas.size().x - 18, latest));
    const Id hero = hero_of(scene.tip);
    const int most = scene.tip.at(hero, max_health);
    const auto changes = scene.tip[hero].changes(health);
    auto change = changes.begin();
    canvas.write(canvas.write({1, row}, "time ", faint) + Int2{columns, 0}, count, faint);
    for (int column = columns - 1; column >= 0; --column) {
        const yore::Turn last = (column + 1) * latest / columns;
        while (change != changes.end() && (*change).turn > last) ++change;
        if (change == changes.end()) break;
        const int height = *(*change).value * 7 / most;
        Style style{last < scene.barrier ? 95 : (last <= now ? 67 : 239)};
        if (now <= last && now > column * latest / columns) style = {220, 94, true, true};
        canvas.write({6 + column, row}, std::string_view{"▁▂▃▄▅▆▇█"}.substr(height * 3, 3), style);
    }
}

void paste(Canvas& canvas, Int2 corner, const Canvas& part) {
    for (Int2 at; at.y < part.size().y; ++at.y) {
        for (at.x = 0; at.x < part.size().x; ++at.x) canvas.write(corner + at, part[at].glyph, part[at].style);
    }
}

void draw_lines(Canvas& canvas, Int2 at, std::string_view lines) {
    for (; !lines.empty(); ++at.y) {
        const auto line = lines.substr(0, lines.find('\n'));
        canvas.write(at, line, line.starts_with(' ') ? Style{} : heading);
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    }
}

void draw_game(Canvas& canvas, const Scene& scene) {
    const auto [width, height] = canvas.size();
    const int rows = height - message_rows - 3;
    const int panel = std::clamp(width - 78, 29, 40);
    paste(canvas, {0, 0}, draw_map(scene, {width - panel - 2, rows}));
    paste(canvas, {width - panel, 0}, draw_panel(scene, {panel, rows}));
    for (int y = 0; y < rows; ++y) canvas.write({width - panel - 2, y}, "│", rule);
    canvas.write({0, rows}, repeated("─", width - panel - 2) + "┴" + repeated("─", panel + 1), rule);
    if (const auto banner = banner_of(scene); !banner.empty()) {
        Style style = highlight;
        if (scene.world.at(global, fate) == Fate::dead) style.paper = 124;
        canvas.write({1, rows}, ' ' + banner + ' ', style);
    }
    if (const auto remarks = remarks_on(scene); !remarks.empty()) {
        draw_lines(canvas, {1, rows + 1}, remarks);
    } else {
        draw_messages(canvas, rows + 1, message_rows, scene.world);
    }
    draw_timeline(canvas, height - 2, scene);
}

}  // namespace

Canvas draw(const Scene& scene, Int2 size) {
    Canvas canvas{size};
    if (size.x < least_screen.x || size.y < least_screen.y) {
        draw_lines(canvas, {0, 0}, fmt::format("The caves need\n{} by {}.", least_screen.x, least_screen.y));
        return canvas;
    }
    if (scene.mode == Mode::help) {
        draw_lines(canvas, {1, 0}, help_page);
    } else if (scene.mode == Mode::log) {
        canvas.write({1, 0}, "The last 20 messages", heading);
        draw_messages(canvas, 2, 20, scene.world);
    } else {
        draw_game(canvas, scene);
    }
    const bool noticed = !scene.notice.empty();
    canvas.write({1, size.y - 1}, noticed ? scene.notice : keys_for(scene), noticed ? heading : faint);
    return canvas;
}

}  // namespace caves

#include "screen/parts.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

constexpr int message_rows = 4;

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
        const int height = std::min(*(*change).value * 7 / most, 7);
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
    } else if (scene.mode == Mode::error) {
        canvas.write({1, 0}, "Something is wrong. Your run is safe.", heading);
        canvas.write_wrapped({1, 2}, yore::printable(scene.error));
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

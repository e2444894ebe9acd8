#include "screen/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace caves {
namespace {

Int2 write_glyph(Canvas& canvas, Int2 at, const View& world, Id id) {
    return canvas.write(at, std::string{world.at(id, glyph)}, {.ink = ink_of(world.at(id, colour)), .bold = true});
}

Int2 write_health(Canvas& canvas, Int2 at, const View& world, Id id, int width) {
    const int left = world.at(id, health);
    const int most = world.at(id, max_health);
    const int full = ((left * width) + most - 1) / most;
    at = canvas.write(at, repeated("━", full), {left * 3 <= most ? 196 : (left * 3 <= most * 2 ? 214 : 77)});
    at = canvas.write(at, repeated("─", width - full), rule);
    return canvas.write(at, fmt::format(" {}/{}", left, most));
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

}  // namespace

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

}  // namespace caves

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
        const Id item = pack[row];
        const Int2 indent{2 * static_cast<int>(scene.world.ancestors(item, inside).size() - 1), 0};
        Int2 after = write_glyph(canvas, canvas.write(at, chosen ? "› " : "  ", heading) + indent, scene.world, item);
        after =
            canvas.write(after, ' ' + scene.world.at(item, name), chosen ? Style{.ink = 231, .bold = true} : Style{});
        if (scene.world.has(item, worn_by)) canvas.write(after, " (in use)", faint);
    }
}

/// A bag's contents are in brackets after it.
Int2 write_contents(Canvas& canvas, Int2 at, const View& world, Id container) {
    for (const Id item : world.linked_to(container, inside)) {
        at = write_glyph(canvas, at, world, item);
        if (world.has(item, bag))
            at = canvas.write(write_contents(canvas, at, world, item), ")", {ink_of(world.at(item, colour))});
    }
    return at;
}

void draw_hero(Canvas& canvas, const View& world, Id hero) {
    canvas.write({0, 0}, fmt::format("Cave {} of {}", world.at(cave_of(world), depth), deepest), heading);
    canvas.write({14, 0}, fmt::format("turn {}", world.turn()), faint);
    write_health(canvas, {0, 1}, world, hero, 20);
    canvas.write({0, 2},
                 fmt::format("edge {:+}  armour {}  speed {}", stat_of(world, hero, edge), stat_of(world, hero, armour),
                             stat_of(world, hero, speed)),
                 faint);
    write_contents(canvas, canvas.write({0, 3}, "pack ", faint), world, hero);
    Int2 at{0, 4};
    for (const Id id : world.linked_to(hero, affects))
        at = canvas.write(at, fmt::format("{} {}  ", world.at(id, name), world.at(id, lasts)),
                          {ink_of(world.at(id, colour))});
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
    draw_hero(canvas, world, hero);
    Int2 at{0, 5};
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

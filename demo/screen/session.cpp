#include "screen/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace caves {
namespace {

std::optional<Int2> direction_of(char key) {
    for (const std::string_view keys : {"kljhunby", "86249317"}) {
        if (const auto found = keys.find(key); found != std::string_view::npos) return directions.at(found);
    }
    return std::nullopt;
}

bool waits(char key) { return key == '.' || key == '5'; }

}  // namespace

Session::Session(Game game, yore::Timeline run, RunFiles files)
    : game_{std::move(game)}, run_{std::move(run)}, files_{std::move(files)} {
    const yore::Turn turn = run_.world().turn();
    run_.seek(run_.latest());
    scene_.tip = run_.world();
    scene_.barrier = run_.earliest();
    scrub(turn);
    if (run_.latest() > 1) scene_.notice = fmt::format("Resumed at turn {}. R starts a new run.", turn);
    walking_ = turn == run_.latest() && scene_.world.has(hero_of(scene_.world), errand);
}

void Session::press(char key) {
    scene_.notice.clear();
    walking_ = false;
    reporting([&] { any_key(key); });
}

void Session::reporting(const std::function<void()>& action) try { action(); } catch (const yore::Error& error) {
    scene_.error = error.what();
    enter(Mode::error);
}

void Session::any_key(char key) {
    switch (scene_.mode) {
        case Mode::play: play_key(key); break;
        case Mode::preview: preview_key(key); break;
        case Mode::look: look_key(key); break;
        case Mode::pack: pack_key(key); break;
        case Mode::shove:
            enter(Mode::play);
            if (const auto step = direction_of(key)) commit({.verb = Verb::shove, .where = *step});
            break;
        case Mode::restart:
            enter(Mode::play);
            if (key == 'Y') restart();
            break;
        case Mode::error:
        case Mode::log:
        case Mode::help: enter(Mode::play); break;
    }
}

void Session::play_key(char key) {
    if (const auto step = direction_of(key)) return commit({.verb = Verb::step, .where = *step});
    if (waits(key)) return commit({.verb = Verb::wait});
    switch (key) {
        case '>': return commit({.verb = Verb::descend});
        case '<': return commit({.verb = Verb::ascend});
        case 'r': return commit({.verb = Verb::reload}, files_.for_reload());
        case 'o': return commit({.verb = Verb::explore});
        case 'd': return commit({.verb = Verb::use, .item = at_hand(scene_.world, heals).value_or(Id{})});
        case '[': return scrub(scene_.world.turn() - 1);
        case ']': return scrub(scene_.world.turn() + 1);
        case '{': return scrub(scene_.world.turn() - 10);
        case '}': return scrub(scene_.world.turn() + 10);
        case escape: return scrub(run_.latest());
        case 's': return enter(Mode::shove);
        case 'p': return enter(Mode::preview);
        case 'i': return enter(Mode::pack);
        case 'm': return enter(Mode::log);
        case '?': return enter(Mode::help);
        case 'R': return enter(Mode::restart);
        case 'x': return enter(Mode::look);
        case 'q': done_ = true; break;
        default: scene_.notice = "That key does nothing; ? lists those that do.";
    }
}

void Session::preview_key(char key) {
    const Verb verb = std::exchange(shoving_, key == 's') ? Verb::shove : Verb::step;
    if (const auto step = direction_of(key)) return preview({.verb = verb, .where = *step});
    if (waits(key)) return preview({.verb = Verb::wait});
    if (key == 's') return;
    const auto chosen = std::exchange(previewed_, std::nullopt);
    if (chosen) scene_.world = run_.world();
    enter(Mode::play);
    if (chosen && key == '\n') commit(*chosen);
}

void Session::look_key(char key) {
    if (const auto step = direction_of(key)) {
        if (map_of(scene_.world).contains(scene_.cursor + *step)) scene_.cursor += *step;
    } else if (key == '\t' || key == 'x') {
        look_at_next();
    } else if (key == ' ') {
        ++scene_.choice;
    } else if (std::string_view{"[]{}"}.find(key) != std::string_view::npos) {
        // The cursor follows whoever is under it through time.
        const auto watched = shown_at(scene_.world, in_sight(scene_.world), scene_.cursor);
        play_key(key);
        if (watched && scene_.world.has(*watched, position)) scene_.cursor = cell_of(scene_.world, *watched);
    } else {
        enter(Mode::play);
        if (key == '\n') commit({.verb = Verb::travel, .where = scene_.cursor});
    }
}

void Session::look_at_next() {
    std::vector<Int2> cells;
    for (const Id id : things_in_sight(scene_.world)) {
        const Int2 cell = cell_of(scene_.world, id);
        if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    }
    const auto current = std::ranges::find(cells, scene_.cursor);
    scene_.cursor = cells.end() - current > 1 ? current[1] : cells.front();
}

void Session::pack_key(char key) {
    const auto pack = pack_of(scene_.world);
    const int count = static_cast<int>(pack.size());
    if (const auto step = direction_of(key); step && count > 0) {
        scene_.choice = (scene_.choice + step->y + count) % count;
        return;
    }
    const Id item = count > 0 ? pack.at(scene_.choice) : Id{};
    enter(Mode::play);
    if (key == '\n' || key == 's') commit({.verb = key == 's' ? Verb::stow : Verb::use, .item = item});
}

void Session::enter(Mode mode) {
    scene_.mode = mode;
    scene_.choice = 0;
    if (mode == Mode::look) scene_.cursor = cell_of(scene_.world, hero_of(scene_.world));
}

bool Session::allowed(const yore::World& world, const Command& command) {
    const auto reason = world.turn() < scene_.barrier ? "The stairs have sealed this past: you can only watch it."
                                                      : objection(world, command);
    scene_.notice = reason.value_or("");
    return !reason;
}

void Session::commit(const Command& command, const yore::Inputs& inputs) {
    walking_ = false;
    if (!allowed(scene_.world, command)) return;
    game_.step(run_, command, inputs);
    const yore::World before = std::exchange(scene_.world, run_.world());
    // A run taken over from the bot is sealed too, so that it stays a player's, which the bot never overwrites.
    const bool taken_over = before.get_or(global, order, {}).by_bot;
    if (taken_over || !before.alive(cave_of(scene_.world))) run_.barrier();
    scene_.tip = scene_.world;
    scene_.barrier = run_.earliest();
    walking_ = scene_.world.has(hero_of(scene_.world), errand);
    if (scene_.world.at(global, fate) == Fate::dead) files_.leave_bones(scene_.world);
}

void Session::preview(const Command& command) {
    if (std::exchange(previewed_, std::nullopt)) scene_.world = run_.world();
    if (!allowed(scene_.world, command)) return;
    // A fork: stepping a copy leaves the timeline as it was.
    scene_.world = game_.after(run_.world(), command);
    previewed_ = command;
}

void Session::scrub(yore::Turn turn) {
    turn = std::clamp<yore::Turn>(turn, 1, run_.latest());
    run_.seek(std::max(turn, run_.earliest()));
    try {
        scene_.world = run_.world().as_of(turn);
    } catch (const yore::Pruned&) {
        scene_.notice = "The past before this turn was pruned from the save.";
        scene_.world = run_.world();
    }
}

void Session::restart() {
    run_.restore(game_.start(std::random_device{}(), files_.for_new_run()));
    run_.barrier();
    scene_ = {.world = run_.world(), .tip = run_.world(), .barrier = run_.earliest()};
}

}  // namespace caves

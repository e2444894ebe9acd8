#pragma once

#include "screen/run_files.hpp"
#include "screen/scene.hpp"

namespace caves {

/// A player at the keys. It knows no terminal, so tests play it too.
class Session {
public:
    static constexpr char escape = '\x1b';

    Session(Game game, yore::Timeline run, RunFiles files = {});

    /// Directions are the vi keys or the digits of the number pad.
    void press(char key);
    /// Whether the hero is on an errand, which `walk` takes one turn further and any key interrupts.
    [[nodiscard]] bool walking() const { return walking_; }
    void walk() {
        reporting([&] { commit({.verb = Verb::proceed}); });
    }

    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }

private:
    /// A step that throws is rolled back, so the game can say why and go on, as after a mistake in the prefabs.
    void reporting(const std::function<void()>& action);
    void any_key(char key);
    void play_key(char key);
    void preview_key(char key);
    void look_key(char key);
    void pack_key(char key);
    void look_at_next();

    [[nodiscard]] bool allowed(const yore::World& world, const Command& command);
    void commit(const Command& command, const yore::Inputs& inputs = {});
    void preview(const Command& command);
    void scrub(yore::Turn turn);
    void restart();
    void enter(Mode mode);

    Game game_;
    yore::Timeline run_;
    RunFiles files_;
    Scene scene_;
    std::optional<Command> previewed_;
    bool shoving_ = false;
    bool walking_ = false;
    bool done_ = false;
};

/// Plays in the terminal until the player quits or a signal ends it, and leaves the terminal as it was.
void run_in_terminal(Session& session);

}  // namespace caves

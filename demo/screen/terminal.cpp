#include "screen/session.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

#include <clocale>
#include <csignal>
#include <cstdlib>

namespace caves {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The nearest of the eight colours that every colour terminal has.
int basic_colour(int colour) {
    if (colour >= 232) return colour >= 238 ? COLOR_WHITE : COLOR_BLACK;
    const int red = (colour - 16) / 36;
    const int green = (colour - 16) / 6 % 6;
    const int blue = (colour - 16) % 6;
    const int bright = std::max({red, green, blue, 2}) - 1;
    return (red >= bright ? COLOR_RED : 0) | (green >= bright ? COLOR_GREEN : 0) | (blue >= bright ? COLOR_BLUE : 0);
}

/// The terminal, for as long as this lives.
class Terminal {
public:
    Terminal() {
        if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
        screen_ = newterm(nullptr, stdout, stdin);
        if (screen_ == nullptr) throw yore::Error{"TERM names no terminal that is known here; try TERM=xterm-256color"};
        cbreak();
        noecho();
        keypad(stdscr, true);
        set_escdelay(25);
        curs_set(0);
        const char* no_color = std::getenv("NO_COLOR");
        coloured_ = (no_color == nullptr || *no_color == '\0') && has_colors() && start_color() == OK;
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() {
        endwin();
        delscreen(screen_);
    }

    void show(const Scene& scene) const {
        const Canvas canvas = draw(scene, {COLS, LINES});
        for (int y = 0; y < LINES; ++y) {
            for (int x = 0; x < COLS; ++x) {
                const auto& [glyph, style] = canvas[{x, y}];
                const attr_t look = (style.bold ? A_BOLD : 0) | (style.marked && !rich() ? A_REVERSE : 0);
                attr_set(look, static_cast<short>(pair_for(style)), nullptr);
                mvaddstr(y, x, glyph.c_str());
            }
        }
        refresh();
    }

private:
    [[nodiscard]] bool rich() const { return coloured_ && COLORS >= 256; }
    [[nodiscard]] int pair_for(Style style) const {
        if (rich()) return alloc_pair(style.ink, style.paper);
        return coloured_ ? alloc_pair(basic_colour(style.ink), COLOR_BLACK) : 0;
    }

    SCREEN* screen_ = nullptr;
    bool coloured_ = false;
};

/// The next key as a `Session` spells it, or 0 if none came in time.
char read_key(int milliseconds) {
    timeout(milliseconds);
    switch (const int key = getch()) {
        case KEY_LEFT: return 'h';
        case KEY_DOWN: return 'j';
        case KEY_UP: return 'k';
        case KEY_RIGHT: return 'l';
        case KEY_A1:
        case KEY_HOME: return 'y';
        case KEY_A3:
        case KEY_PPAGE: return 'u';
        case KEY_C1:
        case KEY_END: return 'b';
        case KEY_C3:
        case KEY_NPAGE: return 'n';
        case KEY_B2:
        case KEY_BEG: return '.';
        case KEY_ENTER: return '\n';
        case KEY_BACKSPACE: return '[';
        case KEY_F(1): return '?';
        default: return key > 0 && key < 128 ? static_cast<char>(key) : '\0';
    }
}

}  // namespace

void run_in_terminal(Session& session) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) std::signal(signal, [](int) { interrupted = 1; });
    const Terminal terminal;
    while (!session.done() && interrupted == 0) {
        terminal.show(session.scene());
        if (const char key = read_key(session.walking() ? 30 : 500)) {
            session.press(key);
        } else if (session.walking()) {
            session.walk();
        }
    }
}

}  // namespace caves

// The end of game.cpp under Emscripten: keys come from the page, and the browser keeps the save.

#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <fstream>
#include <optional>
#include <sstream>

namespace {

using emscripten::val;

/// A page's files last only as long as the page, so `localStorage` holds a copy, with one character for each byte.
constexpr const char* save_name = "coins.yore";

void fetch_save() {
    const val kept = val::global("localStorage").call<val>("getItem", val{save_name});
    if (kept.isNull()) return;
    std::ofstream file{save_name, std::ios::binary};
    for (const char16_t byte : kept.as<std::u16string>()) file.put(static_cast<char>(byte));
}

void keep_save() {
    std::ifstream file{save_name, std::ios::binary};
    std::u16string bytes;
    for (char byte = 0; file.get(byte);) bytes += static_cast<unsigned char>(byte);
    val::global("localStorage").call<void>("setItem", val{save_name}, bytes);
}

void put_text(const char* element, const std::string& text) {
    val::global("document").call<val>("getElementById", val{element}).set("textContent", text);
}

std::optional<yore::Timeline> open_game;

/// Shows what `action` prints, or else its error, and keeps the save.
void show(const auto& action) {
    // If the browser refuses its storage, what it throws cannot be caught in C++, and this stays.
    put_text("notice", "The browser would not keep the save.");
    std::ostringstream screen;
    auto* const console = std::cout.rdbuf(screen.rdbuf());
    std::string notice;
    try {
        action();
    } catch (const std::exception& error) {
        notice = error.what();
    }
    std::cout.rdbuf(console);
    if (notice.empty()) put_text("screen", screen.str());
    if (open_game) keep_save();
    put_text("notice", notice);
}

void on_key(const val& event) {
    const auto key = event["key"].as<std::string>();
    if (!open_game || key.size() != 1 || event["ctrlKey"].isTrue() || event["metaKey"].isTrue()) return;
    show([&] { press(*open_game, key[0]); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(coins) { emscripten::function("on_key", &on_key); }

int main() {
    show([] {
        fetch_save();
        open_game.emplace(start(save_name));
    });
    val::global("document").set("onkeydown", val::module_property("on_key"));
}

#include "saves.hpp"

#include <iostream>

int main(int argc, char** argv) {
    const std::vector<std::string> words{argv + 1, argv + argc};
    const auto size = [&] { return saves::CrowdSize{std::stoul(words[2]), std::stoi(words[3])}; };
    if (words.size() == 1) {
        saves::write_small_saves(words[0]);
        saves::write_game_saves(words[0]);
        saves::write_crowd(saves::path{words[0]} / "crowd.yore", {.entities = 300, .changes = 12}, 600);
    } else if (words.size() == 5 && words[0] == "crowd") {
        saves::write_crowd(words[1], size(), std::stoi(words[4]));
    } else if (words.size() == 4 && words[0] == "play") {
        saves::play_crowd(words[1], size());
    } else {
        std::cerr << "usage: inspector-saves FOLDER | crowd FILE ENTITIES CHANGES TURNS | play FILE ENTITIES CHANGES\n";
        return 2;
    }
}

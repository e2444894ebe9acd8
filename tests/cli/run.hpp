#pragma once

#include "support/files.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

/// What a line of shell did.
struct Ran {
    int status = 0;
    std::string out;
    std::string err;
};

/// `text` as one word of the shell.
inline std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
    return word + '\'';
}

/// Runs a line of shell in `folder`, with the `yore` under test first on the path.
inline Ran run_in(const Scratch& folder, const std::string& line, std::string_view input = "") {
    const Scratch streams;
    put_contents(streams / "in", input);
    const auto word = [](const std::filesystem::path& path) { return shell_word(path.string()); };
    const auto script = "cd " + word(folder.path()) +
                        " && export PATH=" + word(std::filesystem::path{YORE_COMMAND}.parent_path()) +
                        ":\"$PATH\" && (" + line + ") <" + word(streams / "in") + " >" + word(streams / "out") + " 2>" +
                        word(streams / "err");
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), contents_of(streams / "out"), contents_of(streams / "err")};
}

/// The same, in an empty folder.
inline Ran run_shell(const std::string& line, std::string_view input = "") { return run_in(Scratch{}, line, input); }

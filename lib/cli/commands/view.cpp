#include "commands/command.hpp"
#include "inspector/export/page.hpp"
#include "inspector/server/server.hpp"
#include "io/console.hpp"
#include "io/save_files.hpp"

namespace yore::cli {
namespace {

struct ViewCommand {
    std::string save;
    std::string other;
    std::string output;
    bool follow = false;

    void declare(CLI::App& command) {
        command.add_option("SAVE", save, "Any game's save")->required();
        auto* second = command.add_option("OTHER", other, "Another run, to compare from the turn at which they part");
        auto* page = command.add_option("-o,--output", output, "The page to write, or - for standard output")
                         ->type_name("PAGE.html");
        command
            .add_flag("--follow", follow, "Serve the page to this machine, and follow the autosave as it is written")
            ->excludes(second, page);
    }

    [[nodiscard]] Exit run() const {
        if (follow) {
            if (save == "-") throw Error{"--follow needs the autosave's file, and cannot follow standard input"};
            serve_inspector(save);
            return Exit::fine;
        }
        if (output.empty())
            throw Error{"say where the page goes: -o PAGE.html writes it, and --follow serves it for one save"};
        check_distinct(save, output);
        if (!other.empty()) check_distinct(other, output);
        SaveFile first = open_save(save);
        write_output(output, other.empty() ? inspector_page(std::move(first))
                                           : comparing_page(std::move(first), open_save(other)));
        return Exit::fine;
    }
};

}  // namespace

void add_view(Commands& commands) {
    commands.add<ViewCommand>(
        "view", "Inspect a save, two runs or a running game in a browser",
        {"yore view run.yore -o run.html", "yore view good.yore bad.yore -o both.html", "yore view run.yore --follow"});
}

}  // namespace yore::cli

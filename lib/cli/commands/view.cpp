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
    CLI::Option* output_option = nullptr;

    void declare(CLI::App& command) {
        command.add_option("SAVE", save, "Any game's save")->required();
        auto* second = command.add_option("OTHER", other, "Another run, to compare from the turn at which they part");
        output_option = command
                            .add_option("-o,--output", output,
                                        "Write the page to a file, or - for standard output, instead of serving it")
                            ->type_name("PAGE.html");
        command.add_flag("--follow", follow, "Show each turn as the game writes it to its autosave")
            ->excludes(second, output_option);
    }

    [[nodiscard]] Exit run() const {
        if (follow) {
            if (save == "-") throw Error{"--follow needs the autosave's file, and cannot follow standard input"};
            serve_following(save);
        } else if (!output_option->empty()) {
            check_distinct(save, output);
            if (!other.empty()) check_distinct(other, output);
            write_output(output, page());
        } else {
            serve_page(page());
        }
        return Exit::fine;
    }

    [[nodiscard]] std::string page() const {
        SaveFile first = open_save(save);
        return other.empty() ? inspector_page(std::move(first)) : comparing_page(std::move(first), open_save(other));
    }
};

}  // namespace

void add_view(Commands& commands) {
    commands.add<ViewCommand>(
        "view", "Inspect a save, two runs or a running game in a browser",
        {"yore view run.yore -o run.html", "yore view good.yore bad.yore", "yore view run.yore --follow"});
}

}  // namespace yore::cli

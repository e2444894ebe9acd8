#include "command.hpp"
#include "save_files.hpp"
#include "view_page.hpp"

#include "save/files.hpp"

#include <iostream>

namespace yore::cli {
namespace {

struct ViewCommand {
    std::string save;
    std::string output;

    void declare(CLI::App& command) {
        command.add_option("SAVE", save, "Any game's save")->required();
        command.add_option("-o,--output", output, "The page to write, or - for standard output")
            ->type_name("PAGE.html")
            ->required();
    }

    [[nodiscard]] Exit run() const {
        check_distinct(save, output);
        const auto page = inspector_page(open_save(save));
        if (output == "-") std::cout << page;
        if (output != "-") detail::write_atomically(output, page);
        return Exit::fine;
    }
};

}  // namespace

void add_view(Commands& commands) {
    commands.add<ViewCommand>("view", "Write the inspector for a save: one web page that works offline",
                              {"yore view run.yore -o run.html"});
}

}  // namespace yore::cli

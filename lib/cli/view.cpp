#include "command.hpp"
#include "console.hpp"
#include "view_page.hpp"

#include "save/container.hpp"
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
        const auto name = input_name(save);
        const auto bytes =
            save == "-" ? detail::read_save_bytes(standard_input(), name) : detail::read_save_bytes(save);
        std::error_code absent;
        if (std::filesystem::equivalent(save, output, absent))
            throw Error{"the page would replace the save; give -o another name, such as page.html"};
        const ViewedFile file{name, std::filesystem::path{name}.filename().string(), bytes.size()};
        const auto page = inspector_page(detail::unpack_save(bytes, name), file);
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

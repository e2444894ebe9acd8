#include "commands/command.hpp"

#include <yore/tools/io.hpp>
#include <yore/types/error.hpp>

#include <iostream>
#include <new>
#include <vector>

namespace yore::cli {

CLI::App& Commands::add(const std::string& name, const std::string& summary,
                        std::initializer_list<const char*> examples, const std::function<Exit()>& action) {
    std::string footer = "Examples:";
    for (const auto* example : examples) footer.append("\n  ").append(example);
    return *program_.add_subcommand(name, summary)->footer(footer)->callback([this, action] { chosen_ = action; });
}

namespace {

/// CLI11 would only say that a command is required.
void check_command_name(const CLI::App& program, std::string_view typed) {
    std::vector<std::string> names;
    for (const auto* command : program.get_subcommands({})) names.push_back(command->get_name());
    if (typed.starts_with('-') || std::find(names.begin(), names.end(), typed) != names.end()) return;
    throw Error{unknown_name("command", typed, names)};
}

/// Newer releases of CLI11 wrap a footer as prose, which would break an example in two.
void keep_footer_lines(auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
}

Exit run_program(int argc, char** argv) {
    CLI::App program{"Reads any yore game's saves, and settles and verifies simultaneous moves.", "yore"};
    program.set_version_flag("--version", "yore " YORE_VERSION);
    program.require_subcommand(1);
    keep_footer_lines(*program.get_formatter());
    program.footer(
        "A file named - is standard input. \"yore COMMAND --help\" has examples.\n"
        "Exit status: 0 fine, 1 a check failed or the inputs differ, 2 bad usage, unreadable input or no memory.");

    Commands commands{program};
    add_read_commands(commands);
    add_write_commands(commands);
    add_view(commands);
    add_resolve(commands);
    add_verify(commands);

    if (argc < 2) {
        std::cerr << program.help();
        return Exit::bad_input;
    }
    check_command_name(program, argv[1]);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return Exit::fine;
    } catch (const CLI::ParseError& error) {
        const auto parsed = program.get_subcommands();
        const auto name = parsed.empty() ? "" : parsed.front()->get_name() + ' ';
        throw Error{printable(error.what()) + "; see \"yore " + name + "--help\""};
    }
    return commands.run();
}

}  // namespace
}  // namespace yore::cli

int main(int argc, char** argv) {
    using yore::cli::Exit;
    try {
        const auto status = yore::cli::run_program(argc, argv);
        if (!std::cout.flush()) throw yore::Error{"cannot write to standard output"};
        return static_cast<int>(status);
    } catch (const std::bad_alloc&) {
        std::cerr << "yore: ran out of memory; free some, or make the save smaller with \"yore prune\"\n";
        return static_cast<int>(Exit::bad_input);
    } catch (const std::exception& error) {
        std::cerr << "yore: " << error.what() << '\n';
        return static_cast<int>(Exit::bad_input);
    }
}

#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>

namespace yore::cli {

/// The exit status. A command that throws ends in `bad_input`, with its message on standard error.
enum class Exit {
    fine = 0,
    failed = 1,     ///< A check failed, or the inputs differ.
    bad_input = 2,  ///< Bad usage, or input that cannot be read.
};

/// The commands of the program.
class Commands {
public:
    explicit Commands(CLI::App& program) : program_{program} {}

    /// Adds a command. `Command` is a struct of its options, with `void declare(CLI::App&)` and `Exit run() const`.
    template <class Command>
    void add(const std::string& name, const std::string& summary, std::initializer_list<const char*> examples) {
        const auto command = std::make_shared<Command>();
        command->declare(add(name, summary, examples, [command] { return command->run(); }));
    }

    /// Runs the command that the parsed arguments name.
    [[nodiscard]] Exit run() const { return chosen_(); }

private:
    CLI::App& add(const std::string& name, const std::string& summary, std::initializer_list<const char*> examples,
                  const std::function<Exit()>& action);

    CLI::App& program_;
    std::function<Exit()> chosen_;
};

/// The `--json` flag that every report takes.
inline void declare_json(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print the report as JSON");
}

// Each is in a file of its name in this folder. main.cpp calls them in the order of the help.
void add_read_commands(Commands& commands);
void add_write_commands(Commands& commands);
void add_view(Commands& commands);
void add_resolve(Commands& commands);
void add_verify(Commands& commands);

}  // namespace yore::cli

#include "commands/save_options.hpp"
#include "reports/reports.hpp"
#include "schema/inferred_schema.hpp"

namespace yore::cli {
namespace {

template <void (*print)(const SaveFile&, bool)>
struct ReportCommand : OnSave {
    [[nodiscard]] Exit run() const {
        print(open_save(save), json);
        return Exit::fine;
    }
};

struct ShowCommand : OnSave {
    NumberOption id;
    NumberOption turn;

    void declare(CLI::App& command) {
        OnSave::declare(command);
        id.declare(command, "--id", "Only this entity, or \"global\"");
        turn.declare(command, "--turn", "As of the end of this turn");
    }
    [[nodiscard]] Exit run() const {
        print_entities(open_save(save), id.id(), turn.value(), json);
        return Exit::fine;
    }
};

struct HistoryCommand : OnSave {
    NumberOption id;
    std::optional<std::string> variable;

    void declare(CLI::App& command) {
        OnSave::declare(command);
        id.declare(command, "--id", "The entity, or \"global\"")->required();
        command.add_option("--var", variable, "Only this variable")->type_name("NAME");
    }
    [[nodiscard]] Exit run() const {
        print_history(open_save(save), *id.id(), variable, json);
        return Exit::fine;
    }
};

struct DiffCommand {
    std::string a;
    std::string b;
    bool json = false;

    void declare(CLI::App& command) {
        command.add_option("A", a, "The first save")->required();
        command.add_option("B", b, "The second save")->required();
        declare_json(command, json);
    }
    [[nodiscard]] Exit run() const {
        if (a == "-" && b == "-") throw Error{"only one of the saves can be standard input"};
        auto first = open_save(a);
        return print_differences(std::move(first), open_save(b), json) ? Exit::fine : Exit::failed;
    }
};

struct CheckCommand : OnSave {
    [[nodiscard]] Exit run() const { return print_check(save, json) ? Exit::fine : Exit::failed; }
};

}  // namespace

void add_read_commands(Commands& commands) {
    commands.add<ReportCommand<print_info>>(
        "info", "Sum up a save: versions, turn, entities, and bytes and changes by variable",
        {"yore info run.yore", "yore info --json run.yore"});
    commands.add<ShowCommand>("show", "Print entities and their values",
                              {"yore show run.yore", "yore show run.yore --id 12 --turn 40"});
    commands.add<HistoryCommand>("history", "Print each change of an entity, with its turn and cause",
                                 {"yore history run.yore --id 12", "yore history run.yore --id 12 --var health"});
    commands.add<DiffCommand>("diff", "Print what differs between two saves, and the first turn at which they part",
                              {"yore diff mine.yore theirs.yore"});
    commands.add<CheckCommand>("check", "Say whether a save is whole (exit 0) or damaged (exit 1)",
                               {"yore check run.yore"});
    commands.add<ReportCommand<print_schema>>("schema", "Print a C++ schema inferred from a save, and likely typos",
                                              {"yore schema run.yore > schema.hpp"});
}

}  // namespace yore::cli

#include "console.hpp"
#include "reports.hpp"
#include "save_options.hpp"
#include "view_page.hpp"
#include "wording.hpp"

#include "save/files/files.hpp"
#include "save/json/save.hpp"
#include "save/loading/loading.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <iostream>
#include <sstream>

namespace yore::cli {
namespace {

void declare_output(CLI::App& command, std::string& output) {
    command.add_option("-o,--output", output, "The save to write; never the input")->type_name("FILE")->required();
}

struct PruneCommand : OnSave {
    std::string output;
    NumberOption last;
    NumberOption turns;

    void declare(CLI::App& command) {
        OnSave::declare(command);
        declare_output(command, output);
        auto* by_changes =
            last.declare(command, "--last", "Keep each variable's N newest changes on each living entity");
        turns.declare(command, "--turns", "Keep the last N turns")->excludes(by_changes);
    }
    [[nodiscard]] Exit run() const {
        if (!last.value() && !turns.value()) throw Error{"say how much to keep, with --last N or --turns N"};
        check_distinct(save, output);
        auto opened = open_save(save);
        auto& line = opened.line;
        line.world =
            std::move(line.world).pruned(last.value() ? Keep::last(*last.value()) : Keep::turns(*turns.value()));
        const Turn first = detail::earliest_whole(line.world);
        line.forget_rests_before(first);
        const auto bytes = write_line(line, output);
        remarks_beside(output) << (json ? fmt::format(R"({{"bytes_before": {}, "bytes": {}, "first_turn": {}}})",
                                                      opened.bytes, bytes, first)
                                        : fmt::format("Wrote {}: {} bytes, from {}; its history is whole from turn {}.",
                                                      printable(output), bytes, opened.bytes, first))
                               << '\n';
        return Exit::fine;
    }
};

struct ExportCommand : OnSave {
    std::string output = "-";

    void declare(CLI::App& command) {
        OnSave::declare(command);
        command.add_option("-o,--output", output, "The file to write, instead of standard output")->type_name("FILE");
    }
    [[nodiscard]] Exit run() const {
        check_distinct(save, output);
        const auto opened = open_save(save);
        std::ostringstream text;
        text.exceptions(std::ios::badbit);  // Or it would swallow `bad_alloc`, and half a file would be written.
        detail::write_json_save(output == "-" ? std::cout : text, opened.line);
        if (output != "-") detail::write_atomically(output, text.view());
        return Exit::fine;
    }
};

struct ImportCommand {
    std::string file;
    std::string output;
    bool json = false;

    void declare(CLI::App& command) {
        command.add_option("JSON", file, "What \"yore export\" wrote, or a person did")->required();
        declare_output(command, output);
        declare_json(command, json);
    }
    [[nodiscard]] Exit run() const {
        check_distinct(file, output);
        const auto name = input_name(file);
        const auto imported = detail::read_json_save(read_input(file, detail::largest_json_save), name, nullptr);
        const auto line = detail::load_line_as_saved(imported.contents, printable(name));
        const auto bytes = write_line(line, output);
        std::string inferred;
        for (const auto* variable : imported.inferred) {
            inferred += inferred.empty() ? "" : ", ";
            inferred += json ? '{' + variable_json(variable->name, variable->type->tag) + '}' : variable->label();
        }
        auto& out = remarks_beside(output);
        if (json) {
            out << fmt::format(R"({{"turn": {}, "entities": {}, "bytes": {}, "inferred": [{}]}})", line.world.turn(),
                               line.world.size(), bytes, inferred)
                << '\n';
            return Exit::fine;
        }
        out << fmt::format("Wrote {}: {} at turn {}.\n", printable(output),
                           counted(line.world.size(), "entity", "entities"), line.world.turn());
        if (!inferred.empty()) out << "Types taken from the values: " << inferred << '\n';
        return Exit::fine;
    }
};

struct RecoverCommand : OnSave {
    std::string output;

    void declare(CLI::App& command) {
        OnSave::declare(command);
        declare_output(command, output);
    }
    [[nodiscard]] Exit run() const {
        check_distinct(save, output);
        recover_save(save, output, json);
        return Exit::fine;
    }
};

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
        write_output(output, inspector_page(open_save(save)));
        return Exit::fine;
    }
};

}  // namespace

void add_write_commands(Commands& commands) {
    commands.add<PruneCommand>(
        "prune", "Write a smaller save, with less past",
        {"yore prune run.yore -o small.yore --turns 100", "yore prune run.yore -o small.yore --last 1"});
    commands.add<ExportCommand>("export", "Print a whole save as JSON that people can edit",
                                {"yore export run.yore", "yore export run.yore -o run.json"});
    commands.add<ImportCommand>("import", "Make a save from JSON",
                                {"yore import run.json -o edited.yore",
                                 R"(echo '{"entities": [{"health": 95}]}' | yore import - -o new.yore)"});
    commands.add<RecoverCommand>("recover", "Salvage every turn before the damage",
                                 {"yore recover run.yore -o salvaged.yore"});
    commands.add<ViewCommand>("view", "Write the inspector for a save: one web page that works offline",
                              {"yore view run.yore -o run.html"});
}

}  // namespace yore::cli

#include "commands/save_options.hpp"
#include "io/console.hpp"
#include "reports/reports.hpp"
#include "reports/wording.hpp"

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
        opened.prune(last.value() ? Keep::last(*last.value()) : Keep::turns(*turns.value()));
        const Turn first = facts_of(opened.world()).whole_from;
        const auto before = opened.facts().size;
        const auto bytes = write_save(opened, output);
        auto& out = remarks_beside(output);
        if (json) {
            out << JsonObject{}.add("bytes_before", before).add("bytes", bytes).add("first_turn", first) << '\n';
        } else {
            out << fmt::format("Wrote {}: {} bytes, from {}; its history is whole from turn {}.\n", printable(output),
                               bytes, before, first);
        }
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
        opened.write_json(output == "-" ? std::cout : text);
        if (output != "-") write_file(output, text.view());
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
        const auto [made, inferred] = SaveFile::from_json(read_input(file, SaveFile::max_json_size), input_name(file));
        const World world = made.world();
        const auto bytes = write_save(made, output);
        auto& out = remarks_beside(output);
        if (json) {
            JsonArray variables;
            for (const AnyVar var : inferred) variables.add(with_variable(JsonObject{}, var));
            JsonObject report;
            report.add("turn", world.turn()).add("entities", world.size()).add("bytes", bytes);
            out << report.add("inferred", variables) << '\n';
            return Exit::fine;
        }
        out << fmt::format("Wrote {}: {} at turn {}.\n", printable(output), counted(world.size(), "entity", "entities"),
                           world.turn());
        if (!inferred.empty()) out << "Types taken from the values: " << labels_of(inferred) << '\n';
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
}

}  // namespace yore::cli

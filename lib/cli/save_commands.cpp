#include "command.hpp"
#include "console.hpp"
#include "reports.hpp"
#include "save/files.hpp"
#include "save/json_save.hpp"
#include "save/loading.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <charconv>
#include <iostream>

namespace yore::cli {
namespace {

/// A number is taken as text, since CLI11 would read 010 as eight.
class NumberOption {
public:
    CLI::Option* declare(CLI::App& command, const std::string& name, const std::string& help) {
        return option_ = command.add_option(name, text_, help)->type_name("N");
    }

    [[nodiscard]] std::optional<std::int64_t> value(std::int64_t most = detail::turn_limit) const {
        if (option_->count() == 0) return std::nullopt;
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), number);
        if (error == std::errc{} && end == text_.data() + text_.size() && number >= 0 && number <= most) return number;
        throw Error{
            fmt::format("{} must be a whole number from 0 to {}, not {}", option_->get_name(), most, quote(text_))};
    }

    [[nodiscard]] std::optional<Id> id() const {
        if (text_ == "global") return global;
        const auto number = value(detail::slot_limit - 1);
        return number ? std::optional{Id{static_cast<std::uint32_t>(*number)}} : std::nullopt;
    }

private:
    std::string text_;
    CLI::Option* option_ = nullptr;
};

/// A command that reports on one save.
struct OnSave {
    std::string save;
    bool json = false;

    void declare(CLI::App& command) {
        command.add_option("SAVE", save, "A save or an autosave")->required();
        declare_json(command, json);
    }
};

void declare_output(CLI::App& command, std::string& output) {
    command.add_option("-o,--output", output, "The save to write; never the input")->type_name("FILE")->required();
}

template <void (*print)(const OpenedSave&, bool)>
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
        const auto first = open_save(a);
        return print_differences(first, open_save(b), json) ? Exit::fine : Exit::failed;
    }
};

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
        detail::write_json_save(output == "-" ? std::cout : text, opened.line);
        if (output != "-") detail::write_atomically(output, text.str());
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

struct CheckCommand : OnSave {
    [[nodiscard]] Exit run() const { return print_check(save, json) ? Exit::fine : Exit::failed; }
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

void add_save_commands(Commands& commands) {
    commands.add<ReportCommand<print_info>>(
        "info", "Sum up a save: versions, turn, entities, and bytes and changes by variable",
        {"yore info run.yore", "yore info --json run.yore"});
    commands.add<ShowCommand>("show", "Print entities and their values",
                              {"yore show run.yore", "yore show run.yore --id 12 --turn 40"});
    commands.add<HistoryCommand>("history", "Print each change of an entity, with its turn and cause",
                                 {"yore history run.yore --id 12", "yore history run.yore --id 12 --var health"});
    commands.add<DiffCommand>("diff", "Print what differs between two saves, and the first turn at which they part",
                              {"yore diff mine.yore theirs.yore"});
    commands.add<PruneCommand>(
        "prune", "Write a smaller save, with less past",
        {"yore prune run.yore -o small.yore --turns 100", "yore prune run.yore -o small.yore --last 1"});
    commands.add<ExportCommand>("export", "Print a whole save as JSON that people can edit",
                                {"yore export run.yore", "yore export run.yore -o run.json"});
    commands.add<ImportCommand>("import", "Make a save from JSON",
                                {"yore import run.json -o edited.yore",
                                 R"(echo '{"entities": [{"health": 95}]}' | yore import - -o new.yore)"});
    commands.add<CheckCommand>("check", "Say whether a save is whole (exit 0) or damaged (exit 1)",
                               {"yore check run.yore"});
    commands.add<RecoverCommand>("recover", "Salvage every turn before the damage",
                                 {"yore recover run.yore -o salvaged.yore"});
    commands.add<ReportCommand<print_schema>>("schema", "Print a C++ schema inferred from a save, and likely typos",
                                              {"yore schema run.yore > schema.hpp"});
}

}  // namespace yore::cli

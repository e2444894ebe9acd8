#include "commands/command.hpp"
#include "io/console.hpp"

#include <yore/harness/notation.hpp>
#include <yore/harness/report.hpp>
#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {
namespace {

struct ResolveCommand {
    std::string file;
    bool json = false;
    bool lines = false;

    void declare(CLI::App& command) {
        command.add_option("FILE", file, "Scenarios in JSON or the ASCII notation")->required();
        declare_json(command, json);
        command.add_flag("--lines", lines, "Answer each line of standard input at once, as \"yore verify\" expects");
    }

    [[nodiscard]] Exit run() const {
        if (lines) return answer_lines();
        const auto scenarios = parse_scenarios(read_input(file), input_name(file));
        std::size_t checked = 0;
        std::size_t failed = 0;
        if (json) std::cout << '[';
        for (std::size_t i = 0; i < scenarios.size(); ++i) {
            if (i > 0) std::cout << (json ? ",\n " : "\n");
            const auto settle = [&](const auto& scenario) {
                checked += scenario.expect.empty() ? 0 : 1;
                failed += report(scenario, i + 1) ? 0 : 1;
            };
            std::visit(settle, scenarios[i]);
        }
        if (json) std::cout << "]\n";
        if (!json && checked > 0) std::cout << fmt::format("\n{} of {} as expected.\n", checked - failed, checked);
        return failed == 0 ? Exit::fine : Exit::failed;
    }

    /// Returns whether all is as expected.
    template <ScenarioPlace Place>
    [[nodiscard]] bool report(const BasicScenario<Place>& scenario, std::size_t number) const {
        const auto answer = resolve(scenario);
        const auto title = scenario.name.empty() ? fmt::format("scenario {}", number) : printable(scenario.name);
        if (json) {
            std::cout << to_json(scenario, answer);
        } else {
            std::cout << title << "\n\n" << draw(scenario, answer, use_colour() ? Colour::on : Colour::off);
            for (const auto& sentence : explain(scenario, answer)) std::cout << "  " << sentence << '\n';
        }
        const auto surprises = unmet(scenario, answer);
        for (const auto& surprise : surprises)
            (json ? std::cerr : std::cout) << "FAILED " << title << ": " << surprise << '\n';
        return surprises.empty();
    }

    [[nodiscard]] Exit answer_lines() const {
        if (file != "-") throw Error{"--lines reads standard input; write \"yore resolve --lines -\""};
        for (std::string line; std::getline(std::cin, line);) {
            if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
            for (const auto& any : parse_scenarios(line, "a line of standard input")) {
                std::visit([](const auto& scenario) { std::cout << to_json(scenario, resolve(scenario)) << '\n'; },
                           any);
            }
            std::cout.flush();
        }
        return Exit::fine;
    }
};

}  // namespace

void add_resolve(Commands& commands) {
    commands.add<ResolveCommand>("resolve", "Settle scenarios of simultaneous moves, draw them and check them",
                                 {"yore resolve scenarios.json", "yore resolve --json scenarios.json",
                                  R"(printf 'ab.\nrules: roguelike\na: right, strength 30\n' | yore resolve -)"});
}

}  // namespace yore::cli

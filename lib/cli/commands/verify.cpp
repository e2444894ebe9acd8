#include "commands/command.hpp"
#include "io/console.hpp"

#include <yore/harness/notation.hpp>
#include <yore/harness/outside.hpp>
#include <yore/harness/verify.hpp>
#include <yore/tools/io.hpp>
#include <yore/types/json_text.hpp>

#include <fmt/format.h>

#include <cmath>
#include <ostream>

namespace yore::cli {
namespace {

/// The numbers on both sides of one of `joints`.
std::pair<std::uint64_t, std::uint64_t> pair_in(std::string_view option, std::string_view text, std::string_view joints,
                                                std::string_view example) {
    const auto joint = text.find_first_of(joints);
    if (joint == std::string_view::npos) {
        throw Error{fmt::format("{} must look like {}, found \"{}\"", option, example, shortened(text))};
    }
    const auto what = fmt::format("each number of {}", option);
    return {parse_count(what, text.substr(0, joint), 0, INT32_MAX),
            parse_count(what, text.substr(joint + 1), 0, INT32_MAX)};
}

/// Numbers are taken as text, since CLI11 would read "-1" as a huge count, and "010" as eight.
struct VerifyCommand {
    std::string random = "10000";
    std::optional<std::string> exhaustive;
    std::string seed = "0";
    bool plain = false;
    bool bodies = false;
    std::optional<std::string> units;
    std::optional<std::string> rules;
    std::optional<std::string> against;
    std::optional<std::string> resolver;
    std::vector<std::string> invariants;
    bool exact = false;
    double timeout = 10;
    std::string shard = "1/1";
    std::string threads = "0";
    std::optional<std::string> output;
    bool json = false;

    void declare(CLI::App& command) {
        const auto text = [&](const char* name, auto& value, const char* type, const char* help) {
            const auto keep = [&value](const std::string& given) { value = given; };
            return command.add_option_function<std::string>(name, keep, help)->type_name(type);
        };
        auto* const count = text("--random", random, "N", "Try N random boards (the default, with 10000)");
        text("--exhaustive", exhaustive, "WxH", "Try every board of this size")->excludes(count);
        text("--seed", seed, "S", "Picks the random boards (default 0)");
        command.add_flag("--plain", plain, "Random boards have only walls, and one unit to a cell that holds or steps");
        command.add_flag("--bodies", bodies, "Boards have units of several cells too");
        text("--units", units, "N", "Boards have at most N units");
        text("--rules", rules, "RULES", "A preset, single rules, or both: \"roguelike, reach=2\"");
        auto* const outside = text("--resolver", resolver, "CMD", "Check this shell command, and not yore itself");
        auto* const same = command.add_flag("--exact", exact, "Also compare each unit's place with yore's own answer");
        auto* const own =
            command
                .add_option("--invariant", invariants, "Also ask this shell command about each answer; may be repeated")
                ->type_name("CMD")
                ->allow_extra_args(false);
        command.add_option("--timeout", timeout, "How long CMD may take for an answer (default 10)")
            ->type_name("SECONDS");
        text("--against", against, "RULES", "Find the smallest board on which these rules differ from --rules")
            ->excludes(outside)
            ->excludes(same)
            ->excludes(own);
        text("--shard", shard, "I/N", "Try only part I of N");
        text("--threads", threads, "N", "How many threads (default: one for each core; one with a CMD)");
        text("-o,--output", output, "FILE", "Write the failing scenario here too");
        declare_json(command, json);
    }

    [[nodiscard]] Boards boards() const {
        const auto chosen = rules ? parse_rules(*rules) : Rules{};
        const auto key = parse_count("--seed", seed, 0, UINT64_MAX);
        BoardOptions options{.bodies = bodies};
        if (units) options.most_units = static_cast<int>(parse_count("--units", *units, 1, INT32_MAX));
        if (!exhaustive)
            return Boards::random(parse_count("--random", random, 1, INT64_MAX), chosen, key,
                                  plain ? Variety::plain : Variety::full, options);
        const auto [width, height] = pair_in("--exhaustive", *exhaustive, "xX", "3x3");
        return Boards::exhaustive({static_cast<int>(width), static_cast<int>(height)}, chosen, options);
    }

    [[nodiscard]] Verdict judge(const Boards& all) const {
        const auto [index, count] = pair_in("--shard", shard, "/", "1/4");
        if (std::isnan(timeout) || timeout < 0.001 || timeout > 1e6)
            throw Error{"--timeout must be from 0.001 to 1000000 seconds"};
        Progress progress{"boards"};
        // Job runners number their jobs from 0 or from 1. With 0 standing for N, both cover every board once.
        Trial trial{.sweep = {static_cast<unsigned>(parse_count("--threads", threads, 0, 1024)),
                              {index == 0 ? count : index, count},
                              [&](std::uint64_t done, std::uint64_t total) { progress.show(done, total); }}};
        if (against) return compare(all, parse_rules(*against), trial.sweep);
        if (exact) trial.reference = own_resolver;
        const std::chrono::milliseconds patience{static_cast<std::int64_t>(timeout * 1000)};
        for (const auto& check : invariants) trial.invariants.push_back(outside_invariant(check, patience));
        if (resolver || !invariants.empty()) trial.sweep.threads = 1;
        return verify(resolver ? outside_resolver(*resolver, patience) : own_resolver, all, trial);
    }

    void print_text(std::ostream& out, const Verdict& verdict) const {
        if (verdict) {
            out << (against ? "The two rule sets agree on " : "Every invariant holds on ") << verdict.passed
                << " boards.\n";
            return;
        }
        const auto& failure = *verdict.failure;
        const bool shrunk = failure.fault.broken != Invariant::protocol;
        out << fmt::format("{} board {}{}\n", against ? "The rule sets differ on" : "FAILED on", failure.board,
                           shrunk ? ", shown here at its smallest." : ".");
        if (resolver && shrunk && !is_plain(failure.scenario))
            out << "It needs more than plain moves; --plain leaves such boards out.\n";
        out << describe(failure, use_colour() && output != "-" ? Colour::on : Colour::off);
    }

    static void print_json(std::ostream& out, const Verdict& verdict) {
        JsonObject report;
        report.add("ok", !verdict.failure).add("passed", verdict.passed);
        if (const auto& failure = verdict.failure) {
            report.add("board", failure->board)
                .add("invariant", name_of(failure->fault))
                .add("message", failure->fault.message)
                .add("scenario", JsonText::verbatim(to_json(failure->scenario)))
                .add("answer", JsonText::verbatim(to_json(failure->scenario, failure->answer)));
        }
        out << report << '\n';
    }

    [[nodiscard]] Exit run() const {
        const auto verdict = judge(boards());
        auto& out = remarks_beside(output.value_or(""));
        json ? print_json(out, verdict) : print_text(out, verdict);
        if (verdict) return Exit::fine;
        if (output) write_output(*output, to_json(verdict.failure->scenario) + '\n');
        return Exit::failed;
    }
};

}  // namespace

void add_verify(Commands& commands) {
    commands.add<VerifyCommand>("verify",
                                "Hold a resolver to the invariants, and find the smallest board that breaks one",
                                {"yore verify --exhaustive 3x3 --rules roguelike",
                                 "yore verify --random 5000 --plain --resolver 'python3 moves.py' -o failure.json",
                                 "yore verify --exhaustive 3x3 --bodies --units 2 --rules 'occupied=shove, sweep=true'",
                                 "yore verify --rules pommerman --against lux"});
}

}  // namespace yore::cli

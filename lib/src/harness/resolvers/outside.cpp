#include <yore/harness/outside.hpp>

#include "harness/resolvers/child.hpp"
#include "types/text/choice.hpp"
#include "types/text/lines.hpp"

#include <yore/harness/notation.hpp>

#include <fmt/format.h>

#include <array>
#include <mutex>

namespace yore {
namespace {

class Conversation {
public:
    /// `role` is what messages call the command.
    Conversation(const char* role, const std::string& command, std::chrono::milliseconds patience)
        : role_{role}, child_{command}, patience_{patience} {}

    /// What `read` makes of the reply. It throws `Error` if that is nonsense.
    template <class Read>
    auto ask(std::string question, const Read& read) {
        const std::scoped_lock lock{mutex_};
        if (!lost_.empty()) throw ResolverLost{lost_};
        std::optional<std::string> line;
        try {
            line = child_.ask(std::move(question), patience_);
            return read(*line);
        } catch (const Error& error) {
            lost_ = line ? fmt::format("The {} printed `{}`, which is no answer ({}).", role_, detail::excerpt(*line),
                                       error.what())
                         : fmt::format("The {} {}.", role_, error.what());
        }
        throw ResolverLost{lost_};
    }

private:
    const char* role_;
    detail::Child child_;
    std::chrono::milliseconds patience_;
    std::mutex mutex_;
    std::string lost_;  ///< Once set, its lines may no longer match our questions.
};

}  // namespace

Resolver outside_resolver(const std::string& command, std::chrono::milliseconds patience) {
    return [talk = std::make_shared<Conversation>("resolver", command, patience)](const Scenario& scenario) {
        return talk->ask(to_json(scenario), [&](const std::string& line) { return parse_answer(line, scenario); });
    };
}

CustomInvariant outside_invariant(const std::string& command, std::chrono::milliseconds patience) {
    const auto read_truth = [](const std::string& line) {
        static const std::array<std::string, 2> truths{"false", "true"};
        return detail::choose("answer", detail::trimmed(line), truths) == 1;
    };
    const auto talk = std::make_shared<Conversation>("invariant's command", command, patience);
    return {command, [talk, read_truth](const Scenario& scenario, const Answer& answer) {
                return talk->ask(
                    fmt::format(R"({{"scenario": {}, "answer": {}}})", to_json(scenario), to_json(scenario, answer)),
                    read_truth);
            }};
}

}  // namespace yore

#include <yore/harness/outside.hpp>

#include "harness/resolvers/child.hpp"
#include "types/text/choice.hpp"

#include <yore/harness/notation.hpp>

#include <fmt/format.h>

#include <mutex>

namespace yore {
namespace {

class Conversation {
public:
    Conversation(const std::string& command, std::chrono::milliseconds patience)
        : child_{command}, patience_{patience} {}

    Answer ask(const Scenario& scenario) {
        const std::scoped_lock lock{mutex_};
        if (!lost_.empty()) throw ResolverLost{lost_};
        std::optional<std::string> line;
        try {
            line = child_.ask(to_json(scenario), patience_);
            return parse_answer(*line, scenario);
        } catch (const Error& error) {
            lost_ = line ? fmt::format("The resolver printed `{}`, which is no answer ({}).", detail::excerpt(*line),
                                       error.what())
                         : fmt::format("The resolver {}.", error.what());
        }
        throw ResolverLost{lost_};
    }

private:
    detail::Child child_;
    std::chrono::milliseconds patience_;
    std::mutex mutex_;
    std::string lost_;  ///< Once set, its lines may no longer match our questions.
};

}  // namespace

Resolver outside_resolver(const std::string& command, std::chrono::milliseconds patience) {
    return [talk = std::make_shared<Conversation>(command, patience)](const Scenario& scenario) {
        return talk->ask(scenario);
    };
}

}  // namespace yore

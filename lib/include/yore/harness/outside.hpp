#pragma once

#include <yore/harness/verify.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/error.hpp>

#include <chrono>
#include <string>

namespace yore {

/// An outside resolver hung, died or printed nonsense, and cannot be asked again.
class YORE_VISIBLE ResolverLost : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::resolver_lost; }
};

/// Starts `command` once, through the shell. Each call writes it a scenario as a line of JSON and reads an answer as
/// one, or throws `ResolverLost`. Calls from several threads take turns.
///
/// With the last copy of the resolver, the command's input is closed; a second later, all that it started is ended.
/// On POSIX systems the same happens if this program is killed.
[[nodiscard]] YORE_API Resolver outside_resolver(const std::string& command,
                                                 std::chrono::milliseconds patience = std::chrono::seconds{10});

/// An invariant that `command` checks, and that is named after it. The command is run as an outside resolver is. It
/// reads
/// `{"scenario": ..., "answer": ...}` from each line, and prints `true` or `false`.
[[nodiscard]] YORE_API CustomInvariant outside_invariant(const std::string& command,
                                                         std::chrono::milliseconds patience = std::chrono::seconds{10});

}  // namespace yore

#pragma once

#include <chrono>
#include <memory>
#include <string>

namespace yore::detail {

/// A shell command that answers each line with a line. Its standard error is ours.
class Child {
public:
    explicit Child(const std::string& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    /// Closes its input, gives it a second to finish, and ends all that it started.
    ~Child();

    /// Throws `Error`, with what it did instead of answering, such as "exited with status 3 without answering".
    [[nodiscard]] std::string ask(std::string line, std::chrono::milliseconds patience);

private:
    struct Process;
    std::unique_ptr<Process> process_;
};

}  // namespace yore::detail

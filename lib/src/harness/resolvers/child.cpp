// Boost 1.74 does not know that libc++ has dropped std::result_of and std::unary_function.
#define BOOST_ASIO_HAS_STD_INVOKE_RESULT 1
#define BOOST_NO_CXX98_FUNCTION_BASE

#include "harness/resolvers/child.hpp"

#include <yore/types/error.hpp>

// Boost.Process 1.74 expects these of its includer, and Asio must come before the Windows headers.
#include <algorithm>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#if defined(__MINGW32__) && !defined(__kernel_entry)
#define __kernel_entry
#endif
#define BOOST_PROCESS_USE_STD_FS
#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/async.hpp>
#include <boost/process/v1/async_pipe.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/cmd.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/async.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/cmd.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/group.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
namespace bp = boost::process;
#endif

#include <csignal>
#include <optional>
#include <thread>

namespace yore::detail {
namespace {

#ifndef _WIN32
/// The terminal stops a process outside its foreground group that reads it, sets its modes or, under `stty tostop`,
/// writes to it. With these signals ignored, which children inherit, the read fails and the rest goes through.
constexpr std::string_view ignore_terminal_stops = "trap '' TTOU TTIN; ";
#endif

/// While it lives, a write of this thread to a closed pipe is an error, and not the end of the program.
class SurviveBrokenPipe {
#ifndef _WIN32
public:
    SurviveBrokenPipe() {
        sigemptyset(&broken_pipe_);
        sigaddset(&broken_pipe_, SIGPIPE);
        pthread_sigmask(SIG_BLOCK, &broken_pipe_, &before_);
    }
    SurviveBrokenPipe(const SurviveBrokenPipe&) = delete;
    SurviveBrokenPipe& operator=(const SurviveBrokenPipe&) = delete;
    ~SurviveBrokenPipe() {
        sigset_t pending;
        int taken = 0;
        if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1) sigwait(&broken_pipe_, &taken);
        pthread_sigmask(SIG_SETMASK, &before_, nullptr);
    }

private:
    sigset_t broken_pipe_{};
    sigset_t before_{};
#endif
};

}  // namespace

/// The processes of one command, which end when this program does, however it ends.
class ProcessFamily {
public:
    bp::group group;

#ifndef _WIN32
    /// Ctrl-C does not reach a group of its own. So its leader waits on a pipe that only this program holds open.
    ProcessFamily() {
        fcntl(lifeline_.native_sink(), F_SETFD, FD_CLOEXEC);
        leader_ = bp::child{bp::exe = "/bin/sh",
                            bp::args = std::vector<std::string>{"-c", "read -r line; sleep 1; kill -s KILL -- -$$"},
                            (bp::std_in < lifeline_),
                            (bp::std_out > bp::null),
                            (bp::std_err > bp::null),
                            group};
    }
    ProcessFamily(const ProcessFamily&) = delete;
    ProcessFamily& operator=(const ProcessFamily&) = delete;
    ~ProcessFamily() {
        std::error_code ignored;
        if (group.valid()) group.terminate(ignored);
        leader_.wait(ignored);
    }

    /// The terminal stops a whole group, so the leader shows it whichever member was the cause.
    [[nodiscard]] bool stopped_by_terminal() const {
        siginfo_t info{};
        waitid(P_PID, static_cast<id_t>(leader_.id()), &info, WSTOPPED | WNOHANG | WNOWAIT);
        return info.si_pid != 0 && (info.si_status == SIGTTIN || info.si_status == SIGTTOU);
    }

private:
    bp::pipe lifeline_;
    bp::child leader_;
#endif
};

struct Child::Process {
    explicit Process(const std::string& command)
#ifdef _WIN32
        : child{bp::cmd = "cmd.exe /s /c \"" + command + '"', (bp::std_in < input), (bp::std_out > output),
                family.group} {
#else
        : child{bp::exe = "/bin/sh",
                bp::args = std::vector<std::string>{"-c", std::string{ignore_terminal_stops} + command},
                (bp::std_in < input), (bp::std_out > output), family.group} {
        // Or the next child would hold this one's input open.
        fcntl(input.native_sink(), F_SETFD, FD_CLOEXEC);
#endif
    }

    /// `wait_for` is documented as unreliable, so this polls.
    bool exits_soon() {
        std::error_code ignored;
        for (int tries = 0; tries < 200; ++tries) {
            if (!child.running(ignored)) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        return false;
    }

    std::string how_it_ended() {
        if (!exits_soon()) return "closed its output";
#ifndef _WIN32
        if (const int status = child.native_exit_code(); WIFSIGNALED(status)) {
            return "was killed by signal " + std::to_string(WTERMSIG(status));
        }
#endif
        return "exited with status " + std::to_string(child.exit_code());
    }

    ProcessFamily family;  ///< First, so that its leader inherits neither pipe.
    boost::asio::io_context events;
    bp::async_pipe input{events};
    bp::async_pipe output{events};
    bp::child child;
    // Members, since an operation that timed out still refers to them.
    std::string question;
    std::string unread;
    bool written = false;
    std::optional<boost::system::error_code> read;
};

Child::Child(const std::string& command) try : process_{std::make_unique<Process>(command)} {
} catch (const std::system_error& error) {
    throw Error{std::string{"cannot start the shell: "} + error.what()};
}

Child::~Child() {
    boost::system::error_code unclosed;
    process_->input.close(unclosed);
    const bool exited = process_->exits_soon();
    std::error_code ignored;
    process_->family.group.terminate(ignored);
    if (!exited) process_->child.wait(ignored);
}

std::string Child::ask(std::string line, std::chrono::milliseconds patience) {
    constexpr std::size_t longest_answer = std::size_t{64} << 20U;
    [[maybe_unused]] const SurviveBrokenPipe guard;
    auto& run = *process_;
    run.question = std::move(line) + '\n';
    run.written = false;
    run.read.reset();
    // A failed write needs no report of its own: no answer will come.
    boost::asio::async_write(run.input, boost::asio::buffer(run.question), [&run](auto, auto) { run.written = true; });
    boost::asio::async_read_until(run.output, boost::asio::dynamic_buffer(run.unread, longest_answer), '\n',
                                  [&run](auto error, auto) { run.read = error; });
    run.events.restart();
    run.events.run_for(patience);

    const auto waited = std::to_string(patience.count()) + " ms";
#ifndef _WIN32
    if (!run.read && run.family.stopped_by_terminal()) {
        throw Error{
            "was stopped for using the terminal, as a background job is; have it leave SIGTTIN and SIGTTOU ignored, "
            "and read only its standard input"};
    }
#endif
    if (!run.read) throw Error{"gave no answer within " + waited + " (it must end each with a newline, and flush it)"};
    if (*run.read == boost::asio::error::not_found) throw Error{"printed 64 MB without a newline"};
    if (*run.read && run.unread.empty()) throw Error{run.how_it_ended() + " without answering"};
    if (!run.written) throw Error{"did not read its input within " + waited};
    // Whatever came after the line goes with it, or it would pass for the next answer.
    auto answer = std::exchange(run.unread, {});
    return answer.erase(answer.find_last_not_of("\r\n") + 1);
}

}  // namespace yore::detail

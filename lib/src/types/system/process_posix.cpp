#include "types/system/posix.hpp"
#include "types/system/process.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <new>
#include <thread>

namespace yore::detail {
namespace {

std::atomic<int> threads_at_work{0};

/// Never destroyed, so that a global can save as the program ends.
std::mutex& fork_mutex() {
    static auto* const mutex = new std::mutex;
    return *mutex;
}

void before_fork() {
    fork_mutex().lock();
    while (threads_at_work > 0) std::this_thread::sleep_for(std::chrono::milliseconds{1});
}

void after_fork() { fork_mutex().unlock(); }

void after_fork_in_child() {
    close_inherited_locks();
    after_fork();
}

/// A new thread starts with its maker's mask.
class SignalsBlocked {
public:
    SignalsBlocked() {
        sigset_t all;
        sigfillset(&all);
        for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&all, fault);
        ::pthread_sigmask(SIG_BLOCK, &all, &before_);
    }
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;
    ~SignalsBlocked() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

}  // namespace

std::uint64_t process_id() { return static_cast<std::uint64_t>(::getpid()); }

std::unique_lock<std::mutex> hold_off_fork() {
    static std::mutex& mutex = []() -> std::mutex& {
        std::mutex& made = fork_mutex();
        if (::pthread_atfork(before_fork, after_fork, after_fork_in_child) != 0) throw std::bad_alloc{};
        return made;
    }();
    return std::unique_lock{mutex};
}

void start_thread(std::function<void()> work) {
    const auto no_fork = hold_off_fork();
    const SignalsBlocked blocked;
    std::thread{[job = std::move(work)]() mutable {
        job();
        job = nullptr;
        --threads_at_work;
    }}.detach();
    ++threads_at_work;
}

}  // namespace yore::detail

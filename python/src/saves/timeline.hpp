#pragma once

#include "world/views.hpp"

#include <deque>

namespace yore::python {

[[nodiscard]] inline Autosave autosave_from(int every) {
    if (every < 0) throw Error{"autosave_every cannot be negative; 0 saves only at rest points"};
    return Autosave::every_turns(every);
}

/// `yore.Timeline`. It is used by one thread at a time: while one has it, a call by any other throws `StaleHandle`.
class TimelineObject {
public:
    /// `keep` is the timeline's own, for its copies.
    TimelineObject(Timeline timeline, Keep keep, bool saves);
    TimelineObject(const TimelineObject&) = delete;
    TimelineObject& operator=(const TimelineObject&) = delete;
    ~TimelineObject();

    /// For a quick call that changes nothing. Throws `StaleHandle` if it is closed, busy or in a step.
    [[nodiscard]] Timeline& get() {
        if (state_ != State::idle) refuse();
        return *timeline_;
    }

    /// Calls `work(timeline)`, and then the observers. The GIL is released if it may write a file, or `is_long`.
    template <class Work>
    void change(Work work, bool is_long = false) {
        Timeline& held = get();
        {
            struct Free {
                State& state;
                ~Free() { state = State::idle; }
            } const free{state_ = State::busy};
            saves_ || is_long ? without_gil([&] { work(held); }) : work(held);
        }
        if (!notices_.empty()) tell_observers();
    }

    [[nodiscard]] std::unique_ptr<Transaction> begin_step();
    void end_step() { state_ = State::idle; }

    void add_observer(nb::handle observer);
    /// Writes what is not yet saved, and frees the file even if that fails.
    void close();
    [[nodiscard]] nb::object fork();
    [[nodiscard]] nb::str show();

    /// For the cycle collector: an observer often refers to its timeline.
    static int traverse(PyObject* self, visitproc visit, void* arg);
    static int clear(PyObject* self);
    static void flush_all();

private:
    enum class State : std::uint8_t { idle, stepping, busy, closed };
    struct Notice {
        std::size_t observer;
        Commit commit;
    };

    [[noreturn]] void refuse() const;
    void tell_observers();

    State state_ = State::idle;
    bool saves_;
    bool telling_ = false;
    Keep keep_;
    std::vector<nb::object> observers_;
    /// The library's observers only add to these, so that no Python code runs in the middle of its calls.
    std::deque<Notice> notices_;
    std::optional<Timeline> timeline_;
};

}  // namespace yore::python

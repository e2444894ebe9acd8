#include "saves/timeline.hpp"

#include <set>

namespace yore::python {
namespace {

std::set<TimelineObject*>& timelines_with_files() {
    static auto& all = *new std::set<TimelineObject*>;  // Never destroyed: Python may drop a timeline later.
    return all;
}

nb::object commit_to_python(const Commit& commit) {
    static constinit Imported commit_class{"yore._records", "Commit"};
    constexpr std::array causes{"step", "undo", "redo", "rollback", "restore", "load"};
    nb::list names;
    for (const auto& name : commit.names()) names.append(to_python(name));
    return named_tuple(*commit_class, to_python(causes.at(static_cast<std::size_t>(commit.cause))),
                       to_python(commit.world), nb::object{nb::tuple{names}});
}

}  // namespace

TimelineObject::TimelineObject(Timeline timeline, Keep keep, bool saves)
    : saves_{saves}, keep_{std::move(keep)}, timeline_{std::move(timeline)} {
    if (saves_) timelines_with_files().insert(this);
}

TimelineObject::~TimelineObject() {
    if (saves_) timelines_with_files().erase(this);
}

void TimelineObject::refuse() const {
    if (state_ == State::closed) throw StaleHandle{"this timeline is closed"};
    throw StaleHandle{state_ == State::stepping
                          ? "this timeline is in the middle of a step; inside a step, read the draft"
                          : "this timeline is in the middle of another call; hand other threads its world instead"};
}

std::unique_ptr<Transaction> TimelineObject::begin_step() {
    auto step = std::make_unique<Transaction>(get());
    state_ = State::stepping;
    return step;
}

void TimelineObject::add_observer(nb::handle observer) {
    static_cast<void>(get());
    observers_.push_back(nb::borrow(observer));
    change([&, index = observers_.size() - 1](Timeline& held) {
        held.on_commit([this, index](const Commit& commit) { notices_.push_back({index, commit}); });
    });
}

void TimelineObject::tell_observers() {
    static constinit Imported tell{"yore._errors", "tell_observer"};
    if (std::exchange(telling_, true)) return;
    struct Done {
        bool& telling;
        ~Done() { telling = false; }
    } const done{telling_};
    // Once another thread has the timeline, the notices are that thread's to tell.
    while (state_ != State::busy && !notices_.empty()) {
        const Notice notice = std::move(notices_.front());
        notices_.pop_front();
        if (notice.observer >= observers_.size()) continue;
        const nb::object observer = observers_[notice.observer];
        call(*tell, observer, commit_to_python(notice.commit));
    }
}

void TimelineObject::close() {
    if (state_ == State::closed) return;
    Timeline closing = std::move(get());
    state_ = State::closed;
    notices_.clear();
    const auto observers = std::exchange(observers_, {});
    without_gil([&] { Timeline{std::move(closing)}.flush(); });
}

nb::object TimelineObject::fork() {
    return make_instance<TimelineObject>(Timeline{get().world(), {.keep = keep_}}, keep_, false);
}

nb::str TimelineObject::show() {
    if (state_ != State::idle) return nb::str{state_ == State::closed ? "<Timeline, closed>" : "<Timeline in use>"};
    return nb::str{"<Timeline at turn {} of {} to {}>"}.format(get().world().turn(), get().earliest(), get().latest());
}

int TimelineObject::traverse(PyObject* self, visitproc visit, void* arg) {
    Py_VISIT(Py_TYPE(self));
    if (!nb::inst_ready(self)) return 0;
    for (const nb::object& observer : nb::inst_ptr<TimelineObject>(self)->observers_) Py_VISIT(observer.ptr());
    return 0;
}

int TimelineObject::clear(PyObject* self) {
    if (nb::inst_ready(self)) std::exchange(nb::inst_ptr<TimelineObject>(self)->observers_, {}).clear();
    return 0;
}

void TimelineObject::flush_all() {
    static constinit Imported warn{"yore._errors", "warn"};
    std::vector<std::string> failures;
    for (TimelineObject* timeline : timelines_with_files()) {
        try {
            if (timeline->state_ == State::idle) timeline->get().flush();
        } catch (const Error& error) {
            failures.emplace_back(error.what());
        }
    }
    for (const auto& failure : failures) call(*warn, to_python(failure));
}

}  // namespace yore::python

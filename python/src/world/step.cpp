// The beginning and the end of a `DraftObject`.

#include "saves/timeline.hpp"

#include <thread>

namespace yore::python {

DraftObject::DraftObject(nb::object timeline, std::string cause, Id by)
    : state_{State::waiting}, timeline_{std::move(timeline)}, cause_{std::move(cause)}, by_{by} {}

DraftObject::DraftObject(Draft& lent) : state_{State::open}, handle_{lent} {}

DraftObject::~DraftObject() {
    if (!transaction_) return;
    transaction_.reset();
    nb::inst_ptr<TimelineObject>(timeline_)->end_step();
}

void DraftObject::refuse() const {
    if (state_ == State::waiting) throw StaleHandle{"this step has not begun; write `with game.step() as next:`"};
    throw StaleHandle{state_ == State::in_use
                          ? "this draft is in the middle of another call, and cannot be used until that returns"
                          : "this draft belongs to a step that has ended; use the draft of a new step"};
}

void DraftObject::lend(Draft& draft, const std::function<void(nb::handle)>& use) {
    struct Loan {
        nb::object object;
        ~Loan() {
            // Another thread may be at work on the draft, which is about to go.
            auto& lent = *nb::inst_ptr<DraftObject>(object);
            while (lent.state_ == State::in_use) without_gil([] { std::this_thread::yield(); });
            lent.state_ = State::ended;
        }
    } const loan{make_instance<DraftObject>(draft)};
    use(loan.object);
}

void DraftObject::begin() {
    if (state_ != State::waiting) throw StaleHandle{"this step has begun already; ask the timeline for another"};
    transaction_ = nb::inst_ptr<TimelineObject>(timeline_)->begin_step();
    handle_.emplace(transaction_->draft());
    state_ = State::open;
    if (!cause_.empty() || by_ != Id{}) draft().because(cause_, by_);
}

void DraftObject::end(bool commits) {
    cancelled_ = draft().cancelled();
    if (!transaction_) throw StaleHandle{"this draft was lent to a function, and its step ends when that returns"};
    state_ = State::ended;
    const nb::object owner = std::move(timeline_);
    auto& timeline = *nb::inst_ptr<TimelineObject>(owner);
    timeline.end_step();
    timeline.change([&](Timeline& /*held*/) {
        const std::unique_ptr<Transaction> step = std::move(transaction_);
        commits ? static_cast<void>(step->commit()) : step->abandon();
    });
}

}  // namespace yore::python

#pragma once

#include "world/access.hpp"

namespace yore::detail {

/// A step between its beginning and its end. The draft has the world's state until `commit` or `take_back`, of which
/// exactly one must be called, unless `run` throws.
class Access::OpenStep {
public:
    /// Its writes are stamped `turns` after the world's turn.
    OpenStep(World& world, Turn turns);

    [[nodiscard]] Draft& draft() { return draft_; }

    /// Takes the step back if `action` throws.
    template <class Action>
    void run(Action action) {
        try {
            action(draft_);
        } catch (...) {
            take_back();
            throw;
        }
    }

    /// False if the draft was cancelled. Then, and if it throws, the step has been taken back.
    bool commit();
    void take_back();

    /// For a draft that outlives its step: every use of it then throws.
    void disable_draft() noexcept;

private:
    static Draft take_state(World& world, Turn turns);

    World& world_;
    Turn start_;
    Turn turns_;
    /// A shared state is left whole anyway. One that is not is written in place, and its log is the way back.
    Ref<State> original_;
    Lineage lineage_;
    Draft draft_;
};

}  // namespace yore::detail

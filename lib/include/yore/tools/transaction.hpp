#pragma once

#include <yore/timeline/timeline.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A step that is begun in one call and ended in another, for a caller that cannot put it in a function, such as a
/// `with` block in Python. Until it ends, its draft is the only way in: using the world or the timeline throws.
class Transaction {
public:
    /// Steps the world in place. The world must stay where it is, unassigned, until the transaction ends.
    explicit YORE_API Transaction(World& world);
    /// The timeline may be moved or destroyed meanwhile, as in its own step.
    explicit YORE_API Transaction(Timeline& timeline);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    /// Abandons the step if it is still open.
    YORE_API ~Transaction();

    [[nodiscard]] YORE_API bool is_open() const noexcept;

    /// The reference lasts as long as this object. Once the step has ended, its reads and writes throw `StaleHandle`.
    [[nodiscard]] YORE_API Draft& draft();

    /// Ends the step as the return of a step's function does: false if the draft was cancelled. If it throws what a
    /// step can, the step has been abandoned. Throws `StaleHandle` if the step had ended already.
    YORE_API bool commit();
    /// Leaves the world as it was before the step. Does nothing if the step has ended.
    YORE_API void abandon();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// A reference to any step's draft that may outlive it, as one that is handed to a script may.
class DraftHandle {
public:
    /// What `Draft::because` was told.
    struct Cause {
        std::string text;
        Id by;
    };

    explicit YORE_API DraftHandle(Draft& draft);

    [[nodiscard]] bool is_stale() const noexcept { return !token_ || token_->draft == nullptr; }

    /// These throw `StaleHandle` once the step has ended.
    [[nodiscard]] YORE_API Draft& operator*() const;
    [[nodiscard]] Draft* operator->() const { return &**this; }
    /// Of the next write, so that a script can give another for a while and then bring this one back.
    [[nodiscard]] YORE_API Cause cause() const;

private:
    detail::Ref<detail::DraftToken> token_;
};

}  // namespace yore

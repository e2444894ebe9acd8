#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/open_columns.hpp>
#include <yore/world/detail/state.hpp>

namespace yore {
class Draft;
}

namespace yore::detail {

/// Names a draft until its step ends. Any thread may let go of it.
struct DraftToken : Counted, BlockCached {
    Draft* draft = nullptr;
};

YORE_API void dispose(DraftToken* token) noexcept;

/// What a draft shares with its queries and its random streams. They may outlive it, and then throw.
struct StepLink : CountedByOneThread, BlockCached {
    static constexpr std::uint64_t one_move = std::uint64_t{1} << 32U;

    Draft* draft = nullptr;  ///< Null once the step has ended.
    const Ref<State>* state = nullptr;
    OpenColumns* open = nullptr;
    /// Counts the writes that may have changed a query's rows, and in its upper half those that may have moved a page
    /// from under it.
    std::uint64_t reshapes = 0;
    /// A bit for each variable that the step has queried, by its key modulo 64.
    std::uint64_t queried = 0;
    /// An `Rng` counts its draws in place for as long as this stays the same.
    std::uint64_t stream_epoch = 1;
    /// The one that was opened last, since a game tends to ask for it again.
    struct {
        std::uint64_t epoch = 0;
        std::uint64_t name_hash = 0;
        std::uint64_t* draws = nullptr;
    } last_stream;
    /// A reference into a box has been handed out since a large value was last packed.
    bool lent = false;
    Ref<DraftToken> token;  ///< Null until a `DraftHandle` needs it.

    /// Before the state is shared, or anything is worked out from it and kept.
    void revoke() {
        open->clear();
        ++stream_epoch;
    }
    /// From now on, whatever holds this link throws.
    void end() {
        draft = nullptr;
        if (token) const_cast<DraftToken&>(*token).draft = nullptr;
        revoke();
        reshapes += one_move;
    }
    /// Before a write that adds or erases a value of that variable.
    void note_new_rows(std::uint32_t column_key) { reshapes += queried >> (column_key % page_size) & 1U; }
    /// Before one that may add or replace a page of it.
    void note_new_pages(std::uint32_t column_key) { reshapes += (queried >> (column_key % page_size) & 1U) * one_move; }
    /// Whether a page may have moved between two values of `reshapes`.
    [[nodiscard]] static bool moved(std::uint64_t before, std::uint64_t after) { return after - before >= one_move; }

    /// Throws if the step has ended.
    [[nodiscard, YORE_ALWAYS_INLINE]] const State& current() const {
        if (draft == nullptr || !*state) refuse();
        return **state;
    }
    [[noreturn]] YORE_API void refuse() const;
};

YORE_API void dispose(StepLink* link) noexcept;

}  // namespace yore::detail

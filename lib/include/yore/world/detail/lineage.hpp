#pragma once

#include <yore/types/detail/block_cache.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/ref.hpp>

namespace yore::detail {

struct Column;

/// Ids that were given out one after another along one line of play, from `own_first` on.
struct IdRange : Counted, BlockCached {
    Ref<IdRange> older;
    std::uint64_t serial = 0;  ///< Names it in every chain, and is greater than any older one's.
    /// From here to `own_first` lay ranges that were dropped, since their entities were gone even from history.
    std::uint32_t first = 0;
    std::uint32_t own_first = 0;
    std::uint32_t depth = 0;  ///< How many ranges are older.
    mutable std::atomic<std::uint32_t> next{0};
};

YORE_API void dispose(IdRange* range) noexcept;

/// Tells whether two worlds mean one entity by an id. Two unrelated worlds never do, and nor do two forks, or a game
/// before and after an undo, that each spawned their own. It is neither saved nor hashed.
class Lineage {
public:
    /// Unrelated to any other.
    YORE_API Lineage() noexcept;

    /// Notes that the world with these entities is about to give out that id. Amortised O(1), and the memory follows
    /// the entities and their history.
    void claim(std::uint32_t number, const Column& entities) {
        const bool alone = one_thread() && newest_ && newest_->next.load(std::memory_order_relaxed) == number;
        alone ? newest_->next.store(number + 1, std::memory_order_relaxed) : claim_or_branch(number, entities);
    }

    [[nodiscard]] bool related_to(const Lineage& other) const { return family_ == other.family_; }
    /// For an id that both have given out. Also true if it names nobody that the other still knows.
    [[nodiscard]] YORE_API bool agrees_on(std::uint32_t number, const Lineage& other) const;
    /// Whether that is sure of every id below `end`, in O(1), given that the other has given out those below its own.
    [[nodiscard]] bool agrees_up_to(std::uint32_t end, const Lineage& other, std::uint32_t others_end) const {
        return related_to(other) && newest_.get() == other.newest_.get() && end <= others_end;
    }

private:
    YORE_API void claim_or_branch(std::uint32_t number, const Column& entities);

    std::uint64_t family_;
    Ref<IdRange> newest_;
};

}  // namespace yore::detail

#include <yore/world/detail/lineage.hpp>

namespace yore::detail {
namespace {

constexpr std::uint32_t most_ranges = 256;

/// The range that gave out the number, or null if that was before them all. `cut` says whether some were forgotten.
const IdRange* range_of(const IdRange* range, std::uint32_t number, bool& cut) {
    for (; range != nullptr && range->first > number; range = range->older.get()) cut = cut || range->cut;
    return range;
}

}  // namespace

void dispose(IdRange* range) noexcept { delete range; }

Lineage::Lineage() noexcept {
    static constinit std::atomic<std::uint64_t> families{0};
    family_ = ++families;
}

void Lineage::claim_or_branch(std::uint32_t number) {
    if (auto expected = number; newest_ && newest_->next.compare_exchange_strong(expected, number + 1)) return;
    Ref<IdRange> fresh{new IdRange};
    IdRange& range = *fresh.sole();
    const IdRange* older = range_of(newest_.get(), number - 1, range.cut);
    if (older != nullptr && older->depth == most_ranges) {
        range.cut = true;
    } else if (older != nullptr) {
        range.older = Ref<IdRange>::share(older);
        range.depth = older->depth + 1;
    }
    range.first = number;
    range.next = number + 1;
    newest_ = std::move(fresh);
}

bool Lineage::agrees_on(std::uint32_t number, const Lineage& other) const {
    bool cut = false;
    const IdRange* own = range_of(newest_.get(), number, cut);
    const IdRange* others = range_of(other.newest_.get(), number, cut);
    return related_to(other) && (own == others || cut);
}

}  // namespace yore::detail

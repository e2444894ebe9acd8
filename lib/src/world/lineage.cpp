#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/mix.hpp>
#include <yore/world/detail/lineage.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr std::uint32_t short_chain = 256;

std::uint64_t next_serial() {
    static constinit std::atomic<std::uint64_t> last{0};
    return ++last;
}

/// The range that gave out the number or stands for the one that did, or null if that was before them all.
const IdRange* range_of(const IdRange* range, std::uint32_t number) {
    while (range != nullptr && range->first > number) range = range->older.get();
    return range;
}

Ref<IdRange> range_after(Ref<IdRange> older, std::uint64_t serial, std::uint32_t first, std::uint32_t own_first) {
    Ref<IdRange> fresh{new IdRange};
    IdRange& range = *fresh.sole();
    range.depth = older ? older->depth + 1 : 0;
    range.older = std::move(older);
    range.serial = serial;
    range.first = first;
    range.own_first = own_first;
    range.next = own_first + 1;
    return fresh;
}

/// By lot, and not at some depth, or every fork of a world at that depth would pay for it.
bool is_due_for_thinning(const IdRange& range, const Column& entities) {
    const auto& records = entities.log.records;
    const std::uint64_t cost = std::uint64_t{range.depth} + entities.cells.count() + (records.end() - records.begin());
    return range.depth >= short_chain && mix(range.serial) % (cost / 4) == 0;
}

/// A copy of the chain without the ranges in which no entity is alive, or could be again after an undo.
Ref<IdRange> thinned(const IdRange& newest, const Column& entities) {
    std::vector<const IdRange*> chain;
    for (const IdRange* range = &newest; range != nullptr; range = range->older.get()) chain.push_back(range);
    std::vector<bool> needed(chain.size() + 1);
    const auto need = [&](std::uint32_t entity) {
        const auto is_later = [&](const IdRange* range) { return range->first > entity; };
        needed[static_cast<std::size_t>(std::ranges::partition_point(chain, is_later) - chain.begin())] = true;
    };
    needed[0] = true;
    entities.cells.each([&](std::uint32_t entity, const void*) { need(entity); });
    const ChangeLog& log = entities.log;
    log.each_record(log.records.begin(), log.records.end(),
                    [&](const Record& record, std::uint32_t) { need(record.entity()); });
    Ref<IdRange> kept;
    std::uint32_t first = UINT32_MAX;
    for (std::size_t i = chain.size(); i-- > 0;) {
        first = std::min(first, chain[i]->first);
        if (needed[i])
            kept =
                range_after(std::move(kept), chain[i]->serial, std::exchange(first, UINT32_MAX), chain[i]->own_first);
    }
    return kept;
}

}  // namespace

void dispose(IdRange* range) noexcept {
    // In a loop, since a chain may be too long for the stack.
    for (Ref<IdRange> older = std::move(range->older); older.sole() != nullptr;) older = std::move(older.sole()->older);
    delete range;
}

Lineage::Lineage() noexcept : family_{next_serial()} {}

void Lineage::claim_or_branch(std::uint32_t number, const Column& entities) {
    if (auto expected = number; newest_ && newest_->next.compare_exchange_strong(expected, number + 1)) return;
    newest_ = range_after(Ref<IdRange>::share(range_of(newest_.get(), number - 1)), next_serial(), number, number);
    if (is_due_for_thinning(*newest_, entities)) newest_ = thinned(*newest_, entities);
}

bool Lineage::agrees_on(std::uint32_t number, const Lineage& other) const {
    if (!related_to(other)) return false;
    const auto serial_of = [](const IdRange* range) { return range != nullptr ? range->serial : 0; };
    // They agree on every id below the first range that only one of them has.
    const IdRange* own = newest_.get();
    const IdRange* others = other.newest_.get();
    while (serial_of(own) != serial_of(others)) {
        const IdRange*& later = serial_of(own) > serial_of(others) ? own : others;
        if (later->first <= number) {
            const IdRange* range = range_of(others, number);
            return range != nullptr && number < range->own_first;
        }
        later = later->older.get();
    }
    return true;
}

}  // namespace yore::detail

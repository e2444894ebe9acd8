#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "types/system/log.hpp"
#include "world/access.hpp"

#include <fmt/format.h>

#include <mutex>

namespace yore {
namespace detail {
namespace {

/// A sum, so that a change updates it without a look at the other values.
std::uint64_t sum_of_values(const Column& column, Out& bytes) try {
    const Log& log = column.log;
    const HashCache& cache = column.hashed;
    if (cache.now_at.load(std::memory_order_acquire) == log.records.end())
        return cache.now.load(std::memory_order_relaxed);
    const auto hash_of = [&](std::uint32_t slot, const void* cell) -> std::uint64_t {
        if (cell == nullptr) return 0;
        bytes.clear();
        encode_canonical(bytes, column.type(), value_in(column.cells.layout(), cell), HashVersion::every_cell);
        // A stream's slot depends on the order of first use, and its value names it anyway.
        return mix(hash_bytes(bytes.view()) + (column.variable->slot == streams_slot ? 0 : mix(slot + golden_gamma)));
    };
    std::uint64_t sum = 0;
    const auto from = cache.earlier_at;
    if (from >= log.records.begin() && from <= log.records.end() && log.records.end() - from < column.cells.count()) {
        sum = cache.earlier;
        log.each_record(from, log.records.end(), [&](const Record& record, std::uint32_t) {
            if (record.previous > from) return;
            sum += hash_of(record.slot(), column.cells.find(record.slot())) - hash_of(record.slot(), record.old());
        });
    } else {
        column.cells.each(
            [&](std::uint32_t slot, const Page& page) { sum += hash_of(slot, page.find(slot, page.layout.size)); });
    }
    cache.now.store(sum, std::memory_order_relaxed);
    cache.now_at.store(log.records.end(), std::memory_order_release);
    return sum;
} catch (const Error& error) {
    throw Error{fmt::format("cannot hash {}: {}", column.variable->label(), error.what())};
}

std::uint64_t share_of(const Column& column, Out& bytes) {
    return mix(sum_of_values(column, bytes) + column.name_hash);
}

/// Once for each variable. Without it, a forgotten YORE_ENUM would make a search take different worlds for one.
void warn_unhashed(const Variable& variable) {
    struct Told {
        std::mutex mutex;
        std::set<const Variable*> variables;
    };
    static auto& told = *new Told;  // Never destroyed, like every variable.
    if (const std::scoped_lock lock{told.mutex}; !told.variables.insert(&variable).second) return;
    warn(fmt::format("hash() leaves out {}: {}", variable.label(), why_unsavable(*variable.type)));
}

}  // namespace

std::uint64_t share_of_hash(const Variable& variable, const void* cell) {
    Column column{variable};
    column.cells.assign(global.number(), cell);
    Out bytes;
    return share_of(column, bytes);
}

}  // namespace detail

std::uint64_t View::hash() const {
    using detail::mix;
    const detail::State& own = state();
    std::uint64_t total = mix(mix(own.seed + detail::golden_gamma) + own.next_id);
    detail::Out bytes;
    for (const auto& column : own.columns) {
        if (!column || !detail::lasts(own, *column->variable)) continue;
        const detail::Variable& variable = *column->variable;
        if (!column->type().savable) {
            if (column->cells.count() != 0) detail::warn_unhashed(variable);
            continue;
        }
        if (column->has_gaps()) {
            throw Pruned{
                fmt::format("the hash at turn {} cannot be known: {} was pruned there", own.turn, variable.label())};
        }
        if (column->cells.count() == 0) continue;
        total += detail::share_of(*column, bytes);
    }
    return total;
}

}  // namespace yore

#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "types/system/log.hpp"
#include "world/access.hpp"

#include <fmt/format.h>

#include <mutex>

namespace yore {
namespace detail {
namespace {

std::uint64_t hash_of_cell(const Variable& variable, std::uint32_t entity, const void* cell, Out& bytes,
                           HashVersion version) {
    const Type& type = *variable.type;
    std::uint64_t hash = 0;
    if (variable.hashes_as_saved) {
        std::array<char, largest_inline * Out::longest_number> saved;
        hash = hash_bytes({saved.data(), put_scalars(saved.data(), type.scalars, cell)});
    } else {
        bytes.clear();
        encode_canonical(bytes, type, value_in(type.layout, cell), version);
        hash = hash_bytes(bytes.view());
    }
    // A stream's key depends on the order of first use, and its value names it anyway.
    return mix(hash + (variable.column_key == streams_key ? 0 : mix(entity + golden_gamma)));
}

/// A sum, so that a change updates it without a look at the other values.
std::uint64_t sum_of_values(const Column& column, Out& bytes, HashVersion version) try {
    const ChangeLog& log = column.log;
    const HashCache& cache = column.hashed;
    const bool cached = version == HashVersion::summed_grids || !column.type().holds_grid;
    const auto hash_of = [&](std::uint32_t entity, const void* cell) {
        return cell != nullptr ? hash_of_cell(*column.variable, entity, cell, bytes, version) : 0;
    };
    std::uint64_t sum = 0;
    const auto from = cached ? cache.earlier_at : no_key;
    if (from >= log.records.begin() && from <= log.records.end() && log.records.end() - from < column.cells.count()) {
        sum = cache.earlier;
        column.each_first_record(from, [&](const Record& record) {
            sum += hash_of(record.entity(), column.cells.find(record.entity()));
            sum -= column.variable->packs ? hash_of(record.entity(), column.old_value(record).cell())
                                          : hash_of(record.entity(), record.old(column.layout()));
        });
    } else {
        column.cells.each([&](std::uint32_t entity, const void* cell) { sum += hash_of(entity, cell); });
    }
    if (!cached) return sum;
    cache.now.store(sum, std::memory_order_relaxed);
    cache.now_at.store(log.records.end(), std::memory_order_release);
    return sum;
} catch (const Error& error) {
    throw Error{fmt::format("cannot hash {}: {}", column.variable->label(), error.what())};
}

std::uint64_t share_of(const Column& column, Out& bytes, HashVersion version) {
    const bool known = column.hashed.now_at.load(std::memory_order_acquire) == column.log.records.end() &&
                       (version == HashVersion::summed_grids || !column.type().holds_grid);
    const auto sum = known ? column.hashed.now.load(std::memory_order_relaxed) : sum_of_values(column, bytes, version);
    return mix(sum + column.variable->name_hash);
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
    return share_of(column, bytes, HashVersion::summed_grids);
}

std::uint64_t hash_of(const View& world, HashVersion version) {
    const State& state = Access::settled(world);
    if (state.events_split) return hash_of(Access::snapshot(world), version);
    std::uint64_t total = mix(mix(state.seed + golden_gamma) + state.next_id);
    Out bytes;
    state.columns.each([&](const Column& column) {
        const Variable& variable = *column.variable;
        if (!is_persistent(state, variable) || variable.name == prefab_mark_name) return;
        if (!column.type().savable) {
            if (column.cells.count() != 0) warn_unhashed(variable);
        } else if (column.has_gaps()) {
            throw Pruned{
                fmt::format("the hash at turn {} cannot be known: {} was pruned there", state.turn, variable.label())};
        } else if (column.cells.count() != 0) {
            total += share_of(column, bytes, version);
        }
    });
    return total;
}

}  // namespace detail

std::uint64_t View::hash() const { return detail::hash_of(*this, detail::HashVersion::summed_grids); }

}  // namespace yore

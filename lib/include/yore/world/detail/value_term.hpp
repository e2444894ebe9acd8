#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/source.hpp>

#include <optional>
#include <tuple>

namespace yore::detail {

/// A term of a query that keeps rows by their value: `is` or `on`. The rows are the same with an index and without.
class ValueTerm {
public:
    /// Those of `rows`, which are all in the page, whose value equals `wanted`.
    using KeepEqual = std::uint64_t (*)(const Page& page, std::uint64_t rows, const Value& wanted);

    static constexpr Role role = Role::value;
    static constexpr bool lends = false;

    ValueTerm(const Variable& of, Value wanted, KeepEqual keep_equal)
        : variable{&of}, wanted_{std::move(wanted)}, keep_equal_{keep_equal} {}
    ValueTerm(const Var<Location>& var, Id level) : variable{&var.variable()}, level_{level} {}
    ValueTerm(const Var<Location>& var, const Var<Id>& level)
        : variable{&var.variable()}, level_variable_{&level.variable()} {}

    const Variable* variable;

    /// Once, as a query with these sources is made.
    YORE_API void prepare(const State& state, std::span<const Source> sources);
    /// The keys of all the entities that pass, and of as few others as an index allows. Good until the next write.
    [[nodiscard]] YORE_API const Cells& candidates(const Column& column) const;
    /// Those of `rows`, in the page from `first` on, that pass.
    [[nodiscard]] YORE_API std::uint64_t passing(const Column& column, const Cells& candidates, std::uint32_t first,
                                                 std::uint64_t rows) const;

    static std::uintptr_t origin(const Page& /*page*/) { return 0; }
    static std::tuple<> item(const Page* /*page*/, std::uintptr_t /*origin*/, std::uint32_t /*place*/) { return {}; }
    static void prefetch(const PageGroup& /*group*/, std::uint64_t /*left*/) {}

private:
    /// What an index gave, and every entity that the log has named since. Only a draft's log grows, so the threads
    /// that share a world's query write nothing here.
    struct Found {
        Cells entities;
        std::uint32_t log_begin;
        std::uint32_t log_end;
    };

    Value wanted_;
    KeepEqual keep_equal_ = nullptr;  ///< Null for `on`.
    Id level_;
    const Variable* level_variable_ = nullptr;
    mutable std::optional<Found> found_;
};

/// Those of `rows`, which are all in the page, whose cell passes. `size` is that of a cell.
template <class Passes>
std::uint64_t rows_that_pass(const Page& page, std::uint64_t rows, std::size_t size, Passes passes) {
    std::uint64_t passed = 0;
    for (; rows != 0; rows &= rows - 1) passed |= std::uint64_t{passes(page.at(lowest(rows), size))} << lowest(rows);
    return passed;
}

template <class T>
std::uint64_t keep_equal(const Page& page, std::uint64_t rows, const Value& wanted) {
    const Read<T> value = read_cell<T>(wanted.cell());
    return rows_that_pass(page, rows, layout_of<T>.size,
                          [&](const void* cell) -> bool { return read_cell<T>(cell) == value; });
}

/// Tells an iterator over a draft whether a value has been written since the iterator tested it.
struct WriteWatch {
    const Column* column = nullptr;
    std::uint32_t log_end = 0;

    /// Whether that is so of an entity from `first` on and below `limit`.
    [[nodiscard]] bool written(std::uint32_t first, std::uint32_t limit) const {
        return column->log.records.end() != log_end && log_names(first, limit);
    }

private:
    [[nodiscard]] YORE_API bool log_names(std::uint32_t first, std::uint32_t limit) const;
};

}  // namespace yore::detail

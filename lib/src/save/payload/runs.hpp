#pragma once

// Lists of runs of consecutive entities, as docs/format.md describes them.

#include "save/payload/batch.hpp"

namespace yore::detail {

/// The flags in the low bits of the number that starts a run of consecutive entities.
inline constexpr std::uint64_t run_is_long = 1;
inline constexpr std::uint64_t run_erases = 2;
inline constexpr unsigned run_flag_bits = 2;
/// Erasures have no bytes of their own, so their runs are short: a few bytes must not stand for much memory.
inline constexpr std::uint32_t longest_erasing_run = 4;

/// Writes changes as runs of consecutive entities, each followed by its values.
class RunWriter {
public:
    RunWriter(Out& out, BatchWriter& values, const Type& type) : out_{out}, values_{values}, type_{type} {}

    void add(const Edit& edit) {
        const bool erases = edit.after == nullptr;
        if (edit.entity != first_ + run_.count || erases != erases_ ||
            run_.count == (erases ? longest_erasing_run : largest_batch)) {
            flush();
        }
        if (run_.count == 0) {
            first_ = edit.entity;
            erases_ = erases;
        }
        if (!erases) copy_cell(type_.layout, run_.cell(type_.layout, run_.count), edit.after);
        ++run_.count;
    }

    /// A run of length 0, which stands for one large value.
    void add_patch(std::uint32_t entity, std::string_view patch) {
        flush();
        start_run(entity, run_is_long);
        out_.number(0);
        out_.text(patch);
        next_ = entity + 1;
    }

    /// Ends a list of runs; the next starts from entity 0 again.
    void finish() {
        flush();
        out_.number(0);
        next_ = 0;
    }

private:
    void start_run(std::uint32_t first, std::uint64_t flags) {
        out_.number(1 + (zigzag(std::int64_t{first} - next_) << run_flag_bits | flags));
    }

    void flush() {
        if (run_.count == 0) return;
        start_run(first_, (erases_ ? run_erases : 0) | (run_.count > 1 ? run_is_long : 0));
        if (run_.count > 1) out_.number(run_.count);
        if (!erases_) values_.write(type_, run_);
        next_ = first_ + std::exchange(run_.count, 0);
    }

    Out& out_;
    BatchWriter& values_;
    const Type& type_;
    Batch run_;
    bool erases_ = false;
    std::uint32_t first_ = 0;
    std::uint32_t next_ = 0;
};

/// The entities that a save may name at some point.
struct EntityRange {
    std::uint32_t low;
    std::uint32_t high;

    /// Throws `UnreadableSave` unless it has all from `first` to below `end`.
    void require(std::int64_t first, std::int64_t end) const {
        if (first < low || end > high) malformed("an entity's number is out of range");
    }
};

/// Calls `apply(first, count, erases)` for each run of a list, which is to read the run's values, or for a
/// count of 0 its patch.
template <class Apply>
void read_runs(In& in, EntityRange entities, Apply apply) {
    std::int64_t next = 0;
    for (auto head = in.number(); head-- != 0; head = in.number()) {
        const std::int64_t first = next + unzigzag(head >> run_flag_bits);
        const bool erases = (head & run_erases) != 0;
        const auto count = static_cast<std::uint32_t>(
            (head & run_is_long) != 0 ? in.number_to(erases ? longest_erasing_run : largest_batch, "a run's length")
                                      : 1);
        entities.require(first, next = first + std::max(count, 1U));
        apply(static_cast<std::uint32_t>(first), count, erases);
    }
}

}  // namespace yore::detail

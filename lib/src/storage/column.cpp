// How a column changes: writes, undo and redo.

#include "storage/packed/packed.hpp"

#include <yore/types/detail/compiler.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// A large value comes back from a log as it was packed, and only the last to reach each entity is worth unpacking.
class Unpacker {
public:
    explicit Unpacker(Column& column) : column_{column} {}

    /// The cell to put back for the one in a record. An index needs every value at once.
    const void* cell_for(const Record& record) {
        const void* cell = record.old(column_.layout());
        if (!is_packed(*column_.variable, cell)) return cell;
        if (column_.index) return (held_ = column_.old_value(record)).cell();
        if (entities_.empty() || entities_.back() != record.entity()) entities_.push_back(record.entity());
        return cell;
    }

    void finish(const std::vector<PackedOriginal>* originals) const {
        std::unordered_map<const void*, const Value*> known;
        for (std::size_t i = 0; originals != nullptr && !entities_.empty() && i < originals->size(); ++i)
            known.emplace((*originals)[i].packed.address(), &(*originals)[i].original);
        for (const auto entity : entities_) {
            const void* cell = column_.cells.find(entity);
            if (!is_packed(*column_.variable, cell)) continue;
            const auto found = known.find(value_in(column_.layout(), cell));
            column_.cells.assign(
                entity, (found != known.end() ? *found->second : stored_value(*column_.variable, cell)).cell());
        }
    }

private:
    Column& column_;
    Value held_;
    std::vector<std::uint32_t> entities_;
};

/// Makes the cell in the last record of `from` the present one, and records the one that it replaces on `to`, if given.
[[YORE_ALWAYS_INLINE]] inline void move_record(Column& column, Layout layout, ChangeLog& from, ChangeLog* to,
                                               Unpacker& unpacker, bool trims) {
    const auto& record = *reinterpret_cast<const Record*>(from.records.ready_to_pop());
    const auto entity = record.entity();
    const void* cell = layout.boxed ? unpacker.cell_for(record) : record.old(layout);
    if (to != nullptr) to->reserve();
    Page& page = column.cells.own_page(entity);
    alignas(8) std::array<std::byte, Record::stride({largest_inline, false, 8})> spare;
    const bool had = page.has(entity);
    void* const room = to != nullptr ? to->records.push(Record::stride(layout)) : spare.data();
    auto& moved = *::new (room) Record{Record::of(entity, had, cell == nullptr)};
    if (layout.boxed) ::new (moved.cell(layout)) const void*(nullptr);
    column.cells.exchange(layout, page, entity, had, cell, moved.cell(layout));
    if (column.index) column.reindex(entity, moved.old(layout), cell);
    if (layout.boxed && to == nullptr) release_box(value_in(layout, moved.cell(layout)));
    // Or undoing a growing list turn by turn would keep each version whole. A grid shares its cells anyway.
    if (layout.boxed && to != nullptr && had && may_pack(column, moved) && column.type().kind != Kind::grid)
        pack(column, moved, [](const PackedOriginal&) {});
    if (trims && cell == nullptr && column.cells.is_thin(page, layout.size)) column.cells.trim(entity);
    from.records.pop();
}

/// Moves the newest marks of `from` that are `due`, with their records. Undo and redo are both this.
template <class Due>
void move_marks(Column& column, ChangeLog& from, ChangeLog* to, const std::vector<PackedOriginal>* originals, Due due) {
    Unpacker unpacker{column};
    try {
        for (; from.last_mark() != nullptr && due(*from.last_mark()); from.pop_mark()) {
            const auto begin = from.last_mark()->begin;
            if (to != nullptr && begin != from.records.end()) to->stamp(*from.last_mark());
            with_layout(column.layout(), [&](Layout layout) YORE_INLINE_LAMBDA {
                while (from.records.end() != begin) move_record(column, layout, from, to, unpacker, !originals);
            });
        }
    } catch (...) {
        unpacker.finish(originals);
        throw;
    }
    unpacker.finish(originals);
}

}  // namespace

Column::Column(const Variable& of) noexcept : variable{&of}, cells{of.type->layout}, log{of.type->layout} {}

Column::Column(const Column& other)
    : Counted{other},
      BlockCached{other},
      variable{other.variable},
      cells{other.cells},
      index{other.index ? std::make_unique<ValueIndex>(*other.index) : nullptr},
      log{other.log},
      known_from{other.known_from},
      hashed{other.hashed},
      history{other.history},
      kept{other.kept},
      split_at{other.split_at},
      extras{other.extras} {}

Column::~Column() { const Ref<Column> bound{binding.load(std::memory_order_relaxed)}; }

void dispose(Column* column) noexcept { delete column; }
void dispose(Column::Extras* extras) noexcept { delete extras; }

Column::Extras& Column::own_extras() {
    if (!extras) extras = Ref{new Extras};
    return extras.own();
}

void Column::reindex(std::uint32_t entity, const void* before, const void* after) noexcept try {
    index->update(cells, entity, before, after);
} catch (...) {
    index.reset();
}

void Column::write(std::uint32_t entity, const void* cell) {
    with_layout(layout(), [&](Layout known) YORE_INLINE_LAMBDA {
        // `cell` may lie in a page or a chunk that is about to be replaced.
        alignas(8) std::array<std::byte, largest_inline> value;
        if (cell != nullptr) copy_cell(known, value.data(), cell);
        log.reserve();
        Page& page = cells.own_page(entity);
        Record& record = write_in(known, page, entity, page.has(entity), cell != nullptr ? value.data() : nullptr);
        if (cell == nullptr && cells.is_thin(page, known.size)) cells.trim(entity);
        if (known.boxed && record.had() && may_pack(*this, record)) pack(*this, record, [](const PackedOriginal&) {});
    });
}

void Column::erase_all(Callback<void(std::uint32_t)> emptied) {
    with_layout(layout(), [&](Layout known) YORE_INLINE_LAMBDA {
        cells.own_each_page([&](std::uint32_t first, const Page& page) {
            emptied(first);
            // From the last, so that no cell has to move.
            while (page.present != 0) {
                log.reserve();
                const auto last = first + static_cast<std::uint32_t>(std::bit_width(page.present)) - 1;
                write_in(known, const_cast<Page&>(page), last, true, nullptr);
            }
        });
    });
}

void Column::rewind(Turn turn, ChangeLog* redo, const std::vector<PackedOriginal>* originals) {
    const auto end = log.records_through(turn);
    hashed.forget_after(end);
    history.before_rewind(log, end);
    split_at = no_key;
    move_marks(*this, log, redo, originals, [&](const Mark& mark) { return mark.turn > turn; });
}

void Column::replay(Turn turn, ChangeLog& redo) {
    hashed.forget_after(log.records.end());
    move_marks(*this, redo, &log, nullptr, [&](const Mark& mark) { return mark.turn <= turn; });
}

}  // namespace yore::detail

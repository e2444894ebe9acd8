#include <yore/storage/detail/change_log.hpp>

namespace yore::detail {
namespace {

const Mark& as_mark(const std::byte* item) { return *reinterpret_cast<const Mark*>(item); }

}  // namespace

ChangeLog::ChangeLog(Layout layout) noexcept
    : records{Record::stride(layout), layout.boxed ? layout.align : Chunk::no_box},
      marks{sizeof(Mark), Chunk::no_box} {}

std::uint32_t ChangeLog::marks_before(Moment moment) const {
    // The usual question is about the latest turn.
    if (const Mark* last = last_mark(); last == nullptr || *last < moment) return marks.end();
    auto index = marks.end() - 1;
    for (int tries = 0; tries < 2; ++tries, --index) {
        if (index == marks.begin() || mark(index - 1) < moment) return index;
    }
    return marks.partition_point([&](const std::byte* item) { return as_mark(item) < moment; });
}

const Mark& ChangeLog::mark_of(std::uint32_t record_index) const {
    return mark(marks.partition_point([&](const std::byte* item) { return as_mark(item).begin <= record_index; }) - 1);
}

void ChangeLog::stamp(const Mark& mark) {
    Mark fresh = mark;  // It may lie in the chunk that is about to be replaced.
    fresh.begin = records.end();
    const Mark* last = last_mark();
    if (last != nullptr && last->begin == fresh.begin) [[unlikely]] {
        pop_mark();
        last = last_mark();
    }
    if (last != nullptr && static_cast<const Moment&>(*last) == fresh && last->by == fresh.by &&
        text_of(last->cause) == text_of(fresh.cause))
        return;
    marks.reserve();
    push_mark(fresh);
}

void ChangeLog::stamp_in_order(Mark mark) {
    if (const Mark* last = last_mark(); last != nullptr && mark < *last) static_cast<Moment&>(mark) = *last;
    stamp(mark);
}

void ChangeLog::append(Layout layout, Record record, const Value& value) {
    reserve();
    void* cell = (::new (records.push(Record::stride(layout))) Record{record})->cell(layout);
    if (value) copy_cell(layout, cell, value.cell());
    if (layout.boxed) retain_box(*::new (cell) const void*(value.address()));
}

void ChangeLog::grow() {
    records.grow([&] { return records.end() - begin_of(marks.end() - std::min(marks.size(), 3U)); });
}

void ChangeLog::pop_mark() {
    marks.ready_to_pop();
    marks.pop();
}

}  // namespace yore::detail

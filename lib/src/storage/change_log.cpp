#include <yore/storage/detail/change_log.hpp>
#include <yore/types/detail/spin_lock.hpp>

#include <atomic>
#include <mutex>

namespace yore::detail {
namespace {

/// Most causes recur every turn, and share one string. A table of all of them would grow without end.
struct RecentCauses {
    SpinLock lock;
    std::array<Cause, 256> causes;
};

/// Threads seldom share a table, and none is ever destroyed: a thread_local one would be gone before the destructor of
/// a global, and MinGW frees a thread's variables before it destroys them.
RecentCauses& recent_causes() {
    static auto* const tables = new std::array<RecentCauses, 16>;
    if (one_thread()) return tables->front();
    static std::atomic<std::size_t> threads{0};
    thread_local RecentCauses* const own = &(*tables)[threads++ % tables->size()];
    return *own;
}

const Mark& as_mark(const std::byte* item) { return *reinterpret_cast<const Mark*>(item); }

}  // namespace

Cause::Cause(std::string_view text, Id by) : by_{by} {
    if (text.empty()) return;
    auto& recent = recent_causes();
    const std::scoped_lock lock{recent.lock};
    auto& known = recent.causes[hash_bytes(text) % recent.causes.size()];
    if (text_of(known.text_) != text)
        known = Cause{static_cast<const std::string*>(Value::of(std::string{text}).address()), {}};
    retain_box(text_ = known.text_);
}

ChangeLog::ChangeLog(Layout layout) noexcept
    : records{Record::stride(layout), layout.boxed ? layout.align : Chunk::no_box},
      marks{sizeof(Mark), sizeof(Mark) - sizeof(Mark::cause)} {}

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

void ChangeLog::append(Layout layout, Record record, const Value& value) {
    records.reserve();
    void* cell = (::new (records.push(Record::stride(layout))) Record{record})->cell(layout);
    if (value) copy_cell(layout, cell, value.cell());
    if (layout.boxed) retain_box(*::new (cell) const void*(value.address()));
}

void ChangeLog::pop_mark() {
    marks.ready_to_pop();
    marks.pop();
}

}  // namespace yore::detail

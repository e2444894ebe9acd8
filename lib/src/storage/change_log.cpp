#include <yore/storage/detail/change_log.hpp>
#include <yore/types/detail/spin_lock.hpp>

#include <atomic>
#include <mutex>

namespace yore::detail {
namespace {

constexpr unsigned recent_bits = 8;

/// Most causes recur every turn, and share one string. A table of all of them would grow without end.
struct RecentCauses {
    SpinLock lock;
    std::array<Cause, 1U << recent_bits> causes;
    /// The first short ones are never freed, so marks need not count their owners with locked instructions.
    std::array<const std::string*, 1U << recent_bits> permanent{};
    std::size_t permanent_count = 0;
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

[[YORE_NOINLINE]] Cause copy_of(std::string_view text, RecentCauses& recent) {
    constexpr std::size_t longest_permanent = 64;
    const Value box = Value::of(std::string{text});
    const auto* const shared = static_cast<const std::string*>(box.address());
    if (text.size() <= longest_permanent && recent.permanent_count < recent.permanent.size()) {
        head_of(shared).make_permanent();
        recent.permanent[recent.permanent_count++] = shared;
    }
    return {shared, {}};
}

const Mark& as_mark(const std::byte* item) { return *reinterpret_cast<const Mark*>(item); }

}  // namespace

bool Cause::assign(std::string_view text, std::uint64_t hash, Id by) {
    const auto is_text = [&](const std::string* other) { return text_of(other) == text; };
    if (is_text(text_)) return std::exchange(by_, by) != by;
    const std::string* shared = nullptr;
    if (!text.empty()) {
        auto& recent = recent_causes();
        const std::scoped_lock lock{recent.lock};
        auto& known = recent.causes[hash >> (64 - recent_bits)];
        if (!is_text(known.text_)) [[unlikely]]
            known = copy_of(text, recent);
        retain_box(shared = known.text_);
    }
    release_box(std::exchange(text_, shared));
    by_ = by;
    return true;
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

void ChangeLog::grow() { records.reserve(records.end() - begin_of(marks.end() - std::min(marks.size(), 3U))); }

void ChangeLog::pop_mark() {
    marks.ready_to_pop();
    marks.pop();
}

}  // namespace yore::detail

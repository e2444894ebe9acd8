#include <yore/storage/detail/log.hpp>

#include <atomic>
#include <mutex>

namespace yore::detail {
namespace {

/// The index of the first mark for which `before` is false. The newest mark is the usual answer, so it is tried first.
template <class Before>
std::uint32_t first_mark_not(const Log& log, Before before) {
    auto low = log.marks.begin();
    auto high = log.marks.end();
    for (int tries = 0; tries < 2 && low < high; ++tries, --high) {
        if (before(log.mark(high - 1))) return high;
    }
    while (low < high) {
        const auto middle = low + ((high - low) / 2);
        if (before(log.mark(middle))) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// Most causes recur every turn, and share one string. A table of all of them would grow without end.
struct RecentCauses {
    std::mutex mutex;
    std::array<Cause, 128> causes;
};

/// Threads seldom share a table, and none is ever destroyed: a thread_local one would be gone before the destructor of
/// a global, and MinGW frees a thread's variables before it destroys them.
RecentCauses& recent_causes() {
    static auto* const tables = new std::array<RecentCauses, 16>;
    static std::atomic<std::size_t> threads{0};
    thread_local RecentCauses* const own = &(*tables)[threads++ % tables->size()];
    return *own;
}

}  // namespace

Cause::Cause(std::string_view text) {
    if (text.empty()) return;
    auto& recent = recent_causes();
    const std::scoped_lock lock{recent.mutex};
    auto& known = recent.causes[hash_bytes(text) % recent.causes.size()];
    if (text_of(known.text_) != text)
        known = Cause{static_cast<const std::string*>(Value::of(std::string{text}).address())};
    *this = known;
}

Log::Log(Layout layout) noexcept
    : records{Record::stride(layout), layout.boxed ? std::uint8_t{sizeof(Record)} : Chunk::no_box},
      marks{sizeof(Mark), offsetof(Mark, cause)} {}

std::uint32_t Log::marks_through(Turn turn) const {
    return first_mark_not(*this, [&](const Mark& found) { return found.turn <= turn; });
}

std::uint32_t Log::records_through(Turn turn) const {
    const auto index = marks_through(turn);
    return index < marks.end() ? mark(index).begin : records.end();
}

const Mark& Log::mark_of(std::uint32_t record_index) const {
    return mark(first_mark_not(*this, [&](const Mark& found) { return found.begin <= record_index; }) - 1);
}

void Log::stamp(Turn turn, const std::string* cause) {
    const Mark* last = last_mark();
    if (last != nullptr && last->begin == records.end()) {
        pop_mark();
        last = last_mark();
    }
    if (last != nullptr && last->turn == turn && (last->cause == cause || text_of(last->cause) == text_of(cause)))
        return;
    marks.reserve();
    retain_box(cause);
    ::new (marks.push()) Mark{static_cast<std::uint32_t>(turn), records.end(), cause};
}

void Log::pop_mark() {
    marks.own_last();
    marks.pop();
}

}  // namespace yore::detail

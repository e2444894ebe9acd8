#include <yore/storage/detail/cause.hpp>
#include <yore/types/detail/spin_lock.hpp>

#include <mutex>

namespace yore::detail {

constinit std::array<std::atomic<const std::string*>, std::size_t{1} << permanent_cause_bits> permanent_causes{};

namespace {

constexpr std::size_t longest_permanent = 64;
constexpr unsigned recent_bits = 8;

/// The causes that have no permanent place, so that those which recur share one string all the same.
struct RecentCauses {
    SpinLock lock;
    std::array<Cause, 1U << recent_bits> causes;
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

const std::string* text_in(const Value& box) { return &read_cell<std::string>(box.cell()); }

/// Gives the text the place that it hashes to, if that is free.
void try_to_make_permanent(std::string_view text, std::uint64_t hash) {
    auto& place = permanent_causes[hash >> (64 - permanent_cause_bits)];
    if (text.size() > longest_permanent || place.load(std::memory_order_acquire) != nullptr) return;
    const Value box = Value::of(std::string{text});
    static SpinLock lock;
    const std::scoped_lock held{lock};
    if (place.load(std::memory_order_relaxed) != nullptr) return;
    head_of(text_in(box)).make_permanent();
    place.store(text_in(box), std::memory_order_release);
}

}  // namespace

bool Cause::assign(std::string_view text, std::uint64_t hash, Id by) {
    if (text_of(text_) == text) return assign(text_, by);
    if (text.empty()) return assign(nullptr, by);
    try_to_make_permanent(text, hash);
    if (const std::string* permanent = permanent_cause(text, hash)) return assign(permanent, by);
    auto& recent = recent_causes();
    const std::scoped_lock lock{recent.lock};
    Cause& known = recent.causes[hash >> (64 - recent_bits)];
    if (text_of(known.text_) != text) known.assign(text_in(Value::of(std::string{text})), {});
    return assign(known.text_, by);
}

}  // namespace yore::detail

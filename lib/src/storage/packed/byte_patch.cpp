#include "storage/packed/byte_patch.hpp"

#include "storage/codec/bytes.hpp"

#include <functional>
#include <optional>

namespace yore::detail {
namespace {

/// Each split may double the splices, and each splice may move all the bytes after it.
constexpr int most_splits = 8;
constexpr std::size_t most_splices = std::size_t{1} << most_splits;
/// Fewer equal bytes than this are not worth a splice of their own.
constexpr std::size_t shortest_anchor = 16;
/// In text that repeats itself, a shorter stretch would be found in the wrong place.
constexpr std::size_t longest_anchor = 256;

/// How many bytes are equal, from the start or else from the end.
std::size_t equal_bytes(std::string_view a, std::string_view b, bool from_start) {
    const auto most = std::min(a.size(), b.size());
    std::size_t count = 0;
    for (const std::size_t step : {longest_anchor, std::size_t{1}}) {
        const auto part = [&](std::string_view of) {
            return of.substr(from_start ? count : of.size() - count - step, step);
        };
        while (count + step <= most && part(a) == part(b)) count += step;
    }
    return count;
}

/// Where the two may be split, because the same bytes follow in both.
std::optional<std::pair<std::size_t, std::size_t>> find_anchor(std::string_view from, std::string_view to) {
    for (const auto size : {longest_anchor, shortest_anchor}) {
        if (std::min(from.size(), to.size()) < size * 2) continue;
        for (const auto at : {(to.size() - size) / 2, (to.size() - size) / 8}) {
            const auto anchor = to.substr(at, size);
            for (const auto likely : {at, from.size() - (to.size() - at)}) {
                if (likely < from.size() && from.substr(likely, size) == anchor) return std::pair{likely, at};
            }
            const auto found =
                std::search(from.begin(), from.end(), std::boyer_moore_horspool_searcher{anchor.begin(), anchor.end()});
            if (found != from.end()) return std::pair{static_cast<std::size_t>(found - from.begin()), at};
        }
    }
    return std::nullopt;
}

struct PatchWriter {
    Out out;
    std::size_t unchanged = 0;

    void compare(std::string_view from, std::string_view to, int splits) {
        const auto head = equal_bytes(from, to, true);
        const auto tail = equal_bytes(from.substr(head), to.substr(head), false);
        from = from.substr(head, from.size() - head - tail);
        to = to.substr(head, to.size() - head - tail);
        unchanged += head;
        if (const auto anchor = splits < most_splits ? find_anchor(from, to) : std::nullopt) {
            compare(from.substr(0, anchor->first), to.substr(0, anchor->second), splits + 1);
            compare(from.substr(anchor->first), to.substr(anchor->second), splits + 1);
        } else if (!from.empty() || !to.empty()) {
            out.number(std::exchange(unchanged, 0));
            out.number(from.size());
            out.text(to);
        }
        unchanged += tail;
    }
};

}  // namespace

std::string make_patch(std::string_view from, std::string_view to) {
    PatchWriter writer;
    writer.compare(from, to, 0);
    return std::string{writer.out.view()};
}

void apply_patch(std::string& bytes, std::string_view patch) {
    In in{patch};
    for (std::size_t at = 0, splices = 0; in.left() != 0; ++splices) {
        if (splices == most_splices) malformed("a patch has too many splices");
        at += in.index_to(bytes.size() - at, "the place of a splice");
        const auto removed = in.index_to(bytes.size() - at, "the length of a splice");
        const auto inserted = in.text();
        bytes.replace(at, removed, inserted);
        at += inserted.size();
    }
}

}  // namespace yore::detail

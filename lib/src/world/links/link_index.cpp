// How a `LinkIndex` holds each target's holders.

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/link_index.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

struct FewHolders {
    std::array<Id, 7> ids;  ///< In order.
    std::uint32_t count = 0;
};

/// A sorted list, until that would be slow to edit or to copy, and from then on a tag for each.
class Crowd {
public:
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(listed_.size()) + tagged_.count(); }

    [[YORE_NOINLINE]] void holders(std::vector<Id>& found) const {
        found.insert(found.end(), listed_.begin(), listed_.end());
        if (listed_.empty()) tagged_.each([&](std::uint32_t holder, const void*) { found.emplace_back(holder); });
    }

    void add(Id holder) {
        if (tagged_.count() == 0 && listed_.size() < most_listed) {
            listed_.insert(std::ranges::lower_bound(listed_, holder), holder);
            return;
        }
        constexpr Tag tag;
        for (const Id listed : std::exchange(listed_, {})) tagged_.assign(listed.number(), &tag);
        tagged_.assign(holder.number(), &tag);
    }

    void remove(Id holder) {
        if (listed_.empty()) return tagged_.assign(holder.number(), nullptr);
        listed_.erase(std::ranges::lower_bound(listed_, holder));
    }

private:
    static constexpr std::size_t most_listed = 256;

    std::vector<Id> listed_;
    Cells tagged_{layout_of<Tag>};
};

[[YORE_ALWAYS_INLINE]] inline const FewHolders* few_at(const Cells& few, Id target) {
    return static_cast<const FewHolders*>(few.find(target.number(), sizeof(FewHolders)));
}

/// The target's cell, which may be written, or null if it has none.
[[YORE_ALWAYS_INLINE]] inline void* own_cell(Cells& cells, Id target, std::size_t size) {
    const auto key = target.number();
    if (const Page& page = cells.page_if_exclusive(key); page.unique()) return page.find(key, size);
    return cells.page(key).has(key) ? cells.own_page(key).at(key, size) : nullptr;
}

[[YORE_ALWAYS_INLINE]] inline FewHolders* own_few(Cells& few, Id target) {
    return static_cast<FewHolders*>(own_cell(few, target, sizeof(FewHolders)));
}

[[YORE_ALWAYS_INLINE]] inline const Crowd* crowd_at(const Cells& crowds, Id target) {
    return static_cast<const Crowd*>(value_in(layout_of<Crowd>, crowds.find(target.number(), layout_of<Crowd>.size)));
}

[[YORE_NOINLINE]] const Crowd* put_crowd(Cells& crowds, Id target, Crowd crowd) {
    crowds.assign(target.number(), Value::of(std::move(crowd)).cell());
    return crowd_at(crowds, target);
}

[[YORE_ALWAYS_INLINE]] inline Crowd* own_crowd(Cells& crowds, Id target) {
    const auto* crowd =
        static_cast<const Crowd*>(value_in(layout_of<Crowd>, own_cell(crowds, target, layout_of<Crowd>.size)));
    if (crowd != nullptr && !head_of(crowd).unique()) crowd = put_crowd(crowds, target, *crowd);
    return const_cast<Crowd*>(crowd);
}

[[YORE_NOINLINE]] void append_few(const FewHolders& few, std::vector<Id>& found) {
    found.insert(found.end(), few.ids.begin(), few.ids.begin() + few.count);
}

}  // namespace

LinkIndex::LinkIndex() : few_{layout_of<FewHolders>}, crowds_{layout_of<Crowd>} {}

void dispose(LinkIndexes* indexes) noexcept { delete indexes; }

std::uint32_t LinkIndex::count(Id target) const {
    if (const FewHolders* few = few_at(few_, target)) return few->count;
    const Crowd* crowd = crowd_at(crowds_, target);
    return crowd != nullptr ? crowd->count() : 0;
}

void LinkIndex::holders(Id target, std::vector<Id>& found) const {
    if (const FewHolders* few = few_at(few_, target)) {
        append_few(*few, found);
    } else if (const Crowd* crowd = crowd_at(crowds_, target)) {
        crowd->holders(found);
    }
}

void LinkIndex::add(Id target, std::uint32_t holder) {
    if (target.number() >= key_limit) return;  // Such as `Id{}`, which a step may hold until it ends.
    FewHolders* few = own_few(few_, target);
    if (few == nullptr) {
        if (Crowd* crowd = own_crowd(crowds_, target)) return crowd->add(Id{holder});
        const FewHolders first{{Id{holder}}, 1};
        return few_.assign(target.number(), &first);
    }
    if (few->count < few->ids.size()) {
        auto place = few->count++;
        for (; place > 0 && few->ids[place - 1] > Id{holder}; --place) few->ids[place] = few->ids[place - 1];
        few->ids[place] = Id{holder};
        return;
    }
    Crowd crowd;
    for (const Id id : few->ids) crowd.add(id);
    crowd.add(Id{holder});
    put_crowd(crowds_, target, std::move(crowd));
    few_.assign(target.number(), nullptr);
}

void LinkIndex::remove(Id target, std::uint32_t holder) {
    if (target.number() >= key_limit) return;
    if (FewHolders* few = own_few(few_, target)) {
        Id* const first = few->ids.data();
        few->count = static_cast<std::uint32_t>(std::remove(first, first + few->count, Id{holder}) - first);
        if (few->count == 0) few_.assign(target.number(), nullptr);
    } else if (Crowd* crowd = own_crowd(crowds_, target)) {
        crowd->count() == 1 ? crowds_.assign(target.number(), nullptr) : crowd->remove(Id{holder});
    }
}

}  // namespace yore::detail

// How a `LinkIndex` holds each target's holders.

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/link_index.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

struct FewHolders {
    std::array<std::uint32_t, 7> numbers{};  ///< In order.
    std::uint32_t count = 0;
};

/// A sorted list, until that would be slow to edit or to copy, and from then on a tag for each.
class Crowd {
public:
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(listed_.size()) + tagged_.count(); }

    void holders(std::vector<Id>& found) const {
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

FewHolders& own_few(Cells& few, Id target) {
    return *reinterpret_cast<FewHolders*>(few.own_page(target.number()).at(target.number(), sizeof(FewHolders)));
}

[[YORE_ALWAYS_INLINE]] inline const Crowd* crowd_at(const Cells& crowds, Id target) {
    return static_cast<const Crowd*>(value_in(layout_of<Crowd>, crowds.find(target.number(), layout_of<Crowd>.size)));
}

Crowd& own_crowd(Cells& crowds, Id target) {
    crowds.own_page(target.number());
    if (const Crowd* crowd = crowd_at(crowds, target); !head_of(crowd).unique())
        crowds.assign(target.number(), Value::of(*crowd).cell());
    return const_cast<Crowd&>(*crowd_at(crowds, target));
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
        for (std::uint32_t i = 0; i < few->count; ++i) found.emplace_back(few->numbers[i]);
    } else if (const Crowd* crowd = crowd_at(crowds_, target)) {
        crowd->holders(found);
    }
}

void LinkIndex::add(Id target, std::uint32_t holder) {
    if (target.number() >= key_limit) return;  // Such as `Id{}`, which a step may hold until it ends.
    if (crowd_at(crowds_, target) != nullptr) return own_crowd(crowds_, target).add(Id{holder});
    if (few_at(few_, target) == nullptr) {
        const FewHolders first{{holder}, 1};
        return few_.assign(target.number(), &first);
    }
    FewHolders& few = own_few(few_, target);
    if (few.count < few.numbers.size()) {
        auto place = few.count++;
        for (; place > 0 && few.numbers[place - 1] > holder; --place) few.numbers[place] = few.numbers[place - 1];
        few.numbers[place] = holder;
        return;
    }
    Crowd crowd;
    for (const auto number : few.numbers) crowd.add(Id{number});
    crowd.add(Id{holder});
    crowds_.assign(target.number(), Value::of(std::move(crowd)).cell());
    few_.assign(target.number(), nullptr);
}

void LinkIndex::remove(Id target, std::uint32_t holder) {
    if (target.number() >= key_limit) return;
    const bool crowded = few_at(few_, target) == nullptr;
    if (count(target) == 1) return (crowded ? crowds_ : few_).assign(target.number(), nullptr);
    if (crowded) return own_crowd(crowds_, target).remove(Id{holder});
    FewHolders& few = own_few(few_, target);
    std::uint32_t* const first = few.numbers.data();
    few.count = static_cast<std::uint32_t>(std::remove(first, first + few.count, holder) - first);
}

}  // namespace yore::detail

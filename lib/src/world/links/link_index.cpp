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

struct Crowd {
    Cells holders{layout_of<Tag>};
};

constexpr Tag in_crowd;

[[YORE_ALWAYS_INLINE]] inline const FewHolders* few_at(const Cells& few, Id target) {
    return static_cast<const FewHolders*>(few.find(target.number(), sizeof(FewHolders)));
}

FewHolders& own_few(Cells& few, Id target) {
    return *reinterpret_cast<FewHolders*>(few.own_page(target.number()).at(target.number(), sizeof(FewHolders)));
}

[[YORE_ALWAYS_INLINE]] inline const Crowd* crowd_at(const Cells& crowds, Id target) {
    return static_cast<const Crowd*>(value_in(layout_of<Crowd>, crowds.find(target.number(), layout_of<Crowd>.size)));
}

}  // namespace

LinkIndex::LinkIndex() : few_{layout_of<FewHolders>}, crowds_{layout_of<Crowd>} {}

void dispose(LinkIndexes* indexes) noexcept { delete indexes; }

std::uint32_t LinkIndex::count(Id target) const {
    if (const FewHolders* few = few_at(few_, target)) return few->count;
    const Crowd* crowd = crowd_at(crowds_, target);
    return crowd != nullptr ? crowd->holders.count() : 0;
}

void LinkIndex::holders(Id target, std::vector<Id>& found) const {
    if (const FewHolders* few = few_at(few_, target)) {
        for (std::uint32_t i = 0; i < few->count; ++i) found.emplace_back(few->numbers[i]);
    } else if (const Crowd* crowd = crowd_at(crowds_, target)) {
        crowd->holders.each([&](std::uint32_t holder, const void*) { found.emplace_back(holder); });
    }
}

Cells& LinkIndex::own_crowd(Id target) {
    crowds_.own_page(target.number());
    if (const Crowd* crowd = crowd_at(crowds_, target); !head_of(crowd).unique())
        crowds_.assign(target.number(), Value::of(*crowd).cell());
    return const_cast<Cells&>(crowd_at(crowds_, target)->holders);
}

void LinkIndex::add(Id target, std::uint32_t holder) {
    if (target.number() >= key_limit) return;  // Such as `Id{}`, which a step may hold until it ends.
    if (crowd_at(crowds_, target) != nullptr) return own_crowd(target).assign(holder, &in_crowd);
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
    for (const auto number : few.numbers) crowd.holders.assign(number, &in_crowd);
    crowd.holders.assign(holder, &in_crowd);
    crowds_.assign(target.number(), Value::of(crowd).cell());
    few_.assign(target.number(), nullptr);
}

void LinkIndex::remove(Id target, std::uint32_t holder) {
    if (target.number() >= key_limit) return;
    const bool crowded = few_at(few_, target) == nullptr;
    if (count(target) == 1) return (crowded ? crowds_ : few_).assign(target.number(), nullptr);
    if (crowded) return own_crowd(target).assign(holder, nullptr);
    FewHolders& few = own_few(few_, target);
    static_cast<void>(std::remove(few.numbers.begin(), few.numbers.begin() + few.count--, holder));
}

}  // namespace yore::detail

#include "fixture.hpp"

namespace bench {
namespace {

/// Of each 20 entities, the first has the next three as bags, among which the rest are shared out.
constexpr int pack_size = 20;
constexpr int bags_in_pack = 3;
constexpr int per_turn = 20;
constexpr int turns_per_call = 100;
constexpr int turns_kept = 4;

int holder_of(int n) {
    const int first = n / pack_size * pack_size;
    return n - first <= bags_in_pack ? first : first + 1 + (n % bags_in_pack);
}
int some_pack(std::uint64_t bits, int size) { return static_cast<int>(bits % (size / pack_size)) * pack_size; }
int some_bag(std::uint64_t bits, int size) {
    return some_pack(bits, size) + 1 + static_cast<int>((bits >> 32U) % bags_in_pack);
}

const yore::Var<Id> inside{"inside"};
const yore::Var<int> weight{"weight"};

struct YorePacks {
    yore::Timeline game{World{yore::Schema{}.link(inside, yore::OnDestroy::cascade)},
                        {.keep = Keep::turns(turns_kept)}};

    explicit YorePacks(int size) {
        game.step([&](Draft& next) {
            for (int n = 0; n < size; ++n) {
                next.set(next.spawn(), weight, n % 7);
                if (n % pack_size != 0) next.set(id(n), inside, id(holder_of(n)));
            }
        });
    }
    static Id id(int n) { return Id(n + 1); }

    template <class Action>
    void turn(Action action) {
        game.step([&](Draft& next) {
            draft = &next;
            action();
        });
    }
    void move(int item, int bag) const { draft->set(id(item), inside, id(bag)); }
    void clone_and_destroy(int pack) const { draft->destroy(draft->clone(id(pack))); }
    [[nodiscard]] std::uint64_t weigh(const std::vector<Id>& ids) const {
        std::uint64_t sum = 0;
        for (const Id each : ids) sum += game.world().at(each, weight);
        return sum;
    }
    [[nodiscard]] std::uint64_t contents(int bag) const { return weigh(game.world().linked_to(id(bag), inside)); }
    [[nodiscard]] std::uint64_t burden(int pack) const { return weigh(game.world().descendants(id(pack), inside)); }

    Draft* draft = nullptr;
};

/// A parent on each item and a list on each container, a check for cycles, and a ring of undo logs.
struct EnttPacks {
    struct Inside {
        entt::entity holder;
    };
    struct Contents {
        std::vector<entt::entity> items;
    };
    struct Weight {
        int value;
    };
    /// Enough to take back a move, a spawn or a death.
    struct Undone {
        entt::entity entity;
        entt::entity holder;
        int weight;
    };

    entt::registry registry;
    entt::storage_for_t<Inside>& insides = registry.storage<Inside>();
    entt::storage_for_t<Contents>& lists = registry.storage<Contents>();
    entt::storage_for_t<Weight>& weights = registry.storage<Weight>();
    std::vector<entt::entity> ids;
    std::array<std::vector<Undone>, turns_kept> logs;
    std::size_t turns = 0;

    explicit EnttPacks(int size) {
        for (int n = 0; n < size; ++n) ids.push_back(spawn(n % 7, n % pack_size != 0 ? ids[holder_of(n)] : entt::null));
    }
    std::vector<Undone>& log() { return logs[turns % turns_kept]; }
    void enter(entt::entity item, entt::entity holder) {
        (lists.contains(holder) ? lists.get(holder) : lists.emplace(holder)).items.push_back(item);
    }
    entt::entity spawn(int value, entt::entity holder) {
        const auto made = registry.create();
        weights.emplace(made, value);
        if (holder != entt::null) enter(made, insides.emplace(made, holder).holder);
        log().push_back({made, holder, value});
        return made;
    }
    entt::entity clone(entt::entity original, entt::entity holder) {
        const auto copy = spawn(weights.get(original).value, holder);
        if (!lists.contains(original)) return copy;
        for (const auto item : lists.get(original).items) clone(item, copy);
        return copy;
    }
    void destroy(entt::entity entity, entt::entity holder) {
        if (lists.contains(entity)) {
            for (const auto item : std::exchange(lists.get(entity).items, {})) destroy(item, entity);
        }
        log().push_back({entity, holder, weights.get(entity).value});
        registry.destroy(entity);
    }
    [[nodiscard]] std::uint64_t weigh(entt::entity holder, bool deep) const {
        std::uint64_t sum = 0;
        if (!lists.contains(holder)) return sum;
        for (const auto item : lists.get(holder).items) sum += weights.get(item).value + (deep ? weigh(item, true) : 0);
        return sum;
    }

    template <class Action>
    void turn(Action action) {
        ++turns;
        log().clear();
        action();
    }
    void move(int item, int bag) {
        for (auto at = ids[bag]; insides.contains(at); at = insides.get(at).holder) {
            if (at == ids[item]) throw std::logic_error{"a cycle"};
        }
        auto& holder = insides.get(ids[item]).holder;
        log().push_back({ids[item], holder, 0});
        auto& old = lists.get(holder).items;
        *std::ranges::find(old, ids[item]) = old.back();
        old.pop_back();
        enter(ids[item], holder = ids[bag]);
    }
    void clone_and_destroy(int pack) { destroy(clone(ids[pack], entt::null), entt::null); }
    [[nodiscard]] std::uint64_t contents(int bag) const { return weigh(ids[bag], false); }
    [[nodiscard]] std::uint64_t burden(int pack) const { return weigh(ids[pack], true); }
};

/// `work(packs, random bits)` does one operation on either side, inside a turn if it `writes`.
template <class Operation>
void add_links_row(const char* name, int size, bool writes, Operation work) {
    const auto side = [=]<class Packs>(std::type_identity<Packs>) {
        return [=]() -> Work {
            return [=, packs = std::make_shared<Packs>(size), drawn = std::uint64_t{0}]() mutable {
                std::uint64_t sum = 0;
                const auto some = [&] {
                    for (int n = 0; n < per_turn; ++n) sum += work(*packs, draw(drawn++));
                };
                for (int turn = 0; turn < turns_per_call; ++turn) writes ? packs->turn(some) : some();
                return sum + packs->burden(0);
            };
        };
    };
    add({fmt::format("links: {}, {}", name, size), "EnTT with lists of contents", 1, per_turn * turns_per_call,
         side(std::type_identity<YorePacks>{}), side(std::type_identity<EnttPacks>{})});
}

const Rows rows{[] {
    for (const int size : {2'000, 200'000}) {
        add_links_row("move an item", size, true, [=](auto& packs, std::uint64_t bits) {
            const int item = bags_in_pack + 1 + static_cast<int>((bits >> 32U) % (pack_size - bags_in_pack - 1));
            packs.move(some_pack(bits, size) + item, some_bag(draw(bits), size));
            return 0;
        });
        add_links_row("clone and destroy a pack of 20", size, true, [=](auto& packs, std::uint64_t bits) {
            packs.clone_and_destroy(some_pack(bits, size));
            return 0;
        });
        add_links_row("weigh a bag", size, false,
                      [=](auto& packs, std::uint64_t bits) { return packs.contents(some_bag(bits, size)); });
        add_links_row("weigh a pack of 20", size, false,
                      [=](auto& packs, std::uint64_t bits) { return packs.burden(some_pack(bits, size)); });
    }
}};

}  // namespace
}  // namespace bench

#pragma once

#include "property/model.hpp"
#include "support/links.hpp"

/// Links as plain lists in a world that is copied whole, and searched from end to end for each question.
namespace link_model {

using namespace linked;
using model::Dice;
using model::expect;
using model::Side;

/// The last holds ids, but is no link.
inline const std::tuple id_variables{inside, needs, where, target, foes, leader, yore::Var<Ids>{"met"}};
inline constexpr int id_variable_count = 7;
inline constexpr int met = 6;

constexpr bool cascades(int index) { return index < 3; }
constexpr bool refuses(int index) { return index == 5; }
constexpr bool is_list(int index) { return index == 1 || index == 4 || index == met; }

template <class Use>
void with_id_variable(int index, Use use) {
    std::apply([&, at = 0](const auto&... each) mutable { ((at++ == index ? use(each) : void()), ...); }, id_variables);
}

template <class T>
T value_of(const Ids& ids) {
    if constexpr (std::is_same_v<T, yore::Location>) {
        return {ids[0], {1, 2}};
    } else if constexpr (std::is_convertible_v<Id, T>) {
        return ids[0];
    } else {
        return {ids.begin(), ids.end()};
    }
}

using Values = std::array<std::optional<Ids>, id_variable_count>;

struct Plain {
    std::map<Id, Values> living;
    std::uint32_t next_id = 1;

    Plain() { living.try_emplace(yore::global); }

    [[nodiscard]] Ids ids() const {
        Ids all;
        for (const auto& [id, values] : living) all.push_back(id);
        return {all.begin() + 1, all.end()};
    }
    [[nodiscard]] bool links(Id holder, int index, Id to) const {
        const auto& value = living.at(holder)[index];
        return value && std::ranges::count(*value, to) > 0;
    }

    /// All that reach `root` through the variables from `first` to `last`, or that it reaches.
    [[nodiscard]] std::set<Id> reach(Id root, int first, int last, bool upwards = false) const {
        std::set<Id> found;
        for (Ids waiting{root}; !waiting.empty();) {
            const Id at = waiting.back();
            waiting.pop_back();
            for (const auto& [id, values] : living) {
                for (int index = first; index <= last; ++index) {
                    const bool joined = upwards ? links(at, index, id) : id != yore::global && links(id, index, at);
                    if (joined && found.insert(id).second) waiting.push_back(id);
                }
            }
        }
        return found;
    }

    template <class Goes>
    static void erase_from(std::optional<Ids>& value, int index, Goes goes) {
        if (value && std::erase_if(*value, goes) > 0 && !is_list(index)) value.reset();
    }

    void destroy(Id id) {
        auto dead = reach(id, 0, 2);
        dead.insert(id);
        for (const Id each : dead) living.erase(each);
        for (auto& [holder, values] : living) {
            for (int index = 0; index < met; ++index) {
                if (!refuses(index)) erase_from(values[index], index, [&](Id to) { return dead.contains(to); });
            }
        }
    }

    [[nodiscard]] bool is_whole() const {
        for (const auto& [id, values] : living) {
            for (int index = 0; index < met; ++index) {
                if (!std::ranges::all_of(values[index].value_or(Ids{}), [&](Id to) { return living.contains(to); }))
                    return false;
            }
            if (id != yore::global && reach(id, 0, 2).contains(id)) return false;
        }
        return true;
    }

    [[nodiscard]] Ids group_of(Id root) const {
        Ids group{root};
        for (const Id id : reach(root, 0, 2)) {
            if (id != root) group.push_back(id);
        }
        return group;
    }

    void add_copy(const Plain from, const Ids& group, bool outsiders_stay) {  // NOLINT(performance-*): it may be this
        std::map<Id, Id> copies{{yore::global, yore::global}};
        for (const Id id : group) copies[id] = Id{next_id++};
        for (const Id id : group) {
            Values& values = living[copies[id]] = from.living.at(id);
            for (int index = 0; index < id_variable_count; ++index) {
                if (index != met && !outsiders_stay)
                    erase_from(values[index], index, [&](Id to) { return !copies.contains(to); });
                if (!values[index]) continue;
                for (Id& to : *values[index]) to = copies.contains(to) ? copies[to] : (outsiders_stay ? to : Id{});
            }
        }
    }
};

inline void compare_lookups(const yore::View& world, const Plain& plain, Id id, int index) {
    with_id_variable(index, [&](const auto& var) {
        Ids holders = plain.ids();
        std::erase_if(holders, [&](Id holder) { return !plain.links(holder, index, id); });
        expect(world.linked_to(id, var) == holders, "linked_to is wrong");

        const auto same = [&](const Ids& found, std::set<Id> wanted) {
            wanted.erase(id);
            return found.size() == wanted.size() && std::set(found.begin(), found.end()) == wanted;
        };
        const Ids below = world.descendants(id, var);
        expect(same(below, plain.reach(id, index, index)), "descendants are wrong");
        expect(same(world.ancestors(id, var), plain.reach(id, index, index, true)), "ancestors are wrong");
        for (std::size_t i = 0; cascades(index) && i < below.size(); ++i) {
            const auto holds_it = [&](Id later) { return plain.links(below[i], index, later); };
            expect(std::none_of(below.begin() + static_cast<int>(i), below.end(), holds_it) || !plain.is_whole(),
                   "a descendant comes before what holds it");
        }
    });
}

inline void compare_links(const yore::View& world, const Plain& plain, Dice& dice) {
    expect(world.ids() == plain.ids(), "the wrong entities live");
    const int looked_up = dice(id_variable_count);
    for (const auto& entry : plain.living) {
        for (int index = 0; index < id_variable_count; ++index) {
            with_id_variable(index, [&]<class T>(const yore::Var<T>& var) {
                const auto& ids = entry.second[index];
                expect(world.get(entry.first, var) == (ids ? std::optional<T>{value_of<T>(*ids)} : std::nullopt),
                       "a value is wrong");
            });
        }
        compare_lookups(world, plain, entry.first, looked_up);
    }
    const Id root{static_cast<std::uint32_t>(dice(plain.next_id))};
    Ids group = world.descendants(root);
    std::ranges::sort(group);
    group.insert(group.begin(), root);
    expect(group == plain.group_of(root), "the descendants by every cascading link are wrong");
}

/// Makes the same random writes in both, and notes each value that it sets. They may break the links.
inline void play_links(Draft& next, Plain& plain, Dice& dice, Side side = Side::only,
                       std::set<std::pair<Id, int>>* written = nullptr) {
    for (int left = 1 + dice(dice(6) == 0 ? 20 : 4); left > 0; --left) {
        const Ids ids = plain.ids();
        const auto anyone = [&] { return ids.empty() || dice(25) == 0 ? yore::global : ids[dice(ids.size())]; };
        const Id id = anyone();
        const int index = dice(id_variable_count);
        const int action = dice(24);
        const bool spawns = side != Side::second && ids.size() < 24;
        if (action < 4 && spawns) {
            plain.living[Id{plain.next_id++}];
            next.spawn();
        } else if (action < 6 && id != yore::global && ids.size() > 8) {
            plain.destroy(id);
            next.destroy(id);
        } else if (action == 6 && id != yore::global && spawns) {
            plain.add_copy(plain, plain.group_of(id), true);
            next.clone(id);
        } else if (action == 7 && id != yore::global && spawns) {
            Plain bones;
            bones.add_copy(plain, plain.group_of(id), false);
            compare_links(next.extract(id), bones, dice);
            plain.add_copy(bones, bones.ids(), false);
            next.adopt(next.extract(id));
        } else if (action == 8) {
            next.because(std::string(dice(3), 'c'));
            compare_lookups(dice(2) == 0 ? static_cast<const yore::View&>(next)
                                         : static_cast<const yore::View&>(next.as_of(next.turn())),
                            plain, id, index);
        } else if (owns(side, id)) {
            auto& value = plain.living[id][index];
            value.reset();
            if (action > 10 && (!refuses(index) || dice(3) == 0)) value.emplace(is_list(index) ? dice(4) : 1);
            // The oldest entity gathers a crowd, and a few links are to nobody.
            for (std::size_t i = 0; value && i < value->size(); ++i)
                (*value)[i] =
                    dice(60) == 0
                        ? Id{plain.next_id + 50}
                        : (dice(2) == 0 && !cascades(index) && !refuses(index) && !ids.empty() ? ids[0] : anyone());
            with_id_variable(index, [&]<class T>(const yore::Var<T>& var) {
                value ? next.set(id, var, value_of<T>(*value)) : next.erase(id, var);
            });
            if (written != nullptr) written->emplace(id, index);
        }
    }
}

}  // namespace link_model

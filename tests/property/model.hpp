#pragma once

#include "support/game.hpp"
#include "support/seeds.hpp"

/// A world that copies everything and never forgets, against which yore's is checked.
namespace model {

using namespace game;
using yore::Turn;

/// One variable lies inline and is indexed, one is boxed, and one has no bytes.
inline const std::tuple variables{yore::Var<int>{"number"}, yore::Var<std::string>{"word"},
                                  yore::Var<yore::Tag>{"flag"}};
inline constexpr int variable_count = 3;

template <class T>
T value_for(int number) {
    if constexpr (std::is_same_v<T, std::string>) {
        return "a word that is too long to lie inline " + std::to_string(number);
    } else if constexpr (std::is_same_v<T, int>) {
        return number;
    } else {
        return {};
    }
}

template <class T>
std::optional<T> value_for(std::optional<int> number) {
    return number ? std::optional{value_for<T>(*number)} : std::nullopt;
}

template <class Use>
void with_variable(int index, Use use) {
    std::apply([&, at = 0](const auto&... each) mutable { ((at++ == index ? use(each) : void()), ...); }, variables);
}

struct Write {
    Turn turn;
    std::string cause;
    std::optional<int> value;
};

struct Past {
    std::vector<Write> writes;
    std::size_t promised = 0;  ///< The first write whose value every prune so far had to keep.

    [[nodiscard]] std::optional<int> at(Turn turn) const {
        std::optional<int> value;
        for (const auto& write : writes) {
            if (write.turn <= turn) value = write.value;
        }
        return value;
    }
};

struct Being {
    Turn born = 0;
    std::optional<Turn> died;
    std::array<Past, variable_count> pasts;

    [[nodiscard]] bool alive(Turn turn) const { return born <= turn && (!died || turn < *died); }
};

struct Plain {
    Turn turn = 0;
    Turn promised = 0;             ///< `as_of` must work, whole, from this turn on.
    std::vector<Being> beings{1};  ///< By id; the first is `global`.
    std::vector<std::uint64_t> hashes;

    [[nodiscard]] Ids living(Turn when) const {
        Ids ids;
        for (std::uint32_t n = 1; n < beings.size(); ++n) {
            if (beings[n].alive(when)) ids.emplace_back(n);
        }
        return ids;
    }

    void prune(Keep::Rule rule) {
        const bool by_turns = rule.mode == Keep::Mode::turns;
        promised = std::max(promised, by_turns ? turn - rule.count : turn);
        for (auto& being : beings) {
            for (auto& [writes, first] : being.pasts) {
                const auto early =
                    std::ranges::count_if(writes, [&](const Write& write) { return write.turn <= turn - rule.count; });
                const bool base = early > 0 && writes[early - 1].value;
                const auto dropped =
                    by_turns ? early - (base ? 1 : 0) : std::ssize(writes) - (being.died ? 0 : rule.count);
                first = std::max<std::int64_t>(first, dropped);
            }
        }
    }
};

/// Draws for a test, from a seed that a failure prints.
struct Dice {
    std::uint64_t seed;
    std::uint64_t thrown = 0;

    int operator()(std::size_t sides) { return static_cast<int>(yore::detail::splitmix(seed, thrown++) % sides); }
};

/// Of two sides that write at once, the first has the even ids and may spawn, and the second has the odd ones.
enum class Side : std::uint8_t { first, second, only };

inline bool owns(Side side, Id id) { return side == Side::only || id.number() % 2 == static_cast<unsigned>(side); }

/// Makes the same random turn in both.
inline void play(Draft& next, Plain& plain, Dice& dice, Side side = Side::only) {
    ++plain.turn;
    std::string cause;
    std::optional<Ent> snapshot;
    const auto record = [&](Id id, int index, std::optional<int> value) {
        auto& past = plain.beings[id.number()].pasts.at(index);
        if (value || past.at(plain.turn)) past.writes.push_back({plain.turn, cause, value});
    };
    for (int left = dice(8) == 0 ? dice(150) : dice(6); left > 0; --left) {
        auto ids = plain.living(plain.turn);
        ids.push_back(yore::global);
        const Id id = ids[dice(dice(2) == 0 ? 1 : ids.size())];
        const int index = dice(variable_count);
        const int action = dice(20);
        if (!owns(side, id) || (action < 3 && side == Side::second)) continue;
        if (action < 3) {
            if (next.spawn().number() != plain.beings.size()) FAIL("an id is out of order");
            plain.beings.push_back({.born = plain.turn});
        } else if (action < 5 && id != yore::global) {
            next.destroy(id);
            for (int each = 0; each < variable_count; ++each) record(id, each, std::nullopt);
            plain.beings[id.number()].died = plain.turn;
        } else if (action == 5) {
            next.because(cause = std::string(dice(3), 'c'));
        } else if (action == 6) {
            snapshot = next[id];
            static_cast<void>(next.hash());
        } else if (action == 7) {
            next.rng(cause).bits();
        } else if (action < 10) {
            with_variable(index, [&](const auto& var) { next.erase(id, var); });
            record(id, index, std::nullopt);
        } else {
            const int number = dice(5);
            with_variable(index, [&]<class T>(const yore::Var<T>& var) {
                action == 10 ? next.put(next[id].extend(var, value_for<T>(number)))
                             : next.set(id, var, value_for<T>(number));
            });
            record(id, index, number);
        }
    }
}

/// Catch's own macros are too slow for millions of comparisons.
inline void expect(bool holds, const char* what) {
    if (!holds) FAIL(what);
}

/// What is read must be right, and may be refused only before the promised turn.
template <class Read>
void right_or_pruned(const Plain& plain, Turn turn, Read read) {
    try {
        read();
    } catch (const yore::Pruned&) {
        expect(turn < plain.promised, "a turn that had to be kept was pruned");
    }
}

template <class T>
void compare_history(const World& world, Id id, const yore::Var<T>& var, const Past& past) {
    auto left = past.writes.size();
    for (const auto& change : world[id].changes(var)) {
        expect(left > 0, "a history is too long");
        const Write& write = past.writes[--left];
        expect(change.value == value_for<T>(write.value), "a change has the wrong value");
        expect(change.pruned ? change.turn >= write.turn : change.turn == write.turn && change.cause == write.cause,
               "a change has the wrong stamp");
    }
    expect(left <= past.promised, "a history is too short");
}

inline void compare_turn(const World& world, const Plain& plain, Turn turn) {
    std::optional<World> past;
    right_or_pruned(plain, turn, [&] {
        past = world.as_of(turn);
        expect(past->ids() == plain.living(turn), "the wrong entities live");
        expect(past->hash() == plain.hashes[turn], "as_of has another hash than the turn had");
    });
    for (int index = 0; index < variable_count; ++index) {
        with_variable(index, [&]<class T>(const yore::Var<T>& var) {
            Ids having;
            Ids equal;
            for (std::uint32_t n = 0; n < plain.beings.size(); ++n) {
                const auto wanted = value_for<T>(plain.beings[n].pasts.at(index).at(turn));
                if (wanted && n > 0) having.emplace_back(n);
                if (wanted == value_for<T>(2) && n > 0) equal.emplace_back(n);
                if (turn < plain.promised && n % 8 != turn % 8) continue;  // A throw takes long.
                right_or_pruned(plain, turn,
                                [&] { expect(world.get_as_of(Id{n}, var, turn) == wanted, "get_as_of is wrong"); });
                right_or_pruned(plain, turn, [&] { expect(!past || past->get(Id{n}, var) == wanted, "get is wrong"); });
            }
            right_or_pruned(plain, turn, [&] {
                expect(!past || ids_of(past->query(var)) == having, "a query is wrong");
                expect(!past || past->where(var, value_for<T>(2)) == equal, "where is wrong");
            });
        });
    }
}

/// Every value and history, the present, and one turn of the past or all of them.
inline void compare(const World& world, const Plain& plain, std::optional<Turn> only_turn) {
    expect(world.turn() == plain.turn, "the turn is wrong");
    for (std::uint32_t n = 0; n < plain.beings.size(); ++n) {
        for (int index = 0; index < variable_count; ++index) {
            with_variable(
                index, [&](const auto& var) { compare_history(world, Id{n}, var, plain.beings[n].pasts.at(index)); });
        }
    }
    for (Turn turn = 0; turn <= plain.turn; ++turn) {
        if (!only_turn || turn == *only_turn || turn == plain.turn) compare_turn(world, plain, turn);
    }
}

inline yore::Schema schema() {
    return yore::Schema{"model"}.index(std::get<0>(variables)).index(std::get<1>(variables));
}

}  // namespace model

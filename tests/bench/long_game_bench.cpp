#include "long_game_entt.hpp"
#include "long_game_yore.hpp"
#include "snapshot.hpp"

#include <sstream>

namespace bench::long_game {
namespace {

template <class Game>
std::function<Work()> playing(int actors) {
    return [=] { return turns_of(played_in<Game>(actors)); };
}

template <class Snapshot, class Archive>
void pass_components(Snapshot snapshot, Archive archive) {
    [&]<class... P>(std::tuple<P...>*) {
        (snapshot.template get<P>(archive), ...);
    }(static_cast<std::tuple<entt::entity, Name, Position, Health, Energy, Speed, Attack, Defence, Faction, Bounty,
                             Poison, Decays>*>(nullptr));
}

/// EnTT saves no history, so neither does yore.
struct YoreSaves {
    using Game = YoreGame<false>;

    static void save(const Game& game, std::ostream& out) {
        yore::save(game.timeline.world(), out, {.keep = Keep::current()});
    }
    static World load(std::istream& in) { return yore::load(in); }
};

struct EnttSaves {
    using Game = EnttGame;

    static void save(const Game& game, std::ostream& out) {
        using boost::archive::binary_oarchive;
        pass_components(entt::snapshot{game.registry}, Primitives<binary_oarchive>{binary_oarchive{out}});
    }
    static entt::registry load(std::istream& in) {
        using boost::archive::binary_iarchive;
        entt::registry registry;
        pass_components(entt::snapshot_loader{registry}, Primitives<binary_iarchive>{binary_iarchive{in}});
        return registry;
    }
};

/// Each call saves, or loads, and gives the digest of what a first round trip brought back.
template <class Side>
std::function<Work()> saving(int actors, bool loads) {
    return [=]() -> Work {
        const auto save = [game = played_in<typename Side::Game>(actors)] {
            std::ostringstream out;
            Side::save(*game, out);
            return std::move(out).str();
        };
        const auto load = [bytes = save()] {
            std::istringstream in{bytes};
            return Side::load(in);
        };
        return [=, back = Side::Game::digest(load())] {
            loads ? static_cast<void>(load()) : static_cast<void>(save());
            return back;
        };
    };
}

const Rows long_game_rows{[] {
    for (const int actors : {50, 2'000, 50'000}) {
        const auto named = [=](std::string_view work) { return fmt::format("{}, {}", work, actors); };
        add({named("a long game"), "EnTT with an undo ring", 2, 1.0 * actors, playing<YoreGame<false>>(actors),
             playing<EnttGame>(actors)});
        add({named("a long game through Movement"), "the same by where and set", 0.77, 1.0 * actors,
             playing<YoreGame<true>>(actors), playing<YoreGame<false>>(actors)});
        for (const bool loads : {false, true}) {
            add({named(loads ? "loading a long game" : "saving a long game"), "Boost binary snapshot", 4, 1.0 * actors,
                 saving<YoreSaves>(actors, loads), saving<EnttSaves>(actors, loads)});
        }
        add(Figure{named("memory of a long game, with its history"), "of EnTT's", 1, [=] {
                       return bytes_held([=] { return played_in<YoreGame<false>>(actors); }) /
                              bytes_held([=] { return played_in<EnttGame>(actors); });
                   }});
    }
}};

}  // namespace
}  // namespace bench::long_game

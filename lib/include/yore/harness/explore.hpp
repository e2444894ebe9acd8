#pragma once

#include <yore/storage/show.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/world.hpp>

#include <functional>
#include <iosfwd>
#include <span>

namespace yore {

/// The variables that tell states apart. Worlds that agree in them are one state, for which the first one found
/// stands, so they must decide all that the actions and the goal do.
class Matters {
public:
    template <class... T>
    Matters(const Var<T>&... vars) : variables_{&vars.variable()...} {}

    /// It makes no difference which entity has which values, as with boxes that are all alike.
    [[nodiscard]] YORE_API Matters whichever_entity() const;

    /// Bytes that are equal just if the worlds are one state. Throws `Error` if there is no variable, or for one
    /// that cannot be saved, and so cannot be compared.
    [[nodiscard]] YORE_API std::string key(const View& world) const;

private:
    std::vector<const detail::Variable*> variables_;
    bool by_id_ = true;
};

/// A game as a question. The functions must give the same answer whenever asked.
template <class Action>
struct Puzzle {
    Matters matters;
    std::function<std::vector<Action>(const World&)> actions;
    /// An action that it cancels leads nowhere.
    std::function<void(Draft&, const Action&)> play;
    /// No action is tried from a goal. It may be left out.
    std::function<bool(const World&)> goal;
    /// For Graphviz, which otherwise shows an action's value and a state's number. They may have several lines.
    std::function<std::string(const Action&)> name;
    std::function<std::string(const World&)> draw;
};

/// Where an exploration stops. The graph is the same on any number of threads.
struct Budget {
    std::uint32_t states = 1'000'000;
    std::uint32_t depth = UINT32_MAX;  ///< In actions from the start.
    bool until_goal = false;           ///< Stop at the first goal, which is a nearest one.
    unsigned threads = 1;              ///< 0 is one for each core. With more than one, the puzzle runs concurrently.
};

/// What can come of a state.
enum class Fate : std::uint8_t {
    goal,
    alive,    ///< A goal can be reached from it or, in a puzzle with no goal, it has a move.
    dead,     ///< It is certain not to be alive.
    unknown,  ///< The budget ran out before that could be told.
};

/// The states that can be reached, numbered from 0, the start, in order of distance. It holds no world but the
/// first, and makes the others again when asked, so what the puzzle's functions refer to must outlive it.
class StateGraph {
public:
    using State = std::uint32_t;

    /// Breadth first, in O(states + moves) steps.
    YORE_API StateGraph(World start, Puzzle<Value> puzzle, const Budget& budget);

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    /// False if the budget left some action untried.
    [[nodiscard]] bool complete() const { return complete_; }
    /// These are in order of distance.
    [[nodiscard]] std::vector<State> goals() const { return all(Fate::goal); }
    [[nodiscard]] std::vector<State> dead_ends() const { return all(Fate::dead); }

    /// These throw `Error` for a state that there is not.
    [[nodiscard]] Fate fate(State state) const { return node(state).fate; }
    [[nodiscard]] YORE_API std::vector<State> successors(State state) const;
    /// With the history of a shortest way there. O(distance) steps.
    [[nodiscard]] World world(State state) const { return walk(state, nullptr); }

    /// Writes the graph in the DOT language. Goals are green, dead ends grey, and a shortest solution bold.
    YORE_API void write_graphviz(std::ostream& out) const;

protected:
    /// Adds the actions of a shortest way to `way`, if given.
    YORE_API World walk(State state, std::vector<Value>* way) const;

private:
    /// A move by the action at that position in its world's list.
    struct Link {
        State state;
        std::uint32_t action;
    };
    struct Node {
        Link from;
        std::size_t first_link = 0;
        std::uint32_t links = 0;
        Fate fate = Fate::unknown;
        bool expanded = false;
    };
    class Search;

    [[nodiscard]] YORE_API const Node& node(State state) const;
    [[nodiscard]] YORE_API std::span<const Link> links_of(State state) const;
    [[nodiscard]] YORE_API std::vector<State> all(Fate fate) const;
    [[nodiscard]] YORE_API std::optional<World> after(const World& world, const Value& action) const;
    [[nodiscard]] YORE_API World again(const World& world, const std::vector<Value>& actions,
                                       std::uint32_t action) const;
    YORE_API void find_fates();

    World start_;
    Puzzle<Value> puzzle_;
    std::vector<Node> nodes_;
    std::vector<Link> links_;
    bool complete_ = false;
};

/// A `StateGraph` that knows the type of its actions.
template <class Action>
class Exploration : public StateGraph {
public:
    using StateGraph::StateGraph;

    /// The actions of a shortest way there from the start.
    [[nodiscard]] std::vector<Action> way_to(State state) const {
        std::vector<Value> values;
        static_cast<void>(walk(state, &values));
        std::vector<Action> way;
        way.reserve(values.size());
        for (const Value& action : values) way.push_back(detail::read_cell<Action>(action.cell()));
        return way;
    }

    /// A shortest way to a goal. Having none shows that there is none only if the graph is `complete`.
    [[nodiscard]] std::optional<std::vector<Action>> solution() const {
        const auto found = goals();
        return found.empty() ? std::nullopt : std::optional{way_to(found.front())};
    }
};

/// Tries every action in every state that can be reached from `start`, within the budget.
template <class Action>
[[nodiscard]] Exploration<Action> explore(World start, const Puzzle<Action>& puzzle, const Budget& budget = {}) {
    if (!puzzle.actions || !puzzle.play) throw Error{"a puzzle needs both its actions and its play function"};
    const auto actions = [list = puzzle.actions](const World& world) {
        std::vector<Value> all;
        for (auto&& action : list(world)) all.push_back(Value::of<Action>(std::move(action)));
        return all;
    };
    const auto play = [typed = puzzle.play](Draft& next, const Value& action) {
        typed(next, detail::read_cell<Action>(action.cell()));
    };
    const auto name = [typed = puzzle.name](const Value& action) {
        return typed ? typed(detail::read_cell<Action>(action.cell())) : show(action);
    };
    return {std::move(start), {puzzle.matters, actions, play, puzzle.goal, name, puzzle.draw}, budget};
}

}  // namespace yore

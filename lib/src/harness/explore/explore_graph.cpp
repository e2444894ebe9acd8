#include <yore/harness/explore.hpp>

#include "world/access.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ostream>

namespace yore {
namespace {

/// A DOT string that shows `text` as it is, each line set to the left. Graphviz reads backslashes and entities there.
std::string dot_label(std::string_view text) {
    std::string label = "\"";
    while (!text.empty()) {
        const auto line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        for (const char letter : printable(line)) {
            if (letter == '"' || letter == '\\') label += '\\';
            label += letter;
            if (letter == '&') label += "amp;";
        }
        label += "\\l";
    }
    return label + '"';
}

}  // namespace

const StateGraph::Node& StateGraph::node(State state) const {
    if (state < size()) return nodes_[state];
    throw Error{fmt::format("there is no state {}: this graph has states 0 to {}", state, size() - 1)};
}

std::span<const StateGraph::Link> StateGraph::links_of(State state) const {
    return std::span{links_}.subspan(node(state).first_link, node(state).links);
}

std::vector<StateGraph::State> StateGraph::successors(State state) const {
    std::vector<State> states;
    for (const Link& link : links_of(state)) states.push_back(link.state);
    return states;
}

std::vector<StateGraph::State> StateGraph::all(Fate fate) const {
    std::vector<State> states;
    for (State state = 0; state < size(); ++state) {
        if (nodes_[state].fate == fate) states.push_back(state);
    }
    return states;
}

std::optional<World> StateGraph::after(const World& world, const Value& action) const {
    World next = world;
    if (!detail::Access::advance(next, [&](Draft& draft) { puzzle_.play(draft, action); })) return std::nullopt;
    return next;
}

World StateGraph::again(const World& world, const std::vector<Value>& actions, std::uint32_t action) const {
    auto next = action < actions.size() ? after(world, actions[action]) : std::nullopt;
    if (!next)
        throw Error{"the puzzle answers differently than when it was explored; it must depend only on the world"};
    return *std::move(next);
}

World StateGraph::walk(State state, std::vector<Value>* way) const {
    std::vector<std::uint32_t> choices;
    for (; state != 0; state = node(state).from.state) choices.push_back(node(state).from.action);
    World world = start_;
    for (; !choices.empty(); choices.pop_back()) {
        const auto actions = puzzle_.actions(world);
        world = again(world, actions, choices.back());
        if (way != nullptr) way->push_back(actions[choices.back()]);
    }
    return world;
}

void StateGraph::find_fates() {
    for (Node& one : nodes_) {
        if (one.expanded) one.fate = Fate::dead;
        if (!puzzle_.goal && one.links > 0) one.fate = Fate::alive;
    }
    if (!puzzle_.goal) return;

    // The moves into each state lie in `sources`, from its bound to the next state's.
    std::vector<std::size_t> bounds(size() + 1);
    for (const Link& link : links_) ++bounds[link.state];
    std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
    std::vector<State> sources(links_.size());
    for (State state = 0; state < size(); ++state) {
        for (const Link& link : links_of(state)) sources[--bounds[link.state]] = state;
    }
    const auto spread = [&](std::vector<State> reached, Fate fate) {
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (auto move = bounds[reached[i]]; move < bounds[reached[i] + 1]; ++move) {
                Fate& source = nodes_[sources[move]].fate;
                if (source == fate || source == Fate::alive) continue;
                source = fate;
                reached.push_back(sources[move]);
            }
        }
    };
    spread(goals(), Fate::alive);
    spread(all(Fate::unknown), Fate::unknown);
}

void StateGraph::write_graphviz(std::ostream& out) const {
    static constexpr std::array looks{", style=filled, fillcolor=palegreen, peripheries=2", "",
                                      ", style=filled, fillcolor=lightgrey", ", style=dashed"};
    std::vector<bool> solves(size());
    if (const auto found = goals(); !found.empty()) {
        for (State state = found.front(); state != 0; state = nodes_[state].from.state) solves[state] = true;
    }
    out << "digraph states {\n  node [shape=box, fontname=monospace];\n";
    // States were numbered as their first links were made, so a queue gives each one's world in turn.
    std::deque<World> worlds{start_};
    for (State state = 0; state < size(); ++state, worlds.pop_front()) {
        const World& world = worlds.front();
        const auto text = puzzle_.draw ? puzzle_.draw(world) : std::to_string(state);
        out << fmt::format("  {} [label={}{}];\n", state, dot_label(text), looks.at(static_cast<int>(fate(state))));
        const auto actions = nodes_[state].links > 0 ? puzzle_.actions(world) : std::vector<Value>{};
        for (const auto& [to, action] : links_of(state)) {
            const bool first = to == state + worlds.size();
            if (first) worlds.push_back(again(world, actions, action));
            out << fmt::format("  {} -> {} [label={}{}];\n", state, to, dot_label(puzzle_.name(actions.at(action))),
                               first && solves[to] ? ", penwidth=3" : "");
        }
    }
    out << "}\n";
}

}  // namespace yore

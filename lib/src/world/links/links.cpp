// A schema's links, and keeping a world's indexes of them up to date.

#include "world/links/links.hpp"

#include "types/reflection/registry.hpp"
#include "world/links/link_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yore {

const char* on_destroy_name(OnDestroy on_destroy) {
    return std::array{"cascade", "erase", "refuse"}.at(static_cast<std::size_t>(on_destroy));
}

Schema& Schema::link(const detail::Variable& variable, OnDestroy on_destroy) & {
    add_link({&variable, on_destroy});
    entry(variable);
    return *this;
}

void Schema::add_link(const detail::Link& link) {
    const detail::Variable& variable = *link.variable;
    detail::check_can_link(variable);
    std::erase_if(links_, [&](const detail::Link& old) { return old.variable->column_key == variable.column_key; });
    if (links_.size() == detail::most_links)
        throw Error{fmt::format("a schema has at most {} links", detail::most_links)};
    const auto comes_later = [&](const detail::Link& old) { return detail::comes_before(variable, *old.variable); };
    links_.insert(std::ranges::find_if(links_, comes_later), link);
}

namespace detail {
namespace {

/// Whether `test(index, column)` holds for every link that has a column.
template <class Test>
bool all_link_indexes(const State& state, Test test) {
    const auto links = links_in(state);
    if (!state.link_indexes) return links.empty();
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Column* column = column_of(state, links[i]);
        if (column != nullptr && !test(state.link_indexes->each[i], *column)) return false;
    }
    return true;
}

/// Calls `change(index, column)` likewise, on `indexes` once nobody shares them.
template <class Change>
void change_link_indexes(const State& state, Ref<LinkIndexes>& indexes, Change change) {
    const auto links = links_in(state);
    if (!indexes) {
        Ref fresh{new LinkIndexes};
        fresh.own().each.resize(links.size());
        indexes = std::move(fresh);
    }
    auto& own = indexes.own().each;
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (const Column* column = column_of(state, links[i])) change(own[i], *column);
    }
}

void follow_column(LinkIndex& index, const Column& column) {
    if (!index.follows(column)) index.follow(column);
}

}  // namespace

const Link* link_for(const Schema& schema, const Variable& variable) {
    for (const Link& link : schema.links()) {
        if (link.variable->column_key == variable.column_key) return &link;
    }
    return nullptr;
}

bool links_are_closed(const State& state) {
    return all_link_indexes(
        state, [](const LinkIndex& index, const Column& column) { return !index.is_open() && index.follows(column); });
}

void close_links(State& state) {
    if (links_are_closed(state)) return;
    change_link_indexes(state, state.link_indexes, [](LinkIndex& index, const Column& column) {
        follow_column(index, column);
        index.close(column);
    });
}

void rewind_links(State& state, Turn turn) noexcept try {
    const auto stays = [&](const LinkIndex& index, const Column& column) {
        return !index.is_past(turn) && turn >= column.known_from;
    };
    if (!state.link_indexes || all_link_indexes(state, stays)) return;
    change_link_indexes(state, state.link_indexes, [&](LinkIndex& index, const Column& column) {
        if (!stays(index, column)) index.rewind(column, turn);
    });
} catch (...) {
    state.link_indexes = {};
}

CurrentLinks::CurrentLinks(const View& world) {
    const State& state = Access::state(world);
    links_ = links_in(state);
    indexes_ = state.link_indexes.get();
    if (all_link_indexes(state, [](const LinkIndex& index, const Column& column) { return index.follows(column); }))
        return;
    Draft* const draft = Access::draft_of(world);
    if (draft == nullptr) made_ = state.link_indexes;
    Ref<LinkIndexes>& indexes = draft != nullptr ? Access::own(*draft).link_indexes : made_;
    change_link_indexes(Access::state(world), indexes, follow_column);
    indexes_ = indexes.get();
}

std::size_t CurrentLinks::count_cascading(Id target) const {
    std::size_t count = 0;
    for (const Link& link : links_) count += link.on_destroy == OnDestroy::cascade ? index(link).count(target) : 0;
    return count;
}

void CurrentLinks::cascading_holders(Id target, std::vector<Id>& found) const {
    for (const Link& link : links_) {
        if (link.on_destroy == OnDestroy::cascade) index(link).holders(target, found);
    }
}

void check_whole(const State& state, const Column* column) {
    if (column != nullptr && column->has_gaps()) static_cast<void>(searched(state, *column->variable));
}

}  // namespace detail
}  // namespace yore

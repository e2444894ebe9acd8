#include "property/link_model.hpp"

namespace link_model {
namespace {

/// False if the step was refused, as it must be if it breaks a link.
template <class Run>
bool step_links(Plain& plain, Dice& dice, Run run) {
    Plain after = plain;
    try {
        run([&](Draft& next) { play_links(next, after, dice); });
    } catch (const SchemaViolation&) {
        expect(!after.is_whole(), "a step was refused that broke no link");
        return false;
    }
    expect(after.is_whole(), "a step broke a link");
    plain = after;
    return true;
}

void step_world(World& world, Plain& plain, Dice& dice) {
    step_links(plain, dice, [&](auto make) { world = dice(4) == 0 ? world.step(make) : std::move(world).step(make); });
}

TEST_CASE("random links, destroys and copies match a plain model through forks, prunes, saves and JSON") {
    const int seed = GENERATE(range(0, model::seed_count(4)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    std::vector<std::pair<World, Plain>> copies{{World{with_links()}, {}}};

    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        auto& [world, plain] = copies[dice(copies.size())];
        const int action = dice(30);
        if (action == 0) {
            world = std::move(world).pruned(dice(2) == 0 ? Keep::turns(dice(3)) : Keep::last(dice(3)));
        } else if (action == 1) {
            world = dice(2) == 0 ? loaded(bytes_of(world)) : loaded(bytes_of(world), with_links());
        } else if (action == 2) {
            std::stringstream json;
            yore::save_json(world, json);
            world = yore::load_json(json);
        } else if (action == 3) {
            copies.assign(2, std::pair{world, plain});
        } else {
            step_world(world, plain, dice);
        }
        const auto& checked = copies[dice(copies.size())];
        compare_links(checked.first, checked.second, dice);
    }
}

TEST_CASE("links match a list of copies through undo, redo, rollback, as_of and reopening") {
    const int seed = GENERATE(range(0, model::seed_count(4)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    const auto store = std::make_shared<yore::MemoryStore>();
    const yore::TimelineOptions options{.schema = with_links(), .keep = Keep::turns(seed % 2 == 0 ? 1000 : 6)};
    std::optional run{yore::Timeline::open(store, options)};
    std::vector<Plain> turns(1);

    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        const auto cursor = run->world().turn();
        const auto earlier = std::max(run->earliest(), cursor - dice(4));
        const int action = dice(20);
        if (action < 3) {
            run->seek(action == 0 ? run->latest() : earlier);
        } else if (action < 5) {
            action == 3 ? run->rest() : static_cast<void>(run->rollback());
        } else if (action == 5) {
            compare_links(run->world().as_of(earlier), turns[earlier], dice);
        } else if (action == 6) {
            run.reset();
            run = yore::Timeline::open(store, dice(2) == 0 ? options : yore::TimelineOptions{});
        } else if (Plain plain = turns[cursor]; step_links(plain, dice, [&](auto make) { run->step(make); })) {
            turns.resize(cursor + 1);
            turns.push_back(plain);
        }
        compare_links(run->world(), turns[run->world().turn()], dice);
    }
}

/// One of two lines of writes from the same world.
struct Fork {
    Side side;
    Dice dice;
    Plain plain = {};
    std::set<std::pair<Id, int>> written = {};
    World world = {};

    /// Tries until it makes a turn that breaks no link.
    Fork(Side which, const World& base, const Plain& start, Dice& seeds) : side{which}, dice{0} {
        for (bool whole = false; !whole;) {
            dice = {static_cast<std::uint64_t>(seeds(1U << 30U))};
            world = base.step([&](Draft& next) {
                play(next, start);
                if (whole = plain.is_whole(); !whole) next.cancel();
            });
        }
    }

    void play(Draft& next, const Plain& start) {
        Dice same = dice;
        written.clear();
        play_links(next, plain = start, same, side, &written);
    }
};

/// Whether the fork set a value on an entity that the other destroyed, beyond dropping its own dead from it.
bool writes_to_dead(const Fork& fork, const Fork& other, const Plain& base) {
    return std::ranges::any_of(fork.written, [&](const std::pair<Id, int>& write) {
        const auto [id, index] = write;
        if (!base.living.contains(id) || other.plain.living.contains(id) || !fork.plain.living.contains(id))
            return false;
        auto pruned = base.living.at(id)[index];
        if (index != met && !refuses(index))
            Plain::erase_from(pruned, index, [&](Id to) { return !fork.plain.living.contains(to); });
        const auto& value = fork.plain.living.at(id)[index];
        return value && (value != pruned || pruned == base.living.at(id)[index]);
    });
}

/// Each side's own writes, and then every destruction.
Plain joined(const Plain& base, const Fork& first, const Fork& second) {
    Plain plain = first.plain;
    for (auto& [id, values] : plain.living) {
        if (id.number() % 2 == 1 && second.plain.living.contains(id)) values = second.plain.living.at(id);
    }
    for (const Id id : base.ids()) {
        if (!first.plain.living.contains(id) || !second.plain.living.contains(id)) plain.living.erase(id);
    }
    for (std::uint32_t number = 1; number < base.next_id; ++number) {
        if (!plain.living.contains(Id{number})) plain.destroy(Id{number});
    }
    return plain;
}

TEST_CASE("merge and together give each side's links, and then every destruction, in either order") {
    const int seed = GENERATE(range(0, model::seed_count(4)));
    CAPTURE(seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    World world{with_links()};
    Plain plain;
    int joins = 0;

    for (int round = 0; round < 80; ++round) {
        CAPTURE(round);
        step_world(world, plain, dice);
        Fork a{Side::first, world, plain, dice};
        Fork b{Side::second, world, plain, dice};
        const bool conflicts = writes_to_dead(a, b, plain) || writes_to_dead(b, a, plain);
        const Plain wanted = joined(plain, a, b);
        Fork& one = dice(2) == 0 ? a : b;
        Fork& other = &one == &a ? b : a;
        yore::Schedule group;
        group.add("one", [&](Draft& next) { one.play(next, plain); });
        group.add("other", [&](Draft& next) { other.play(next, plain); });
        try {
            world = dice(2) == 0 ? yore::merge(world, one.world, other.world)
                                 : std::move(world).step(yore::Schedule{}.together(group));
            expect(!conflicts && wanted.is_whole(), "a join should have been refused");
            plain = wanted;
            ++joins;
        } catch (const yore::Conflict&) {
            expect(conflicts, "a join met a conflict where there is none");
        } catch (const SchemaViolation&) {
            expect(!conflicts && !wanted.is_whole(), "a join was refused that breaks no link");
        }
        compare_links(world, plain, dice);
    }
    CHECK(joins > 40);
}

}  // namespace
}  // namespace link_model

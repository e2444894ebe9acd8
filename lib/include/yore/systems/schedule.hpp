#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/world.hpp>

#include <functional>

namespace yore {

/// A system threw something other than yore's errors about a world. That is nested: see `std::rethrow_if_nested`.
class YORE_VISIBLE SystemFailed : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::system_failed; }
};

/// A system did two different things from one state; see `Schedule::check_determinism`.
class YORE_VISIBLE NotDeterministic : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::not_deterministic; }
};

/// The entities that a system is called for.
template <QueryTerm... Terms>
struct Rows {
    std::tuple<Terms...> terms;
};

/// Takes what `query` takes.
template <QueryTerm... Terms>
[[nodiscard]] Rows<Terms...> rows(const Terms&... terms) {
    return {std::tuple<Terms...>{terms...}};
}

/// A function from an entity to what it becomes.
template <class Fn>
concept EntSystem = std::is_invocable_r_v<Ent, Fn&, Ent>;

/// Named systems, run in the order in which they were added. Pass it to `step`, or call it with a draft.
/// A system's name is the cause of its writes, and starts the message of any error that it throws.
/// Once one cancels the step, no more are run.
class Schedule {
public:
    /// A function of the draft, or from `Ent` to `Ent` for every entity.
    template <class Fn>
    Schedule& add(std::string name, Fn system) & {
        if constexpr (Step<Fn>) {
            return append(std::move(name), std::move(system));
        } else {
            static_assert(EntSystem<Fn>, "a system takes (yore::Draft&), or takes a yore::Ent and returns one");
            return add(std::move(name), rows(), std::move(system));
        }
    }

    /// A function of `(Draft&, Id, values...)`, or from `Ent` to `Ent`, for each of these rows.
    template <class... Terms, class Fn>
    Schedule& add(std::string name, Rows<Terms...> which, Fn system) & {
        return append(std::move(name), [which, system = std::move(system)](Draft& next) mutable {
            const auto query = std::apply([&](const auto&... terms) { return next.query(terms...); }, which.terms);
            for (const auto& row : query) {
                call(system, next, row, std::make_index_sequence<std::tuple_size_v<std::decay_t<decltype(row)>>>{});
                if (next.cancelled()) [[unlikely]]
                    return;
            }
        });
    }

    /// Systems that act at once. None sees another's writes, and these are joined as `merge` joins forks, so the
    /// variables' policies settle what several wrote. They share the id counter and the random streams, so any may
    /// spawn, and no two get the same dice.
    YORE_API Schedule& together(Schedule group) &;

    /// For tests: runs each system twice from the same state, and throws `NotDeterministic`, naming it, if the two
    /// runs differ in anything that `hash` covers. Whatever a system does outside the world happens twice.
    YORE_API Schedule& check_determinism(bool on = true) &;

    /// @cond
    // On a temporary each gives the schedule by value, so that a reference to the end of a chain is safe.
    template <class... Parts>
    Schedule add(std::string name, Parts... parts) && {
        return std::move(add(std::move(name), std::move(parts)...));
    }
    Schedule together(Schedule group) && { return std::move(together(std::move(group))); }
    Schedule check_determinism(bool on = true) && { return std::move(check_determinism(on)); }
    /// @endcond

    YORE_API void operator()(Draft& next) const;

private:
    /// One system, or a group with no name.
    struct Stage {
        std::string name;
        std::function<void(Draft&)> system;
        std::vector<Stage> group;
        bool twice = false;

        YORE_API void run(Draft& next, bool checking) const;
    };

    template <class Fn, class Row, std::size_t... I>
    [[YORE_ALWAYS_INLINE]] static void call(Fn& system, Draft& next, const Row& row,
                                            std::index_sequence<I...> /*all*/) {
        if constexpr (requires { system(next, std::get<I>(row)...); }) {
            system(next, std::get<I>(row)...);
        } else {
            static_assert(EntSystem<Fn>,
                          "a system of rows takes (yore::Draft&, yore::Id, one value for each variable that is no "
                          "Tag), or takes a yore::Ent and returns one");
            // The snapshot must be gone before the write, or pages are copied.
            Ent becomes = system(next[std::get<0>(row)]);
            next.put(std::move(becomes));
        }
    }

    YORE_API Schedule& append(std::string name, std::function<void(Draft&)> system);

    std::vector<Stage> stages_;
    bool twice_ = false;
};

}  // namespace yore

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/draft.hpp>

namespace yore {

/// What a step runs: anything that can be called with a `Draft&`.
template <class Fn>
concept Step = std::invocable<Fn&, Draft&>;

namespace detail {

template <class Fn>
[[deprecated("a step ignores what its function returns: to refuse the turn, call next.cancel()")]] void
run_ignoring_result(Fn& make, Draft& draft) {
    make(draft);
}

template <Step Fn>
void run_step(Fn& make, Draft& draft) {
    if constexpr (std::is_same_v<std::invoke_result_t<Fn&, Draft&>, bool>) {
        run_ignoring_result(make, draft);
    } else {
        make(draft);
    }
}

}  // namespace detail

/// All entities at one turn, with their past. Copying is O(1), and no copy ever changes, so any number of threads
/// may read and step their own copies at once.
class World : public View {
public:
    /// An empty world at turn 0, with no schema and the seed 0.
    YORE_API World();
    /// The seed is that of every random stream.
    explicit YORE_API World(Schema schema, std::uint64_t seed = 0);

    /// The next turn; this world is untouched. If `make` throws or cancels, nothing happened.
    template <Step Fn>
    [[nodiscard("step returns the next world, and leaves this one as it is")]] World step(Fn&& make) const& {
        World next = *this;
        next.advance([&](Draft& draft) { detail::run_step(make, draft); });
        return next;
    }

    /// The same, in place where no copy shares the pages. If `make` throws or cancels, this world stays as it was.
    /// While it runs, the draft is the only way in: using this world throws.
    template <Step Fn>
    [[nodiscard("step returns the next world")]] World step(Fn&& make) && {
        if (advance([&](Draft& draft) { detail::run_step(make, draft); })) return std::move(*this);
        return *this;
    }

    /// @cond Compilers show these lines to whoever calls them.
    template <class Fn>
        requires(!Step<Fn>)
    void step(Fn&&) const& = delete;    // A step is a function that takes (yore::Draft&).
    void set(const auto&...) = delete;  // A World never changes: call set on the Draft of a step.
    /// @endcond

    /// The same present, with less past.
    [[nodiscard]] YORE_API World pruned(const Keep& keep) const&;
    [[nodiscard]] YORE_API World pruned(const Keep& keep) &&;

private:
    friend struct detail::Access;

    explicit World(detail::Ref<detail::State> state) noexcept : View{std::move(state)} {}
    /// False if cancelled.
    YORE_API bool advance(detail::Callback<void(Draft&)> make);
};

}  // namespace yore

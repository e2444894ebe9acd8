#pragma once

#include <yore/world/draft.hpp>

namespace yore {

/// What a step runs: anything that can be called with a `Draft&`.
template <class Fn>
concept Step = std::invocable<Fn&, Draft&>;

/// All entities at one turn, with their past. Copying is O(1), and no copy ever changes, so any number of threads
/// may read and step their own copies at once.
class World : public View {
public:
    World();
    explicit World(Schema schema, std::uint64_t seed = 0);

    /// The next turn; this world is untouched. If `make` throws or cancels, nothing happened.
    template <Step Fn>
    [[nodiscard("step returns the next world, and leaves this one as it is")]] World step(Fn&& make) const& {
        World next = *this;
        next.advance([&](Draft& draft) { make(draft); });
        return next;
    }

    /// The same, in place where no copy shares the pages. If `make` throws or cancels, this world stays as it was.
    /// While it runs, the draft is the only way in: using this world throws.
    template <Step Fn>
    [[nodiscard("step returns the next world")]] World step(Fn&& make) && {
        if (advance([&](Draft& draft) { make(draft); })) return std::move(*this);
        return *this;
    }

    /// The same present, with less past.
    [[nodiscard]] World pruned(const Keep& keep) const&;
    [[nodiscard]] World pruned(const Keep& keep) &&;

private:
    friend struct detail::Access;

    explicit World(detail::Ref<detail::State> state) noexcept : View{std::move(state)} {}
    /// False if cancelled.
    bool advance(detail::Callback<void(Draft&)> make);
};

}  // namespace yore

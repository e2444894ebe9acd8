#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/detail/step_link.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

namespace yore {

class Draft;

/// A stream of random numbers whose position is part of the world, so it saves, undoes and replays with it.
/// It is SplitMix64, keyed by the seed and the stream's name: one stream's draws never shift another's.
/// An impossible request throws `Error`, as does any once its step has ended.
class Rng {
public:
    // With no move, which would leave one that cannot even refuse.
    /// @cond
    Rng(const Rng&) = default;
    Rng& operator=(const Rng&) = default;
    ~Rng() = default;
    /// @endcond

    /// 64 random bits.
    [[YORE_ALWAYS_INLINE]] std::uint64_t bits() {
        if (epoch_ != step_->stream_epoch) [[unlikely]]
            open();
        return detail::splitmix(key_, (*draws_)++);
    }

    /// From 0 to `count - 1`, each as likely.
    template <std::integral T>
    [[nodiscard, YORE_ALWAYS_INLINE]] T below(T count) {
        if (count < 1) throw Error{"below(n) needs an n of at least 1"};
        return static_cast<T>(up_to(static_cast<std::uint64_t>(count) - 1));
    }

    /// From `low` to `high`, both included.
    template <std::integral Low, std::integral High>
    [[nodiscard]] std::common_type_t<Low, High> range(Low low, High high) {
        using Number = std::common_type_t<Low, High>;
        if (std::cmp_greater(+low, +high) || (std::is_unsigned_v<Number> && std::cmp_less(+low, 0))) {
            throw Error{"range(low, high) needs low <= high, and signed bounds if low is negative"};
        }
        const auto start = static_cast<std::uint64_t>(low);  // NOLINT(bugprone-signed-char-misuse): a number
        return static_cast<Number>(start + up_to(static_cast<std::uint64_t>(high) - start));
    }

    /// True `times` times in `out_of`.
    [[nodiscard, YORE_ALWAYS_INLINE]] bool chance(std::int64_t times, std::int64_t out_of) {
        if (out_of < 1) throw Error{"chance(times, out_of) needs an out_of of at least 1"};
        return below(out_of) < times;
    }
    /// @cond
    bool chance(std::floating_point auto, auto...) = delete;  // It takes whole numbers: a half is chance(1, 2).
    /// @endcond

    /// A copy of one of the items.
    template <class Items>
        requires requires(const Items& items) { std::begin(items) != std::end(items); }
    [[nodiscard]] std::iter_value_t<decltype(std::begin(std::declval<const Items&>()))> pick(const Items& items) {
        static_assert(
            !requires { typename Items::hasher; },
            "an unordered container's order differs by platform: pick from a sorted one");
        static_assert(!std::is_same_v<std::remove_extent_t<Items>, char>,
                      "a string literal ends in a NUL, which could be picked: pass a std::string_view");
        const auto count = std::distance(std::begin(items), std::end(items));
        if (count == 0) throw Error{"pick(items) needs at least one item"};
        return *std::next(std::begin(items), below(count));
    }
    template <class T>
    [[nodiscard]] T pick(std::initializer_list<T> items) {
        return pick<std::initializer_list<T>>(items);
    }

    /// A copy of one of the rows, as likely as its share of their weights: `pick(drops, &Drop::weight)`. `weight_of` is
    /// a member or a function that gives a whole number.
    template <class Rows, class Weight>
    [[nodiscard]] auto pick(const Rows& rows, Weight weight_of) {
        static_assert(std::is_integral_v<std::remove_cvref_t<decltype(std::invoke(weight_of, *std::begin(rows)))>>,
                      "a weight is a whole number");
        std::vector<std::int64_t> weights;
        weights.reserve(static_cast<std::size_t>(std::distance(std::begin(rows), std::end(rows))));
        for (const auto& row : rows) weights.push_back(static_cast<std::int64_t>(std::invoke(weight_of, row)));
        return std::begin(rows)[static_cast<std::ptrdiff_t>(index_by(weights))];
    }

    /// An index into `weights`, as likely as its share of their sum.
    template <class Weights = std::initializer_list<std::int64_t>>
        requires std::integral<std::iter_value_t<decltype(std::begin(std::declval<const Weights&>()))>>
    [[nodiscard]] std::size_t weighted(const Weights& weights) {
        return index_by(std::vector<std::int64_t>(std::begin(weights), std::end(weights)));
    }

    /// Reorders the items in place, by Fisher and Yates.
    template <class Items>
        requires std::random_access_iterator<decltype(std::begin(std::declval<Items&>()))>
    void shuffle(Items& items) {
        const auto first = std::begin(items);
        for (auto count = std::end(items) - first; count > 1; --count)
            std::ranges::iter_swap(first + (count - 1), first + below(count));
    }

    /// Rolls a sum of dice and numbers, such as "2d6+1", "d20" or "3D8 - d4". At most 10,000 dice.
    [[nodiscard]] YORE_API int dice(std::string_view formula);

private:
    friend class Draft;

    Rng(detail::Ref<detail::StepLink> step, std::uint64_t name_hash) : step_{std::move(step)}, name_hash_{name_hash} {}
    YORE_API void open();
    [[YORE_ALWAYS_INLINE]] std::uint64_t up_to(std::uint64_t most) {
        if ((most & (most + 1)) == 0) return bits() & most;
        while (true) {
            // A draw from the last, incomplete run of `most + 1` numbers would favour the low ones.
            const auto drawn = bits();
            if (drawn - (drawn % (most + 1)) <= UINT64_MAX - most) return drawn % (most + 1);
        }
    }
    YORE_API std::size_t index_by(const std::vector<std::int64_t>& weights);

    detail::Ref<detail::StepLink> step_;
    std::uint64_t name_hash_;
    std::uint64_t epoch_ = 0;  ///< The next two hold while this is the step's `stream_epoch`.
    std::uint64_t key_ = 0;
    std::uint64_t* draws_ = nullptr;
};

}  // namespace yore

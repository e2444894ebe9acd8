#pragma once

#include <yore/world/world.hpp>

#include <functional>

namespace yore {

/// A function of `(const World&)` or `(const World&, Rng&)` that gives the next command, or `std::nullopt` to end the
/// run. The `Rng` is the run's own, and its draws do not shift the game's. A bot must keep no state.
template <class Command>
class Bot {
public:
    Bot() = default;
    template <class Fn>
        requires(!std::same_as<Fn, Bot> && std::is_invocable_r_v<std::optional<Command>, const Fn&, const World&, Rng&>)
    Bot(Fn choose) : choose_{std::move(choose)} {}
    template <class Fn>
        requires(!std::is_invocable_v<const Fn&, const World&, Rng&> &&
                 std::is_invocable_r_v<std::optional<Command>, const Fn&, const World&>)
    Bot(Fn choose) : choose_{[only = std::move(choose)](const World& world, Rng& /*rng*/) { return only(world); }} {}

    explicit operator bool() const { return static_cast<bool>(choose_); }
    std::optional<Command> operator()(const World& world, Rng& rng) const { return choose_(world, rng); }

private:
    std::function<std::optional<Command>(const World&, Rng&)> choose_;
};

namespace detail {

/// These two refer to what they are given.
template <class Command>
[[nodiscard]] Bot<Value> untyped_bot(const Bot<Command>& bot) {
    if (!bot) return {};
    return [&bot](const World& world, Rng& rng) -> std::optional<Value> {
        auto command = bot(world, rng);
        if (!command) return std::nullopt;
        return Value::of<Command>(*std::move(command));
    };
}

template <class Command>
[[nodiscard]] std::function<std::vector<Value>(const World&)> untyped_commands(
    const std::function<std::vector<Command>(const World&)>& commands) {
    if (!commands) return {};
    return [&commands](const World& world) {
        auto listed = commands(world);
        std::vector<Value> values;
        values.reserve(listed.size());
        for (auto&& command : listed) values.push_back(Value::of<Command>(std::move(command)));
        return values;
    };
}

}  // namespace detail
}  // namespace yore

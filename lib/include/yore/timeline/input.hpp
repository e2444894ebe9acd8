#pragma once

#include <yore/timeline/detail/embedded_save.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A value for one `Input`, which makes it: `sheet(mine)`. Copying shares the value.
struct InputValue {
    std::string name;
    Value value;
};

/// What a `Game` is given with its setup or with a command: `{sheet(mine), bones(yore::load(path))}`.
using Inputs = std::vector<InputValue>;

/// An input of any type, as `Game::inputs` lists them.
class AnyInput {
public:
    [[nodiscard]] YORE_API std::string_view name() const;
    /// Whether it was given with the latest turn; in a draft, with the turn that is being made.
    [[nodiscard]] YORE_API bool changed(const View& world) const;

    /// @cond
    explicit YORE_API AnyInput(std::string_view name, const detail::Type& type);
    [[nodiscard]] const detail::Variable& variable() const { return *variable_; }
    /// @endcond

protected:
    /// Where its value lies, or null.
    [[nodiscard]] YORE_API const void* address(const View& world) const;
    [[noreturn]] YORE_API void refuse_missing() const;

private:
    const detail::Variable* variable_;
};

/// Something from outside that a `Game`'s rules read: a value of any savable type, a `World` or `Prefabs`. It is given
/// with the setup or with a command, and is part of the world and of its replay from then on, until it is given again.
template <class T>
class Input : public AnyInput {
public:
    /// Two with one name and type are one input.
    explicit Input(std::string_view name) : AnyInput{name, detail::type_of<Stored>()} {}

    /// The value, to give to a `Game`. A `World` or `Prefabs` is encoded here, which throws `SaveFailed` as `save`
    /// does.
    [[nodiscard]] InputValue operator()(const T& value) const {
        if constexpr (is_saved) {
            return {std::string{name()}, detail::embedded_save(value, name())};
        } else {
            return {std::string{name()}, Value::of<T>(value)};
        }
    }

    /// What was last given, or null. O(1). It lasts as the result of `View::find` does.
    [[nodiscard]] const T* find(const View& world) const {
        const auto* stored = static_cast<const Stored*>(address(world));
        if constexpr (std::is_same_v<T, World>) {
            return stored != nullptr ? &stored->world(world.schema(), name()) : nullptr;
        } else if constexpr (is_saved) {
            return stored != nullptr ? &stored->prefabs(world.schema(), name()) : nullptr;
        } else {
            return stored;
        }
    }
    /// The pointer would dangle: name the `World`.
    const T* find(const View&& world) const = delete;

    /// The same, but throws `MissingVar` if none was given.
    [[nodiscard]] const T& at(const View& world) const {
        const T* value = find(world);
        if (value == nullptr) refuse_missing();
        return *value;
    }
    /// From a temporary world, a copy.
    [[nodiscard]] T at(const View&& world) const { return at(world); }

private:
    static constexpr bool is_saved = std::is_same_v<T, World> || std::is_same_v<T, Prefabs>;
    using Stored = std::conditional_t<is_saved, detail::EmbeddedSave, T>;
};

}  // namespace yore

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/history.hpp>
#include <yore/world/keep.hpp>

namespace yore {
namespace detail {

/// The newest pending write of each variable of an `Ent`.
struct Overlay : Counted, BlockCached {
    struct Entry {
        const Variable* variable;
        Ref<Pending> newest;
    };
    std::vector<Entry, BlockAllocator<Entry>> entries;
};

YORE_API void dispose(Overlay* overlay) noexcept;

/// Whether this is a number whose name the process also knows as another kind of number.
template <class T>
[[nodiscard]] bool has_namesakes(const Var<T>& var) {
    return std::is_arithmetic_v<T> && var.variable().next_number.load(std::memory_order_relaxed) != nullptr;
}

}  // namespace detail

/// An immutable entity: a place in a world, if it has one, and the writes pending on it. Copying is O(1).
/// Each call that takes a `Var<T>` takes a name too: `get<int>("health")`, `extend("health", 95)`.
class Ent {
public:
    /// A lone entity with no variables.
    Ent() = default;

    /// Its id in the world that it came from; `Id{}` for a lone one.
    [[nodiscard]] Id id() const { return lone_ ? Id{} : id_; }

    /// A copy of the value, if it has one.
    template <class T>
    [[nodiscard]] std::optional<T> get(const Var<T>& var) const {
        return detail::read_optional<T>(cell(var));
    }

    /// A copy of the value. Throws `MissingVar`, which names near misses in name and type.
    template <class T>
    [[nodiscard]] T at(const Var<T>& var) const {
        const void* held = cell(var);
        if (held == nullptr) refuse_missing(var.variable());
        return detail::read_cell<T>(held);
    }

    /// Throws `MissingVar` if it has that name only as another kind of number, where `otherwise` would hide a mistake.
    template <class T>
    [[nodiscard]] T get_or(const Var<T>& var, std::type_identity_t<T> otherwise) const {
        const void* held = cell(var);
        if (held == nullptr && detail::has_namesakes(var)) refuse_other_numbers(var.variable());
        return held != nullptr ? T(detail::read_cell<T>(held)) : std::move(otherwise);
    }
    template <class T, Name Text>
    [[nodiscard]] Held<T> get_or(const Text& name, T otherwise) const {
        return get_or(Var<Held<T>>{name}, Held<T>(std::move(otherwise)));
    }

    template <class T>
    [[nodiscard]] bool has(const Var<T>& var) const {
        return cell(var) != nullptr;
    }

    /// The value where it lies, or null. Good for as long as this `Ent` is neither destroyed nor assigned to.
    template <class T>
    [[nodiscard]] const T* find(const Var<T>& var) const& {
        return static_cast<const T*>(detail::value_in(detail::layout_of<T>, cell(var)));
    }
    /// The pointer would dangle: use `get`, or name the `Ent`.
    template <class T>
    const T* find(const Var<T>& var) const&& = delete;

    /// All these values, if none is missing.
    template <class... T>
    [[nodiscard]] std::optional<std::tuple<T...>> all(const Var<T>&... vars) const {
        return yore::all(get(vars)...);
    }
    template <class... T, Name... Text>
        requires(sizeof...(T) == sizeof...(Text) && sizeof...(T) > 0)
    [[nodiscard]] std::optional<std::tuple<T...>> all(const Text&... names) const {
        return all(Var<T>{names}...);
    }

    /// The values that it has had, newest first. It simply ends where the past was pruned.
    template <class T>
    [[nodiscard]] History<T> history(const Var<T>& var) const {
        return {newest(var.variable()), column(var.variable()), id_};
    }

    /// Its changes, newest first, each with a turn and a cause; erasures too.
    template <class T>
    [[nodiscard]] History<T, Change<T>> changes(const Var<T>& var) const {
        return {newest(var.variable()), column(var.variable()), id_};
    }

    /// The second value of `history`.
    template <class T>
    [[nodiscard]] std::optional<T> previous(const Var<T>& var) const {
        const auto values = history(var);
        auto second = values.begin();
        if (second != values.end()) ++second;
        if (second == values.end()) return std::nullopt;
        return std::optional<T>{std::in_place, *second};
    }

    /// This entity with one more change. O(variables written since it left its world).
    template <class T>
    [[nodiscard]] Ent extend(const Var<T>& var, std::type_identity_t<T> value) const& {
        return Ent{*this}.extend(var, std::move(value));
    }
    template <class T>
    [[nodiscard]] Ent extend(const Var<T>& var, std::type_identity_t<T> value) && {
        write(var.variable(), Value::of<T>(std::move(value)));
        return std::move(*this);
    }
    template <class T, Name Text>
    [[nodiscard]] Ent extend(const Text& name, T value) const& {
        return extend(Var<Held<T>>{name}, Held<T>(std::move(value)));
    }
    template <class T, Name Text>
    [[nodiscard]] Ent extend(const Text& name, T value) && {
        return std::move(*this).extend(Var<Held<T>>{name}, Held<T>(std::move(value)));
    }
    [[nodiscard]] Ent extend(const Var<Tag>& tag) const& { return extend(tag, Tag{}); }
    [[nodiscard]] Ent extend(const Var<Tag>& tag) && { return std::move(*this).extend(tag, Tag{}); }

    /// This entity without that value. The history stays.
    template <class T>
    [[nodiscard]] Ent without(const Var<T>& var) const {
        Ent rest = *this;
        if (has(var)) rest.write(var.variable(), {});
        return rest;
    }

    /// A lone entity with the same values and less history.
    [[nodiscard]] YORE_API Ent pruned(const Keep& keep) const;

    /// A lone entity with the same values and history, which holds no world alive. O(its history).
    [[nodiscard]] YORE_API Ent detached() const;

    /// Every present value with its variable's name, in order of name, for code that does not know the types.
    [[nodiscard]] YORE_API std::vector<std::pair<std::string, Value>> values() const;

private:
    friend struct detail::Access;
    friend class View;
    friend class Draft;

    Ent(detail::Ref<detail::State> world, Id id) : world_{std::move(world)}, id_{id} {}

    [[nodiscard]] const detail::Overlay::Entry* entry(const detail::Variable& variable) const {
        if (!overlay_) return nullptr;
        for (const auto& found : overlay_->entries) {
            if (found.variable == &variable) return &found;
        }
        return nullptr;
    }
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] const void* cell(const Var<T>& var) const {
        if (const auto* found = entry(var.variable())) return found->newest->value.cell();
        return world_ ? world_->cell(id_, var) : nullptr;
    }
    [[nodiscard]] YORE_API detail::Ref<detail::Pending> newest(const detail::Variable& variable) const;
    [[nodiscard]] YORE_API detail::Ref<detail::Column> column(const detail::Variable& variable) const;
    /// Every variable that has a value here, or with `past_too` a history, in order of name.
    [[nodiscard]] YORE_API std::vector<const detail::Variable*> variables(bool past_too) const;
    /// One variable's changes, oldest first. They point into this `Ent`.
    [[nodiscard]] YORE_API std::vector<detail::HistoryCursor> all_changes(const detail::Variable& variable) const;
    /// Null if it has no such value.
    [[nodiscard]] YORE_API const void* cell(const detail::Variable& variable) const;
    /// What a variable holds for it: the same, but once its world is pruned, without the rest of that world.
    [[nodiscard]] YORE_API Ent for_storing() const;
    [[nodiscard]] YORE_API Turn turn() const;
    YORE_API void refuse_other_numbers(const detail::Variable& variable) const;
    YORE_API void write(const detail::Variable& variable, Value value);
    [[noreturn]] YORE_API void refuse_missing(const detail::Variable& variable) const;

    detail::Ref<detail::State> world_;
    detail::Ref<detail::Overlay> overlay_;
    Id id_;
    bool lone_ = false;  ///< Its world holds nothing else, and only stores its values and its past.
};

/// Its present values, in order of name: `{desc: "orc", health: 80}`.
YORE_API std::ostream& operator<<(std::ostream& out, const Ent& ent);

}  // namespace yore

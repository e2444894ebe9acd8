#pragma once

#include <yore/world/world.hpp>

namespace yore {
namespace detail {
struct Migrator;
}

/// One step of bringing an old save up to date; see `Schema::migration`. All but `edit` act on the whole history,
/// and do nothing if the save has no such variable.
class Migration {
public:
    /// Renames the variables of that name, whatever their types.
    void rename(std::string_view from, std::string_view to);

    /// Removes the variables of that name.
    void drop(std::string_view name);

    /// Turns each `From` of that name into a `To`. For a struct that changed, `From` is a copy of the old one
    /// under any name.
    template <class From, class To>
    void retype(std::string_view name, std::invocable<const From&> auto convert) {
        derive<From, To>(name, name, convert);
    }

    /// Makes a new variable from an old one, which stays unless the names are equal.
    template <class From, class To>
    void derive(std::string_view from, std::string_view to, std::invocable<const From&> auto convert) {
        recast(detail::saved_variable(from, detail::type_of<From>()), detail::saved_variable(to, detail::type_of<To>()),
               [&](const void* cell) { return Value::of<To>(convert(detail::read_cell<From>(cell))); });
    }

    /// Reads a saved variable as this type from here on, by the rules for loading. `edit` needs that for a struct
    /// that has changed since the save, and says so.
    template <class T>
    void use(const Var<T>& var) {
        read_as(var.variable());
    }

    /// Any other change, made in the save's present turn with the cause "migration". Undo cannot go back past it,
    /// and turns that were undone before the save are dropped.
    template <Step Fn>
    void edit(Fn&& change) {
        apply([&](Draft& draft) { change(draft); });
    }

private:
    friend struct detail::Migrator;

    explicit Migration(World& world) : world_{world} {}
    const detail::Column* read_as(const detail::Variable& variable);
    void recast(const detail::Variable& from, const detail::Variable& to, detail::Callback<Value(const void*)> convert);
    void apply(detail::Callback<void(Draft&)> change);

    World& world_;
    bool edited_ = false;
};

}  // namespace yore

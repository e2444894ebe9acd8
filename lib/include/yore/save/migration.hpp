#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/world.hpp>

#include <span>

namespace yore {
namespace detail {
class Migrator;
}

/// One step of bringing an old save up to date; see `Schema::migration`. All but `edit` act on the whole history,
/// and do nothing if the save has no such variable, unless the name looks like a slip for one that it has.
class Migration {
public:
    /// Renames the variables of that name, whatever their types.
    YORE_API void rename(std::string_view from, std::string_view to);

    /// Removes the variables of that name.
    YORE_API void drop(std::string_view name);

    /// Turns each `From` of that name into a `To`. For a struct that changed, `From` is a copy of the old one
    /// under any name.
    template <class From, class To>
    void retype(std::string_view name, std::invocable<const From&> auto convert) {
        derive<From, To>(name, name, convert);
    }

    /// Makes a new variable from an old one, which stays unless the names are equal.
    template <class From, class To>
    void derive(std::string_view from, std::string_view to, std::invocable<const From&> auto convert) {
        combine(std::array{&variable<From>(from)}, variable<To>(to),
                [&](Cells cells) { return Value::of<To>(convert(detail::read_cell<From>(cells[0]))); });
    }

    /// Makes a new variable from several: `derive<int, int, Int2>({"x", "y"}, "position", fn)`. `convert` gets a
    /// `std::optional` of each, wherever an entity ends a turn with any of them, and may return `std::nullopt`.
    template <class... FromThenTo>
        requires(sizeof...(FromThenTo) > 2)
    void derive(const std::string_view (&from)[sizeof...(FromThenTo) - 1],  // NOLINT(*-c-arrays): counts the names
                std::string_view to, auto convert) {
        derive_from<std::tuple<FromThenTo...>>(from, to, convert,
                                               std::make_index_sequence<sizeof...(FromThenTo) - 1>{});
    }

    /// These change a struct or an enum, named as in its macro, wherever it lies in any variable.
    YORE_API void rename_type(std::string_view from, std::string_view to);
    YORE_API void rename_member(std::string_view type, std::string_view from, std::string_view to);
    YORE_API void drop_member(std::string_view type, std::string_view member);
    /// If the enum has `to` already, the two become one.
    YORE_API void rename_enumerator(std::string_view type, std::string_view from, std::string_view to);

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
    friend class detail::Migrator;
    friend class AnyMigration;
    using Cells = std::span<const void* const>;

    explicit Migration(detail::Migrator& migrator) : migrator_{migrator} {}

    template <class T>
    static const detail::Variable& variable(std::string_view name) {
        return detail::saved_variable(name, detail::type_of<T>());
    }

    template <class Types, class Convert, std::size_t... Index>
    void derive_from(const std::string_view* from, std::string_view to, Convert& convert,
                     std::index_sequence<Index...> /*sources*/) {
        using To = std::tuple_element_t<sizeof...(Index), Types>;
        static_assert(
            std::is_invocable_r_v<std::optional<To>, Convert&, std::optional<std::tuple_element_t<Index, Types>>...>,
            "a derive from several variables needs a function that takes a std::optional of each, since an "
            "entity may have only some, and returns the last type or a std::optional of it");
        combine(std::array{&variable<std::tuple_element_t<Index, Types>>(from[Index])...}, variable<To>(to),
                [&](Cells cells) {
                    std::optional<To> made =
                        convert(detail::read_optional<std::tuple_element_t<Index, Types>>(cells[Index])...);
                    return made ? Value::of<To>(*std::move(made)) : Value{};
                });
    }

    YORE_API void read_as(const detail::Variable& variable);
    YORE_API void combine(std::span<const detail::Variable* const> from, const detail::Variable& to,
                          detail::Callback<Value(Cells)> convert);
    YORE_API void apply(detail::Callback<void(Draft&)> change);

    detail::Migrator& migrator_;
};

}  // namespace yore

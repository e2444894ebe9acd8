// The calls of a migration that change a struct or an enum, wherever it lies in any variable.

#include "save/loading/migrator.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "world/conversion.hpp"

#include <yore/save/migration.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>

namespace yore {
namespace detail {
namespace {

enum class TypeChange : std::uint8_t { rename_type, rename_member, drop_member, rename_enumerator, drop_enumerator };

/// A change to the struct or enum of that name.
struct TypeEdit {
    TypeChange change;
    std::string type;
    std::string from;
    std::string to;

    /// False if that leaves it as it is.
    bool apply(Type& edited) const {
        if (edited.name != type) return false;
        if (change == TypeChange::rename_type) {
            edited.name = to;
            return true;
        }
        if (change >= TypeChange::rename_enumerator)
            return apply(edited.enumerators, change == TypeChange::drop_enumerator);
        if (change == TypeChange::rename_member && has(edited.parts, from) && has(edited.parts, to))
            throw Error{fmt::format("{} has a member {} already; drop it first", printable(type), quote(to))};
        return apply(edited.parts, change == TypeChange::drop_member);
    }

    template <class Named>
    static bool has(const std::vector<Named>& all, const std::string& name) {
        return std::ranges::count(all, name, &Named::name) > 0;
    }

    template <class Named>
    bool apply(std::vector<Named>& all, bool drops) const {
        const auto found = std::ranges::find(all, from, &Named::name);
        if (found == all.end()) return false;
        if (drops) {
            all.erase(found);
        } else {
            found->name = to;
        }
        return true;
    }
};

/// A copy of the type with the edit made, of which only the names and the order can be trusted. It is the type itself
/// if the edit finds nothing to change.
const Type& edited_copy(const Type& type, const TypeEdit& edit) {
    using Key = std::tuple<std::string, TypeChange, std::string, std::string, std::string>;
    // Never destroyed, like every type.
    static auto& known = *new std::map<Key, std::deque<Type>>;
    static std::mutex mutex;
    std::deque<Type> copies;
    std::map<const Type*, const Type*> copy_of;
    bool changed = false;
    for (const Type* original : types_within(type)) {
        copy_of[original] = &copies.emplace_back(*original);
        changed = edit.apply(copies.back()) || changed;
    }
    if (!changed) return type;  // NOLINT(bugprone-return-const-ref-from-parameter): types never die
    for (Type& copy : copies) {
        for (Part& part : copy.parts) part.type = copy_of.at(part.type);
    }
    Key key{structure(type), edit.change, edit.type, edit.from, edit.to};
    const std::scoped_lock lock{mutex};
    return known.try_emplace(std::move(key), std::move(copies)).first->second.front();
}

const Type* type_named(const Type& within, std::string_view name) {
    for (const Type* type : types_within(within)) {
        if (type->name == name) return type;
    }
    return nullptr;
}

/// Reads the bytes of each value as if they had been saved as `read_as`, into the type `to`.
void reread(Migrator& migrator, const Ref<Column>& column, const Type& read_as, const Type& to) {
    const Type& from = column->type();
    Out out;
    const auto convert = [&](const void* cell, const void* cell_before, const void* reread_before) {
        out.clear();
        encode(out, from, value_in(from.layout, cell), value_in(from.layout, cell_before));
        In in{out.view()};
        Value value{to};
        decode(in, read_as, to, value.blank(), value_in(to.layout, reread_before));
        return value;
    };
    auto edited = migrator.accept(recast_or_cut(column, saved_variable(column->variable->name, to), convert));
    migrator.remove(*column);
    migrator.add(std::move(edited));
}

std::string type_name(std::string_view spelled) {
    Type type;
    type.set_name(spelled);
    return type.name;
}

void edit_types(Migrator& migrator, const TypeEdit& edit) {
    if (edit.type.empty() || edit.to == (edit.change == TypeChange::rename_type ? edit.type : edit.from)) return;
    for (const auto& column : migrator.columns()) {
        const Type& from = column->type();
        const Type& edited = from.savable ? edited_copy(from, edit) : from;
        if (&edited == &from) continue;
        if (edit.change == TypeChange::rename_type && type_named(from, edit.to) != nullptr)
            throw Error{fmt::format("{} holds a {} already", column->variable->label(), printable(edit.to))};
        if (edit.change == TypeChange::rename_enumerator &&
            TypeEdit::has(type_named(from, edit.type)->enumerators, edit.to)) {
            const TypeEdit drop{TypeChange::drop_enumerator, edit.type, edit.from, {}};
            const Type& without = edited_copy(from, drop);
            reread(migrator, column, edited, dynamic_type(structure(without)));
        } else {
            const Type& to = dynamic_type(structure(edited));
            reread(migrator, column, edit.change == TypeChange::drop_member ? from : to, to);
        }
    }
}

}  // namespace
}  // namespace detail

using detail::TypeChange;

void Migration::rename_type(std::string_view from, std::string_view to) {
    detail::edit_types(migrator_, {TypeChange::rename_type, detail::type_name(from), {}, detail::type_name(to)});
}

void Migration::rename_member(std::string_view type, std::string_view from, std::string_view to) {
    detail::edit_types(migrator_,
                       {TypeChange::rename_member, detail::type_name(type), std::string{from}, std::string{to}});
}

void Migration::drop_member(std::string_view type, std::string_view member) {
    detail::edit_types(migrator_, {TypeChange::drop_member, detail::type_name(type), std::string{member}, {}});
}

void Migration::rename_enumerator(std::string_view type, std::string_view from, std::string_view to) {
    detail::edit_types(migrator_,
                       {TypeChange::rename_enumerator, detail::type_name(type), std::string{from}, std::string{to}});
}

}  // namespace yore

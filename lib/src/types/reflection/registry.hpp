#pragma once

#include <yore/types/var.hpp>

#include <span>

namespace yore::detail {

/// The word for a kind in a type's text: `i32`, `list`. Empty for the kinds that have names of their own.
[[nodiscard]] std::string_view keyword(Kind kind);
[[nodiscard]] std::optional<Kind> kind_for(std::string_view word);

/// Works out the derived fields of new types, which may refer to each other.
void derive(std::span<Type* const> fresh);

/// Whether a value of one type can be read as the other where it lies.
[[nodiscard]] bool same_in_memory(const Type& a, const Type& b);

/// The type with which this program has named a saved variable so far, or null if it has none with that tag.
[[nodiscard]] const Type* program_type(std::string_view name, const Type& saved);

/// Logs, once for each, the variables of the program that this save has only under another type. It is done here and
/// where the program first names one, because a read that might log could not be optimised as a read.
void note_loaded(std::span<const Variable* const> loaded);

/// `the save has "mana" only as i16, so "mana" (i32) reads as absent`
[[nodiscard]] std::string only_saved_as(const Variable& saved, const Variable& wanted);

/// Names the part of the type that keeps a variable from being saved, and says what to do.
[[nodiscard]] std::string why_unsavable(const Type& type);

/// Bytewise by name, then by tag: the order wherever an order can show.
[[nodiscard]] bool comes_before(const Variable& a, const Variable& b);

/// A variable whose name starts so lasts for one turn. The name is the mark, so that it holds in any save.
inline constexpr std::string_view event_prefix = "event:";

/// Says which prefab an entity came from. Like a cause, it is saved but is no value of the game's: hashes, diffs,
/// schemas and `Ent::values` pass over it.
inline constexpr std::string_view prefab_mark_name = "yore.prefab";
/// What an `Ent` carries, which is no value of what is spawned from it.
inline constexpr std::string_view carried_name = "yore.carries";
/// Either of those two, which are none of an `Ent`'s fields.
[[nodiscard]] inline bool is_prefab_bookkeeping(const Variable& variable) {
    return variable.name == prefab_mark_name || variable.name == carried_name;
}
/// Followed by a link's name, it is the field of a prefab that names what it carries by that link.
inline constexpr std::string_view carries_prefix = "$carries.";

/// Works out what a variable derives from its name and its type.
void derive(Variable& variable);

/// The type and all that it is made of, each once. What a class's `serialize` gives shows only in its values.
[[nodiscard]] std::vector<const Type*> types_within(const Type& type);

}  // namespace yore::detail

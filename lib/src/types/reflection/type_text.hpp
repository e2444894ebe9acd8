#pragma once

// A type as text, in the grammar of docs/format.md.

#include <yore/types/type.hpp>

#include <optional>

namespace yore::detail {

[[nodiscard]] std::string tag_of(const Type& type);

/// The `structure` of a type that may be a temporary, and whose parts may each hold their own copy of one struct.
[[nodiscard]] std::string merged_structure(const Type& type);

/// The tag, safe for a message, with its C++ name for a class that has no saved one.
[[nodiscard]] std::string readable_name(const Type& type);

/// What stands for a variant's alternative in JSON and in print: its tag, or `#1` if that is ambiguous or unwieldy.
[[nodiscard]] std::string alternative_name(const Type& variant, std::size_t index);

/// The kind of a word that `<` follows. More words are keywords there than elsewhere, where old saves use them as
/// names.
[[nodiscard]] std::optional<Kind> holder_for(std::string_view word);

/// Formats 1 and 2 spelled out only the first of two different types with one name. This notes what they wrote for
/// a type of the program, if that is not its `structure`.
void note_ambiguous_text(const Type& type);

/// The `structure` of the type for which they wrote `text`, if it was noted, and otherwise `text`.
[[nodiscard]] std::string_view unambiguous_text(std::string_view text);

/// Whether two types are saved alike.
[[nodiscard]] bool same_in_saves(const Type& a, const Type& b);

}  // namespace yore::detail

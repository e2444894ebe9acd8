#pragma once

// The types of support/game.hpp as a program with no C++ types builds them.

#include "support/game.hpp"

#include <yore/tools.hpp>

namespace game {

using yore::AnyType;
using yore::AnyVar;
using yore::TypeKind;
using yore::TypeMismatch;
using yore::Value;

inline AnyType i32_type() { return AnyType::of(TypeKind::i32); }
inline AnyType text_type() { return AnyType::of(TypeKind::string); }
inline AnyType stats_type() { return AnyType::record("game::Stats", {{"might", i32_type()}, {"wits", i32_type()}}); }
inline AnyType faction_type() { return AnyType::enumeration("game::Faction", {"orc", "elf"}); }

inline Value number_value(int number) { return i32_type().from_number(number); }
inline Value text_value(std::string_view text) { return text_type().from_text(text); }
inline Value stats_value(int might, int wits) {
    return stats_type().from_parts({number_value(might), number_value(wits)});
}

}  // namespace game

#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"
#include "storage/codec/plain_form.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/storage/grid.hpp>
#include <yore/storage/show.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

namespace yore {
namespace detail {
namespace {

std::string shown(const Type& type, const void* value, int depth);

std::string shown_scalar(Kind kind, const void* value) {
    return with_scalar(kind, [&]<class T>(T) -> std::string {
        const auto number = peek<T>(value);
        if constexpr (std::is_same_v<T, Id>) {
            return number == Id{} ? "nobody" : fmt::format("#{}", number.number());
        } else if constexpr (std::is_same_v<T, char>) {
            return '\'' + printable({&number, 1}) + '\'';
        } else {
            return fmt::format("{}", number);
        }
    });
}

std::string shown_parts(const Type& type, const void* value, int depth) {
    std::vector<std::string> parts;
    const bool point = type.name == "Int2" || type.name == "Int3";
    if (type.kind == Kind::object) {
        type.save(value, [&](const Type& item, const void* held) { parts.push_back(shown(item, held, depth)); });
    } else if (type.has_elements()) {
        type.each(type, value, [&](const void* first, const void* second) {
            parts.push_back(shown(type.part(0), first, depth) +
                            (second != nullptr ? ": " + shown(type.part(1), second, depth) : ""));
        });
        if (type.is_unordered()) std::ranges::sort(parts);
    }
    for (std::size_t i = 0; type.has_members() && i < type.length; ++i) {
        const bool labelled = type.kind == Kind::record && !point;
        parts.push_back((labelled ? type.parts[i].name + ": " : "") +
                        shown(type.part(i), type.member_of(value, i), depth));
    }
    const bool braced = (type.kind == Kind::record && !point) || type.is_map();
    const auto* marks = braced ? "{}" : (type.has_elements() || type.kind == Kind::array ? "[]" : "()");
    return fmt::format("{}{}{}", marks[0], fmt::join(parts, ", "), marks[1]);
}

/// A variant names its alternative: `Wait{}`, `Int2(1, 2)`, `i32(5)`.
std::string shown_choice(const Type& type, const void* value, int depth) {
    const auto [index, held] = type.chosen(value);
    if (held == nullptr) return "none";
    const Type& part = type.part(index);
    auto text = shown(part, held, depth);
    if (type.kind == Kind::optional) return text;
    const auto name = alternative_name(type, index);
    const bool bracketed = part.has_members() || part.has_elements() || part.kind == Kind::object;
    return fmt::format("{}{}", name == part.tag ? readable_name(part) : name, bracketed ? text : '(' + text + ')');
}

/// The world or the prefabs that a game was given: its last item is their bytes, which would fill pages.
std::string shown_embedded_save(const Type& type, const void* value) {
    std::size_t size = 0;
    type.save(value, [&](const Type& item, const void* held) {
        if (item.kind == Kind::string) size = static_cast<const std::string*>(held)->size();
    });
    return fmt::format("a save of {} bytes", size);
}

std::string shown(const Type& type, const void* value, int depth) {
    if (value == nullptr) return "none";
    if (type.kind == Kind::unsavable || depth == deepest_value) return '<' + readable_name(type) + '>';
    if (type.is_scalar()) return shown_scalar(type.kind, value);
    if (type.kind == Kind::tag) return "set";
    if (type.kind == Kind::string) return quote(*static_cast<const std::string*>(value));
    if (type.kind == Kind::enumeration) return enum_text(type, enum_value(type, value));
    if (type.kind == Kind::bitset) return bitset_digits(type, value);
    if (type.kind == Kind::duration) return show(duration_count(type, value)) + duration_unit(type);
    if (type.has_choice()) return shown_choice(type, value, depth + 1);
    if (type.kind == Kind::object && type.name.ends_with("WorldOrPrefabs")) return shown_embedded_save(type, value);
    if (type.kind != Kind::grid) return shown_parts(type, value, depth + 1);
    const auto& grid = *static_cast<const Tiles*>(value);
    return fmt::format("a {} by {} grid", grid.width(), grid.height());
}

}  // namespace
}  // namespace detail

std::string show(const Value& value) { return value ? detail::shown(*value.type(), value.address(), 0) : "none"; }

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << show(value); }

}  // namespace yore

#include "storage/codec/codec.hpp"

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
        if (type.kind == Kind::hash_set || type.kind == Kind::hash_map) std::ranges::sort(parts);
    }
    for (std::size_t i = 0; type.has_members() && i < type.length; ++i) {
        const bool labelled = type.kind == Kind::record && !point;
        parts.push_back((labelled ? type.parts[i].name + ": " : "") +
                        shown(type.part(i), type.member_of(value, i), depth));
    }
    const bool braced = (type.kind == Kind::record && !point) || type.kind == Kind::map || type.kind == Kind::hash_map;
    const auto* marks = braced ? "{}" : (type.has_elements() || type.kind == Kind::array ? "[]" : "()");
    return fmt::format("{}{}{}", marks[0], fmt::join(parts, ", "), marks[1]);
}

std::string shown(const Type& type, const void* value, int depth) {
    if (value == nullptr) return "none";
    if (type.kind == Kind::unsavable || depth == deepest_value) return '<' + printable(type.tag) + '>';
    if (type.is_scalar()) return shown_scalar(type.kind, value);
    if (type.kind == Kind::tag) return "set";
    if (type.kind == Kind::string) return quote(*static_cast<const std::string*>(value));
    if (type.kind == Kind::enumeration) {
        const Enumerator* found = enumerator_of(type, value);
        return found != nullptr ? found->name : "<unlisted " + printable(type.tag) + '>';
    }
    if (type.has_choice()) {
        const auto [index, held] = type.chosen(value);
        return held != nullptr ? shown(type.part(index), held, depth + 1) : "none";
    }
    if (type.kind != Kind::grid) return shown_parts(type, value, depth + 1);
    const auto& grid = *static_cast<const Tiles*>(value);
    return fmt::format("a {} by {} grid", grid.width(), grid.height());
}

}  // namespace
}  // namespace detail

std::string show(const Value& value) { return value ? detail::shown(*value.type(), value.address(), 0) : "none"; }

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << show(value); }

}  // namespace yore

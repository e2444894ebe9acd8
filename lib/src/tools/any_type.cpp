#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "tools/tool_access.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace {

/// Goes through the text of a save, so that the limits of a save hold, and each type is made once.
AnyType build_type(const detail::Type& outline) {
    for (const detail::Part& part : outline.parts) {
        if (!part.type->savable) throw Error{detail::why_unsavable(*part.type)};
    }
    const auto text = detail::merged_structure(outline);
    const AnyType built = AnyType::parse(text);
    if (detail::same_in_saves(outline, detail::ToolAccess::type(built))) return built;
    throw Error{
        fmt::format("{} would be read as another type; a name in it has punctuation that types use", quote(text))};
}

}  // namespace

AnyType AnyType::of(const Value& value) { return AnyType{detail::type_in(value)}; }

AnyType AnyType::of(TypeKind kind, const std::vector<AnyType>& parts) {
    if (detail::keyword(kind).empty() || kind == TypeKind::array || kind > TypeKind::grid) {
        throw Error{fmt::format("a type of the kind {} needs more than parts; use array, record, enumeration or parse",
                                name_of(kind))};
    }
    if (kind <= TypeKind::string && !parts.empty()) throw Error{fmt::format("{} has no parts", name_of(kind))};
    detail::Type outline{.kind = kind};
    for (const AnyType part : parts) outline.add_part(*part.type_);
    if (outline.has_members()) outline.length = parts.size();
    return build_type(outline);
}

AnyType AnyType::array(AnyType element, std::size_t length) {
    detail::Type outline{.kind = TypeKind::array, .length = length};
    outline.add_part(*element.type_);
    return build_type(outline);
}

AnyType AnyType::record(std::string_view name, const std::vector<Part>& members) {
    detail::Type outline{.kind = TypeKind::record, .length = members.size()};
    outline.set_name(name);
    for (const Part& member : members) outline.add_part(*member.type.type_, member.name);
    return build_type(outline);
}

AnyType AnyType::enumeration(std::string_view name, const std::vector<std::string>& enumerators) {
    detail::Type outline{.kind = TypeKind::enumeration};
    outline.set_name(name);
    for (const auto& enumerator : enumerators) outline.enumerators.push_back({enumerator, 0});
    return build_type(outline);
}

AnyType AnyType::parse(std::string_view text) try {
    return AnyType{detail::dynamic_type(text)};
} catch (const UnreadableSave& error) {
    throw Error{error.what()};
}

const std::string& AnyType::structure() const { return detail::structure(*type_); }

std::vector<AnyType::Part> AnyType::parts() const {
    std::vector<Part> all;
    all.reserve(type_->parts.size());
    for (const detail::Part& part : type_->parts) all.push_back({part.name, AnyType{*part.type}});
    return all;
}

std::vector<std::string> AnyType::enumerators() const {
    std::vector<std::string> names;
    names.reserve(type_->enumerators.size());
    for (const detail::Enumerator& enumerator : type_->enumerators) names.push_back(enumerator.name);
    return names;
}

bool AnyType::is_point() const { return detail::is_point(*type_); }

bool AnyType::is_location() const { return name() == "Location" && *this == of<Location>(); }

bool AnyType::equals(AnyType other) const {
    return type_ == other.type_ || (is_savable() && other.is_savable() && detail::same_in_saves(*type_, *other.type_));
}

std::string_view name_of(TypeKind kind) {
    switch (kind) {
        case TypeKind::record: return "record";
        case TypeKind::enumeration: return "enum";
        case TypeKind::object: return "object";
        case TypeKind::unsavable: return "unsavable";
        default: return detail::keyword(kind);
    }
}

}  // namespace yore

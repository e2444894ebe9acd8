#include "world/conversion.hpp"

#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace yore::detail {
namespace {

bool holds_class(const Type& type) { return std::ranges::count(types_within(type), Kind::object, &Type::kind) > 0; }

/// The members of one struct that the other lacks.
std::vector<std::string> members_only_in(const Type& one, const Type& other) {
    std::vector<std::string> names;
    for (const Part& part : one.parts) {
        if (std::ranges::count(other.parts, part.name, &Part::name) == 0) names.push_back(part.name);
    }
    return names;
}

std::string quoted_list(std::vector<std::string> names) {
    for (auto& name : names) name = quote(name);
    return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

bool same_throughout(const Type& a, const Type& b) {
    return &a == &b || (structure(a) == structure(b) && !holds_class(a));
}

Conversion::Conversion(const Type& from, const Type& to) : from_{from}, to_{to}, holds_class_{holds_class(from)} {
    for (const Type* type : types_within(to)) {
        if (type->kind == Kind::record) note_struct(*type);
    }
    for (const Type* type : types_within(from)) {
        if (type->kind == Kind::record && !refusal_of(*type).empty()) may_refuse_ = true;
    }
}

Value Conversion::operator()(const void* cell, const void* cell_before, const void* converted_before) {
    if (same_in_memory(from_, to_)) return {to_, cell};
    const void* value = value_in(from_.layout, cell);
    inside_class_ = false;  // A refusal may have left it set.
    Value converted;
    try {
        converted =
            convert(from_, value, to_, value_in(from_.layout, cell_before), value_in(to_.layout, converted_before));
    } catch (const UnreadableSave& error) {
        if (error.reason() != UnreadableSave::Reason::wrong_shape) throw;
        throw UnreadableSave{
            error.reason(),
            fmt::format("{} (see Migration's rename_enumerator, rename_type and retype)", error.what())};
    }
    if (holds_class_) each_struct(to_, converted.address(), [&](const Type& type) { note_struct(type); });
    if (!holds_class_ && !may_refuse_) return converted;
    each_struct(from_, value, [&](const Type& saved) {
        if (const auto& why = refusal_of(saved); !why.empty())
            throw UnreadableSave{UnreadableSave::Reason::wrong_shape, why};
    });
    return converted;
}

void Conversion::note_struct(const Type& type) {
    auto& namesakes = structs_[type.name];
    if (std::ranges::count(namesakes, &type) > 0) return;
    namesakes.push_back(&type);
    refusals_.clear();
}

const std::string& Conversion::refusal_of(const Type& saved) {
    static const std::string none;
    const auto now = structs_.find(saved.name);
    if (now == structs_.end()) return none;
    const auto [known, fresh] = refusals_.try_emplace({&saved, inside_class_});
    if (!fresh) return known->second;
    // Of several structs with its name, it became the one that differs least.
    const Type& became = *std::ranges::min(now->second, {}, [&](const Type* type) {
        return members_only_in(saved, *type).size() + members_only_in(*type, saved).size();
    });
    const auto lost = members_only_in(saved, became);
    const auto gained = members_only_in(became, saved);
    if (gained.empty()) {
        for (const auto& name : lost) dropped_.insert(printable(saved.name + '.' + name));
    } else if (!lost.empty() && inside_class_) {
        known->second = fmt::format(
            "{} no longer has {}, and now has {}; it lies inside a class's serialize function, where rename_member "
            "does not reach, so add a migration that calls retype, from a copy of the old class",
            printable(saved.name), quoted_list(lost), quoted_list(gained));
    } else if (!lost.empty()) {
        known->second = fmt::format(
            "{0} no longer has {1}, and now has {2}; add a migration that calls rename_member({3}, {4}, {5}), or "
            "drop_member({3}, {4}) if the value is not needed",
            printable(saved.name), quoted_list(lost), quoted_list(gained), quote(saved.name), quote(lost[0]),
            quote(gained[0]));
    }
    return known->second;
}

void Conversion::each_struct(const Type& type, const void* value, VisitStruct visit) {
    const auto into = [&](const Type& part, const void* held) {
        if (held != nullptr) each_struct(part, held, visit);
    };
    if (type.kind == Kind::record) visit(type);
    if (type.has_members()) {
        for (std::size_t i = 0; i < type.length; ++i) into(type.part(i), type.member_of(value, i));
    } else if (type.has_choice()) {
        if (const auto choice = type.chosen(value); choice.value != nullptr)
            into(type.part(choice.index), choice.value);
    } else if (type.has_elements()) {
        type.each(type, value, [&](const void* first, const void* second) {
            into(type.part(0), first);
            into(*type.parts.back().type, second);
        });
    } else if (type.kind == Kind::object) {
        const bool was_inside = std::exchange(inside_class_, true);
        type.save(value, into);
        inside_class_ = was_inside;
    } else if (type.kind == Kind::grid) {
        each_struct_in_grid(type.part(0), *static_cast<const Tiles*>(value), visit);
    }
}

void Conversion::each_struct_in_grid(const Type& element, const Tiles& grid, VisitStruct visit) {
    if (!grid.fill()) return;
    each_struct(element, grid.fill().address(), visit);
    Tiles base = visited_[&element];
    if (!base.fill() || !can_edit(element, grid, &base)) base = Tiles{grid.width(), grid.height(), grid.fill()};
    changed_tiles(element, grid, base, [&](std::uint32_t tile, std::uint64_t mask) {
        for (; mask != 0; mask &= mask - 1)
            each_struct(element, value_in(element.layout, grid.cell(grid.point(tile, lowest(mask)))), visit);
    });
    visited_[&element] = grid;
}

}  // namespace yore::detail

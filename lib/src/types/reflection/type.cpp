#include "types/reflection/enum_bits.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace yore::detail {
namespace {

bool list_scalars(const Type& type, const std::byte* value, const std::byte* start, std::vector<Scalar>& found) {
    if (type.is_scalar()) {
        found.push_back({type.kind, static_cast<std::uint8_t>(value - start)});
        return true;
    }
    if (!type.has_members() || type.length == 0) return false;
    for (std::size_t i = 0; i < type.length; ++i) {
        if (!list_scalars(type.part(i), static_cast<const std::byte*>(type.member_of(value, i)), start, found))
            return false;
    }
    return true;
}

/// Listed values that are all 0, single bits, their combinations or masks of them all, and do not merely count.
bool looks_like_flags(const Type& type) {
    std::set<std::uint64_t> values;
    std::uint64_t bits = 0;
    for (const Enumerator& enumerator : type.enumerators) {
        const std::uint64_t value = bits_of(type, enumerator);
        values.insert(value);
        if (std::has_single_bit(value)) bits |= value;
    }
    if (std::popcount(bits) < 2) return false;
    const bool counts = values.contains(3) && *values.rbegin() - *values.begin() < values.size();
    return !counts &&
           std::ranges::all_of(values, [&](auto value) { return (value & ~bits) == 0 || (value & bits) == bits; });
}

}  // namespace

void Type::add_part(const Type& type, std::string_view part_name) { parts.push_back({&type, std::string{part_name}}); }

void Type::add_enumerators(std::string_view names, const std::int64_t* values) {
    while (!names.empty()) {
        auto word = names.substr(0, names.find(','));
        names.remove_prefix(std::min(names.size(), word.size() + 1));
        word.remove_prefix(word.find_last_of(": ", word.find_last_not_of(' ')) + 1);
        enumerators.push_back({std::string{word.substr(0, word.find(' '))}, *values++});
    }
}

void Type::set_name(std::string_view spelled) {
    name = spelled;
    std::erase(name, ' ');
    if (name.starts_with("::")) name.erase(0, 2);
    if (name.starts_with("yore::")) name.erase(0, 6);
}

std::string why_unsavable(const Type& type) {
    const Type* culprit = &type;
    std::vector<const Type*> found{&type};  // Outermost first, and each once, since a type may hold itself.
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i]->kind == Kind::unsavable || !found[i]->fillable) culprit = found[i];
        for (const Part& part : found[i]->parts) {
            if (std::ranges::count(found, part.type) == 0) found.push_back(part.type);
        }
    }
    if (culprit->kind != Kind::unsavable) {
        return readable_name(*culprit) +
               " cannot be saved, since loading needs a default constructor for it and for what it holds; add one, or "
               "make the variable transient";
    }
    return readable_name(*culprit) +
           " cannot be saved; describe a type of your own with YORE_STRUCT, YORE_ENUM or YORE_TYPE, use another "
           "type, or make the variable transient";
}

std::vector<const Type*> types_within(const Type& type) {
    std::vector<const Type*> found{&type};
    std::set<const Type*> seen{&type};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const Part& part : found[i]->parts) {
            if (seen.insert(part.type).second) found.push_back(part.type);
        }
    }
    return found;
}

void derive(std::span<Type* const> fresh) {
    for (Type* type : fresh) {
        type->tag = tag_of(*type);
        type->savable = type->kind != Kind::unsavable && type->fillable &&
                        (type->kind != Kind::grid || type->part(0).construct != nullptr);
        type->may_hold_unordered =
            !type->dynamic && (type->is_unordered() || (type->kind == Kind::object && type->layout.boxed));
        type->is_flags = !type->dynamic && looks_like_flags(*type);
        type->holds_grid = type->kind == Kind::grid;
        type->may_hold_id = type->kind == Kind::id || type->kind == Kind::object;
        alignas(8) const std::array<std::byte, largest_inline> room{};
        if (type->layout.boxed || !list_scalars(*type, room.data(), room.data(), type->scalars)) type->scalars.clear();
        if (type->kind != Kind::record) continue;
        type->by_name.resize(type->length);
        std::iota(type->by_name.begin(), type->by_name.end(), 0);
        std::ranges::sort(type->by_name, {}, [&](std::uint32_t i) -> const auto& { return type->parts[i].name; });
    }
    const auto passed_on = [](const Type& type) {
        return std::tuple{type.savable, type.holds_grid, type.may_hold_id, type.may_hold_unordered};
    };
    // Types may hold each other, so what a part passes on may have to go round more than once.
    for (bool spreading = true; std::exchange(spreading, false);) {
        for (Type* type : fresh) {
            for (const Part& part : type->parts) {
                const auto before = passed_on(*type);
                type->may_hold_id = type->may_hold_id || part.type->may_hold_id;
                type->savable = type->savable && part.type->savable;
                type->holds_grid = type->holds_grid || part.type->holds_grid;
                if (type->kind != Kind::grid && part.type->may_hold_unordered) type->may_hold_unordered = true;
                spreading = spreading || before != passed_on(*type);
            }
        }
    }
}

}  // namespace yore::detail

#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"
#include "storage/codec/plain_form.hpp"
#include "tools/tool_access.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/tools/values.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore {
namespace detail {
namespace {

[[noreturn]] void refuse_reading(const Type& type, std::string_view what) {
    throw TypeMismatch{fmt::format("a value of {} has no {}", readable_name(type), what)};
}

/// What lies at `address` inside a value of type `whole`, as a value of its own.
Value part_at(const Type& whole, const Type& part, const void* address) {
    if (!part.layout.boxed) return {part, address};
    if (whole.dynamic)
        return {part, static_cast<const void*>(&address)};  // It has a box of its own, in a `DynamicValue`.
    if (!part.savable) throw TypeMismatch{why_unsavable(part)};
    return convert(part, address, part);
}

const Tiles& tiles_in(const Value& grid) {
    if (type_in(grid).kind != Kind::grid) refuse_reading(*grid.type(), "cells");
    return *static_cast<const Tiles*>(grid.address());
}

/// A grid that shares the tiles of this one, and that nothing shares yet.
Value grid_to_edit(const Value& grid) {
    const Tiles& tiles = tiles_in(grid);
    Value made{*grid.type()};
    *static_cast<Tiles*>(made.blank()) = tiles;
    return made;
}

}  // namespace

const Type& type_in(const Value& value) {
    if (!value) throw TypeMismatch{"this Value is empty; test it before you use it"};
    return *value.type();
}

bool has_type(const Value& value, const Type& type) {
    return value && (value.type() == &type || AnyType::of(value) == ToolAccess::wrap(type));
}

void refuse_value(std::string_view what, const Type& type, const Value& value) {
    const bool same_tag = value && value.type()->tag == type.tag;
    const auto spelled = [&](const Type& one) { return same_tag ? printable(structure(one)) : readable_name(one); };
    throw TypeMismatch{
        fmt::format("{} must be {}, found {}", what, spelled(type), value ? spelled(*value.type()) : "no value")};
}

}  // namespace detail

AnyNumber number_of(const Value& value) {
    const detail::Type& type = detail::type_in(value);
    if (type.kind == TypeKind::duration) return number_of(detail::duration_count(type, value.address()));
    if (!type.is_scalar()) detail::refuse_reading(type, "number");
    return detail::with_scalar(type.kind, [&]<class T>(T) -> AnyNumber {
        const auto number = detail::peek<T>(value.address());
        if constexpr (std::is_same_v<T, Id>) {
            return std::uint64_t{number.number()};
        } else if constexpr (std::is_same_v<T, char>) {
            return std::uint64_t{static_cast<unsigned char>(number)};
        } else if constexpr (std::is_floating_point_v<T>) {
            return double{number};
        } else {
            return std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{number};
        }
    });
}

std::string text_of(const Value& value) {
    const detail::Type& type = detail::type_in(value);
    switch (type.kind) {
        case TypeKind::string: return *static_cast<const std::string*>(value.address());
        case TypeKind::enumeration: return detail::enum_text(type, detail::enum_value(type, value.address()));
        case TypeKind::bitset: return detail::bitset_digits(type, value.address());
        default: detail::refuse_reading(type, "text");
    }
}

std::vector<Value> parts_of(const Value& value) {
    const detail::Type& type = detail::type_in(value);
    std::vector<Value> parts;
    const auto add = [&](const detail::Type& part, const void* address) {
        if (address != nullptr) parts.push_back(detail::part_at(type, part, address));
    };
    if (type.has_members()) {
        for (std::size_t i = 0; i < type.length; ++i) add(type.part(i), type.member_of(value.address(), i));
    } else if (type.has_elements()) {
        type.each(type, value.address(), [&](const void* first, const void* second) {
            add(type.part(0), first);
            add(*type.parts.back().type, second);
        });
    } else if (type.has_choice()) {
        if (const auto [index, held] = type.chosen(value.address()); held != nullptr) add(type.part(index), held);
    } else if (type.kind == TypeKind::object) {
        type.save(value.address(), add);
    } else if (type.kind != TypeKind::tag) {
        detail::refuse_reading(type, "parts");
    }
    return parts;
}

std::size_t alternative_of(const Value& value) {
    const detail::Type& type = detail::type_in(value);
    if (type.kind != TypeKind::variant) detail::refuse_reading(type, "alternative");
    return type.chosen(value.address()).index;
}

Int2 size_of(const Value& grid) {
    const detail::Tiles& tiles = detail::tiles_in(grid);
    return {tiles.width(), tiles.height()};
}

Value cell_of(const Value& grid, Int2 point) {
    const void* cell = detail::tiles_in(grid).cell(point);
    return {grid.type()->part(0), cell};
}

Value fill_of(const Value& grid) { return detail::tiles_in(grid).fill(); }

Value with_cell(const Value& grid, Int2 point, const Value& cell) {
    Value made = detail::grid_to_edit(grid);
    static_cast<detail::Tiles*>(made.blank())->set(point, detail::as_part(*grid.type(), 0, cell).cell());
    return made;
}

Value with_cells(const Value& grid, const std::function<Value(Int2)>& cell) {
    Value made = detail::grid_to_edit(grid);
    auto& tiles = *static_cast<detail::Tiles*>(made.blank());
    for (Int2 point; point.y < tiles.height(); ++point.y) {
        for (point.x = 0; point.x < tiles.width(); ++point.x) {
            const Value given = detail::as_part(*grid.type(), 0, cell(point));
            if (!detail::same_value(*given.type(), given.cell(), tiles.cell(point))) tiles.set(point, given.cell());
        }
    }
    return made;
}

bool equal_values(const Value& a, const Value& b) {
    if (!a || !b) return !a && !b;
    if (a.type() == b.type()) return detail::same_value(*a.type(), a.cell(), b.cell());
    // The type with no C++ code can hold whatever the other does.
    const AnyType common = AnyType::of(a.type()->dynamic ? a : b);
    return detail::has_type(a, *b.type()) && equal_values(common.convert(a), common.convert(b));
}

JsonText json_of(const Value& value, const Value& before, std::string_view before_row) {
    return JsonText::verbatim(detail::value_json(value, before, before_row));
}

std::string saved_bytes_of(const Value& value, const Value& before) {
    const detail::Type& type = detail::type_in(value);
    if (!type.savable) throw TypeMismatch{detail::why_unsavable(type)};
    if (!type.scalars.empty()) {
        // Tools ask this of every change in a save, and most values need no buffer from the heap.
        std::array<char, detail::largest_inline * detail::Out::longest_number> bytes;
        return {bytes.data(), detail::put_scalars(bytes.data(), type.scalars, value.address())};
    }
    detail::Out out;
    detail::encode(out, type, value.address(), before.type() == &type ? before.address() : nullptr);
    return std::string{out.view()};
}

}  // namespace yore

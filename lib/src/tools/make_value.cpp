// The calls of `AnyType` that make values.

#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"
#include "storage/codec/member_defaults.hpp"
#include "storage/codec/value_order.hpp"
#include "tools/tool_access.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/tools/values.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace yore {
namespace detail {
namespace {

[[noreturn]] void refuse_source(const Type& type, std::string_view source) {
    throw TypeMismatch{fmt::format("{} cannot be made from {}", readable_name(type), source)};
}

/// A value to fill, which nothing shares yet.
Value blank_value(const Type& type) {
    if (!type.savable) throw TypeMismatch{why_unsavable(type)};
    return Value{type};
}

template <class To, class From>
std::optional<To> narrowed(From number) {
    if constexpr (std::is_floating_point_v<To>) {
        const auto real = static_cast<double>(number);
        if (std::isfinite(real) && std::abs(real) > std::numeric_limits<To>::max()) return std::nullopt;
        return static_cast<To>(number);
    } else if constexpr (std::is_floating_point_v<From>) {
        return std::nullopt;
    } else if constexpr (std::is_same_v<To, bool>) {
        return number == 0 || number == 1 ? std::optional{number == 1} : std::nullopt;
    } else {
        using Whole = std::conditional_t<std::is_same_v<To, Id>, std::uint32_t,
                                         std::conditional_t<std::is_same_v<To, char>, std::uint8_t, To>>;
        if (!std::in_range<Whole>(number)) return std::nullopt;
        return static_cast<To>(static_cast<Whole>(number));
    }
}

/// Types have no way to copy a box but the codec.
void copy_into(void* place, const Value& value) {
    if (value.type()->kind == Kind::string) {
        *static_cast<std::string*>(place) = *static_cast<const std::string*>(value.address());
        return;
    }
    if (const Layout layout = value.type()->layout; !layout.boxed) return copy_cell(layout, place, value.cell());
    Out out;
    encode(out, *value.type(), value.address());
    In in{out.view()};
    decode(in, *value.type(), *value.type(), place);
}

void fill_elements(const Type& type, void* value, const std::vector<Value>& given) {
    const std::size_t width = type.parts.size();
    if (given.size() % width != 0) refuse_source(type, "a key with no value");
    std::vector<Value> parts;
    parts.reserve(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) parts.push_back(as_part(type, i % width, given[i]));

    // A C++ set or map sorts itself and knows its own keys, and one that was built at run time does neither.
    const bool sorts = type.dynamic && type.kind >= Kind::set;
    const auto compare = [&](std::size_t a, std::size_t b) {
        return compare_values(type.part(0), parts[a * width].address(), parts[b * width].address());
    };
    std::vector<std::size_t> order(parts.size() / width);
    std::iota(order.begin(), order.end(), 0);
    if (sorts) std::ranges::stable_sort(order, [&](auto a, auto b) { return std::is_lt(compare(a, b)); });

    for (std::size_t i = 0; i < order.size(); ++i) {
        const Value* element = &parts[order[i] * width];
        const bool repeats = sorts && type.has_unique_keys() && i > 0 && std::is_eq(compare(order[i - 1], order[i]));
        const auto fill = [&](void* first, void* second) {
            copy_into(first, element[0]);
            if (second != nullptr) copy_into(second, element[1]);
        };
        if (repeats || !type.add(type, value, fill)) refuse_source(type, "the key " + show(element[0]) + " twice");
    }
}

}  // namespace

Value as_part(const Type& whole, std::size_t index, const Value& given) {
    const Type& part = whole.part(index);
    if (has_type(given, part)) return ToolAccess::wrap(part).convert(given);
    const auto name = readable_name(whole);
    refuse_value(whole.kind == Kind::record ? name + '.' + whole.parts[index].name : "a part of " + name, part, given);
}

}  // namespace detail

Value AnyType::from_number(AnyNumber number) const {
    const bool is_duration = kind() == TypeKind::duration;
    const detail::Type& scalar = is_duration ? type_->part(0) : *type_;
    const auto refuse = [&] {
        detail::refuse_source(*type_,
                              std::visit([](auto given) { return fmt::format("the number {}", given); }, number));
    };
    if (!scalar.is_scalar()) refuse();
    Value count{scalar};
    detail::with_scalar(scalar.kind, [&]<class T>(T) {
        const auto held = std::visit([](auto given) { return detail::narrowed<T>(given); }, number);
        held ? detail::poke(count.blank(), *held) : refuse();
    });
    if (!is_duration) return count;
    Value made{*type_};
    if (!type_->from_plain(made.blank(), count.address())) refuse();
    return made;
}

Value AnyType::from_text(std::string_view text) const {
    if (kind() == TypeKind::string) return Value::of(std::string{text});
    if (kind() != TypeKind::enumeration && kind() != TypeKind::bitset) detail::refuse_source(*type_, "text");
    const auto& listed = type_->enumerators;
    const auto found = std::ranges::find(listed, text, &detail::Enumerator::name);
    if (found == listed.end()) return from_json(JsonText{text}.str());
    Value made{*type_};
    static_cast<void>(
        detail::set_enum_value(*type_, made.blank(), {static_cast<std::uint64_t>(found - listed.begin())}));
    return made;
}

Value AnyType::from_parts(const std::vector<Value>& given) const {
    const detail::Type& type = *type_;
    Value made = detail::blank_value(type);
    if (type.has_elements()) {
        detail::fill_elements(type, made.blank(), given);
    } else if (type.kind == TypeKind::optional && given.size() <= 1) {
        if (!given.empty()) detail::copy_into(type.choose(type, made.blank(), 0), detail::as_part(type, 0, given[0]));
    } else if ((type.has_members() || type.kind == TypeKind::tag) && given.size() == type.length) {
        for (std::size_t i = 0; i < type.length; ++i)
            detail::copy_into(type.member(type, made.blank(), i), detail::as_part(type, i, given[i]));
    } else {
        detail::refuse_source(type, fmt::format("{} {}", given.size(), given.size() == 1 ? "part" : "parts"));
    }
    detail::put_in_order(type, made.blank());
    return made;
}

Value AnyType::from_alternative(std::size_t index, const Value& held) const {
    if (kind() != TypeKind::variant || index >= type_->parts.size())
        detail::refuse_source(*type_, fmt::format("alternative {}", index));
    Value made = detail::blank_value(*type_);
    detail::copy_into(type_->choose(*type_, made.blank(), index), detail::as_part(*type_, index, held));
    return made;
}

Value AnyType::from_cells(Int2 size, const Value& fill, const std::vector<Value>& cells) const {
    if (kind() != TypeKind::grid) detail::refuse_source(*type_, "cells");
    Value made = detail::blank_value(*type_);
    *static_cast<detail::Tiles*>(made.blank()) = {size.x, size.y, detail::as_part(*type_, 0, fill)};
    if (cells.empty()) return made;
    if (std::cmp_not_equal(cells.size(), size.x * size.y))
        detail::refuse_source(*type_, fmt::format("{} cells if it is {} by {}", cells.size(), size.x, size.y));
    return with_cells(made, [&](Int2 point) { return cells[(point.y * size.x) + point.x]; });
}

void AnyType::set_default(std::size_t member, const Value& value) const {
    if (!type_->dynamic || kind() != TypeKind::record || member >= length())
        throw TypeMismatch{
            fmt::format("{} is no built struct with a member {}", detail::readable_name(*type_), member)};
    detail::set_member_default(*type_, member, detail::as_part(*type_, member, value));
}

Value AnyType::from_json(std::string_view json) const try {
    const detail::JsonFile file{std::string{json}, tag(), {.deepest = detail::deepest_json_value}};
    return detail::value_from_json(file.root(), *type_);
} catch (const Error& error) {
    throw TypeMismatch{error.what()};
}

Value AnyType::convert(const Value& value) const try {
    const detail::Type& from = detail::type_in(value);
    if (&from == type_) return value;
    if (!from.savable || !is_savable()) detail::refuse_source(*type_, detail::readable_name(from));
    return detail::convert(from, value.address(), *type_);
} catch (const UnreadableSave& error) {
    throw TypeMismatch{error.what()};
}

}  // namespace yore

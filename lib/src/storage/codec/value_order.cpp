#include "storage/codec/value_order.hpp"

#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"

namespace yore::detail {
namespace {

std::weak_ordering compare_scalars(Kind kind, const void* a, const void* b) {
    return with_scalar(kind == Kind::character ? Kind::u8 : kind,
                       [&]<class T>(T) -> std::weak_ordering { return std::weak_order(peek<T>(a), peek<T>(b)); });
}

/// A dynamic container's elements are where they lie, so their addresses last.
std::vector<const void*> flat_elements(const Type& type, const void* value) {
    std::vector<const void*> all;
    type.each(type, value, [&](const void* first, const void* second) {
        all.push_back(first);
        if (second != nullptr) all.push_back(second);
    });
    return all;
}

}  // namespace

std::weak_ordering compare_values(const Type& type, const void* a, const void* b) {
    if (type.is_scalar()) return compare_scalars(type.kind, a, b);
    if (type.kind == Kind::duration) return compare_scalars(type.part(0).kind, a, b);
    if (type.kind == Kind::string || type.kind == Kind::bitset)
        return *static_cast<const std::string*>(a) <=> *static_cast<const std::string*>(b);
    if (type.kind == Kind::enumeration) {
        const EnumValue x = enum_value(type, a);
        const EnumValue y = enum_value(type, b);
        return std::tie(x.position, x.flags, x.number) <=> std::tie(y.position, y.flags, y.number);
    }
    if (type.has_members()) {
        for (std::size_t i = 0; i < type.length; ++i) {
            const auto order = compare_values(type.part(i), type.member_of(a, i), type.member_of(b, i));
            if (std::is_neq(order)) return order;
        }
        return std::weak_ordering::equivalent;
    }
    if (type.has_choice()) {
        const Choice x = type.chosen(a);
        const Choice y = type.chosen(b);
        if (x.value == nullptr || y.value == nullptr) return (x.value != nullptr) <=> (y.value != nullptr);
        return x.index != y.index ? x.index <=> y.index : compare_values(type.part(x.index), x.value, y.value);
    }
    if (type.has_elements()) {
        const auto x = flat_elements(type, a);
        const auto y = flat_elements(type, b);
        for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) {
            const auto order = compare_values(type.part(i % type.parts.size()), x[i], y[i]);
            if (std::is_neq(order)) return order;
        }
        return x.size() <=> y.size();
    }
    return canonical_bytes(type, a) <=> canonical_bytes(type, b);
}

}  // namespace yore::detail

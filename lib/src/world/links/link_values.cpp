#include "world/links/link_values.hpp"

#include "storage/codec/codec.hpp"

#include <algorithm>

namespace yore::detail {
namespace {

bool is_one_id(const Type& type) {
    return type.kind == Kind::id || (type.kind == Kind::optional && type.part(0).kind == Kind::id);
}

bool has_one_target(const Type& type) {
    if (type.kind != Kind::record) return is_one_id(type);
    return std::ranges::count_if(type.parts, [](const Part& part) { return part.type->may_hold_id; }) == 1 &&
           std::ranges::any_of(type.parts, [](const Part& part) { return is_one_id(*part.type); });
}

void copy_element(const Type& type, const void* from, void* to) {
    if (!type.layout.boxed) return static_cast<void>(std::memcpy(to, from, type.size));
    Out out;
    encode(out, type, from);
    In in{out.view()};
    decode(in, type, type, to);
}

}  // namespace

const Id* target_within(const Type& type, const void* value) {
    if (type.kind == Kind::optional) return static_cast<const Id*>(type.chosen(value).value);
    std::size_t member = 0;
    while (!type.part(member).may_hold_id) ++member;
    const void* held = type.member_of(value, member);
    return type.part(member).kind == Kind::id ? static_cast<const Id*>(held) : target_within(type.part(member), held);
}

bool can_link(const Variable& variable) {
    const Type& type = *variable.type;
    return !variable.per_turn && type.savable &&
           has_one_target(type.has_elements() && !type.is_map() ? type.part(0) : type);
}

std::string why_no_link(const Variable& variable) {
    return variable.label() + " cannot be a link: " +
           (variable.per_turn ? "it holds events"
                              : "that is an id, an optional id, a savable struct with one such member, or a vector or "
                                "a set of those");
}

void check_can_link(const Variable& variable) {
    if (!can_link(variable)) throw Error{why_no_link(variable)};
}

Value value_naming(Id id, const Type& type) {
    Value value{type};
    const auto fill = [&](void* place, void* /*unused*/ = nullptr) { *static_cast<Id*>(place) = id; };
    if (type.has_elements())
        type.add(type, value.blank(), fill);
    else
        fill(type.has_choice() ? type.choose(type, value.blank(), 0) : value.blank());
    return value;
}

Value without_targets(const Type& type, const void* cell, Callback<bool(Id)> goes) {
    bool any = false;
    each_target(type, cell, [&](Id target) { any = any || goes(target); });
    if (!any) return {type, cell};
    if (!type.has_elements()) return {};
    Value rest{type};
    type.each(type, value_in(type.layout, cell), [&](const void* element, const void*) {
        if (const auto target = target_in(type.part(0), element); target && goes(*target)) return;
        type.add(type, rest.blank(), [&](void* fresh, void*) { copy_element(type.part(0), element, fresh); });
    });
    if (type.may_hold_unordered) put_in_order(type, rest.blank());
    return rest;
}

}  // namespace yore::detail

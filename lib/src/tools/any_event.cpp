#include "storage/codec/codec.hpp"
#include "tools/tool_access.hpp"

#include <yore/systems/event.hpp>
#include <yore/tools/any_event.hpp>
#include <yore/tools/values.hpp>

namespace yore {
namespace detail {
namespace {

/// An `AnyEvent` writes only lists that were built at run time.
std::vector<Value>& events_at(const void* list) { return static_cast<DynamicValue*>(const_cast<void*>(list))->items; }

const void* list_in(const void* cell) { return *static_cast<const void* const*>(cell); }

Value joined_events(std::span<const void* const> lists, std::size_t skipped) {
    Value all{*head_of(list_in(lists.front())).type};
    std::vector<Value>& events = events_at(all.blank());
    for (const void* const& cell : lists) {
        const std::vector<Value>& list = events_at(list_in(cell));
        for (auto i = &cell == &lists.back() ? skipped : 0; i < list.size(); ++i) events.push_back(list[i]);
    }
    return all;
}

}  // namespace
}  // namespace detail

using detail::ToolAccess;

AnyEvent::AnyEvent(std::string_view name, AnyType type)
    : list_{detail::event_name(name), AnyType::of(TypeKind::list, {type})} {
    detail::enrol_events(ToolAccess::variable(list_), detail::joined_events);
}

void AnyEvent::emit(Draft& next, const Value& event) const {
    const detail::Variable& variable = ToolAccess::variable(list_);
    const detail::Type& type = variable.type->part(0);
    if (!detail::has_type(event, type)) detail::refuse_value("an event of " + list_.label(), type, event);
    Value held = ToolAccess::wrap(type).convert(event);
    if (const void* growable = detail::growable_events(next, variable))
        return detail::events_at(growable).push_back(std::move(held));
    const void* so_far = detail::copyable_events(next, variable);
    Value list = so_far != nullptr ? detail::joined_events({&so_far, 1}, 0) : Value{*variable.type};
    detail::events_at(list.blank()).push_back(std::move(held));
    detail::write_events(next, variable, list, so_far != nullptr);
}

std::vector<Value> AnyEvent::in(const View& world, Turn turn) const {
    const Value list = detail::events_in(world, ToolAccess::variable(detail::Access::state(world), list_), turn);
    return list ? parts_of(list) : std::vector<Value>{};
}

}  // namespace yore

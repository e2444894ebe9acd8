#include "types/reflection/registry.hpp"
#include "world/join.hpp"

#include <mutex>

namespace yore::detail {
namespace {

struct Joiners {
    std::mutex mutex;
    std::map<std::uint32_t, JoinEvents> by_slot;
};

Joiners& joiners() {
    static auto& all = *new Joiners;  // Never destroyed, like every variable.
    return all;
}

}  // namespace

void enrol_events(const Variable& variable, JoinEvents join) {
    const std::scoped_lock lock{joiners().mutex};
    joiners().by_slot.try_emplace(variable.slot, join);
}

JoinEvents joiner_of(const Variable& variable) {
    const std::scoped_lock lock{joiners().mutex};
    const auto found = joiners().by_slot.find(variable.slot);
    return found != joiners().by_slot.end() ? found->second : nullptr;
}

std::string event_name(std::string_view name) { return std::string{event_prefix}.append(name); }

void erase_fleeting(Draft& draft) {
    for (const Spelling* known = fleeting_variables(); known != nullptr; known = known->next) {
        const Column* column = Access::state(draft).column(known->variable->slot);
        if (column == nullptr || column->cells.count() == 0) continue;
        std::vector<std::uint32_t> slots;
        slots.reserve(column->cells.count());
        column->cells.each([&](std::uint32_t slot, const Page&) { slots.push_back(slot); });
        Column& own = Access::open(draft, *known->variable);
        for (const auto slot : slots) own.write(slot, nullptr);
    }
}

}  // namespace yore::detail

#include "types/registry.hpp"
#include "world/access.hpp"

#include <yore/world/fleeting.hpp>

namespace yore::detail {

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

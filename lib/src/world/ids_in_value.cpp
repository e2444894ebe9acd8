#include "world/ids_in_value.hpp"

#include <yore/storage/grid.hpp>

namespace yore::detail {

void each_id(const Type& type, const void* value, Callback<void(Id)> visit) {
    if (value == nullptr || !type.may_hold_id) return;
    if (type.kind == Kind::id) return visit(*static_cast<const Id*>(value));
    if (type.has_members()) {
        for (std::size_t i = 0; i < type.length; ++i) each_id(type.part(i), type.member_of(value, i), visit);
    } else if (type.has_choice()) {
        if (const auto [index, held] = type.chosen(value); held != nullptr) each_id(type.part(index), held, visit);
    } else if (type.has_elements()) {
        type.each(type, value, [&](const void* first, const void* second) {
            each_id(type.part(0), first, visit);
            if (second != nullptr) each_id(type.part(1), second, visit);
        });
    } else if (type.kind == Kind::object) {
        type.save(value, [&](const Type& item, const void* held) { each_id(item, held, visit); });
    } else if (type.kind == Kind::grid) {
        const auto& grid = *static_cast<const Tiles*>(value);
        const Type& element = type.part(0);
        each_id(element, grid.fill().address(), visit);
        grid.tiles().each(
            [&](std::uint32_t, const void* cell) { each_id(element, value_in(element.layout, cell), visit); });
    }
}

}  // namespace yore::detail

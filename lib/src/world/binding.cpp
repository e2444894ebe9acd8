// A world may hold a variable in the type that a save describes, before the program has named it with a C++ type.

#include "types/system/log.hpp"
#include "world/access.hpp"
#include "world/convert_column.hpp"

#include <mutex>

namespace yore::detail {

const Column& bind(const Column& column, const Variable& variable) {
    const auto known = [&]() -> const Column* {
        const Column* bound = &column;
        while (bound != nullptr && bound->variable != &variable) bound = bound->binding.load(std::memory_order_acquire);
        return bound;
    };
    if (const Column* bound = known()) return *bound;
    ConvertedColumn converted = convert_column(Ref<Column>::share(&column), variable);
    converted.column.own().lost_in_binding = !converted.losses.empty();
    {
        static std::mutex mutex;
        const std::scoped_lock lock{mutex};
        if (const Column* bound = known()) return *bound;
        converted.column->binding.store(column.binding.load(std::memory_order_relaxed), std::memory_order_relaxed);
        converted.column->retain();
        column.binding.store(const_cast<Column*>(converted.column.get()), std::memory_order_release);
        // A draft that has this column open must come back through `State::own`, which drops what is then out of date.
        column.cells.window().forbid_writes();
    }
    for (const auto& loss : converted.losses) warn(loss);
    return *known();
}

}  // namespace yore::detail

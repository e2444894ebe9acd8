#include <yore/world/detail/column_table.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

/// The type may be a save's description, so this goes by names. A game's own `Body` has other members.
bool is_body(const Type& type) {
    return type.name == "Body" && std::ranges::any_of(type.parts, [](const Part& part) { return part.name == "gaps"; });
}

}  // namespace

ColumnTable::ColumnTable() : ColumnTable{8} {}

ColumnTable::ColumnTable(std::uint32_t size) : places_(size), mask_{size - 1}, words_((size / page_size) + 1) {}

std::uint32_t ColumnTable::put(Ref<Column> column) noexcept {
    const auto place = place_of(column->variable->column_key);
    has_bodies_ = has_bodies_ || is_body(*column->variable->type);
    words_[place / page_size].filled |= bit_for(place);
    activate(place) = std::move(column);
    ++count_;
    return place;
}

void ColumnTable::grow() {
    ColumnTable fresh{(mask_ + 1) * 2};
    for (Ref<Column>& column : places_) {
        if (column) fresh.put(std::move(column));
    }
    *this = std::move(fresh);
}

std::uint32_t ColumnTable::insert(Ref<Column> column) {
    // A column that is not where it is first looked for is slow to read, so the table grows a little to avoid that.
    const auto key = column->variable->column_key;
    while ((count_ + 1) * 8 > (mask_ + 1) * 7 || (likely(key) != nullptr && mask_ < count_ * 4)) grow();
    return put(std::move(column));
}

}  // namespace yore::detail

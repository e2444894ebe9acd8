// The index of a variable of `Location`s: one index of cells for each level.

#include <yore/storage/detail/value_index.hpp>

namespace yore::detail {
namespace {

/// Ids that no entity can have all share the key of `Id{}`.
std::uint32_t key_of_level(Id level) { return level.number() < key_limit - 1 ? level.number() + 1 : 0; }

}  // namespace

const ValueIndex::Level* ValueIndex::find_level(Id level) const { return level_at(key_of_level(level)); }

const Cells* ValueIndex::on_level(Id level) const {
    const Level* found = find_level(level);
    return found != nullptr ? &found->members : nullptr;
}

ValueIndex::Level& ValueIndex::own_level(std::uint32_t key) {
    if (Level* own = exclusive_level(key)) return *own;
    const Level* shared = level_at(key);
    // Several levels lie under key 0, so there a cell never gets a bucket of its own.
    const Indexing cells = key != 0 ? indexing_of<Int2> : Indexing{hash_for_index<Int2>};
    levels_.assign(key, Value::of(shared != nullptr ? *shared : Level{{cells, Cells{layout_of<Int2>}}}).cell());
    return *exclusive_level(key);
}

void ValueIndex::leave_level(std::uint32_t entity, Location from) {
    const auto key = key_of_level(from.level);
    if (level_at(key)->members.count() == 1) return levels_.assign(key, nullptr);
    Level& level = own_level(key);
    level.members.assign(entity, nullptr);
    level.cells.try_update(level.members.count(), entity, &from.cell, nullptr);
}

void ValueIndex::update_levels(const Cells& values, std::uint32_t entity, const void* before, const void* after) {
    const auto from = read_optional<Location>(before);
    const auto to = read_optional<Location>(after);
    const bool stays = from && to && from->level == to->level;
    if (from && !stays) leave_level(entity, *from);
    if (!to) return;
    Level& level = own_level(key_of_level(to->level));
    if (!stays) level.members.assign(entity, &level);  // A tag has no bytes, so any address serves.
    if (!level.cells.try_update(level.members.count(), entity, stays ? &from->cell : nullptr, &to->cell))
        level.build(values);
}

void ValueIndex::build_levels(const Cells& values) {
    values.each([&](std::uint32_t entity, const void* cell) {
        own_level(key_of_level(read_cell<Location>(cell).level)).members.assign(entity, cell);
    });
    levels_.each([&](std::uint32_t key, const void*) { exclusive_level(key)->build(values); });
}

void ValueIndex::Level::build(const Cells& locations) {
    Cells places{layout_of<Int2>};
    members.each([&](std::uint32_t entity, const void*) {
        const Int2 cell = read_cell<Location>(locations.find(entity)).cell;
        places.assign(entity, &cell);
    });
    cells = ValueIndex{cells.indexing_, places, cells.patience_};
}

}  // namespace yore::detail

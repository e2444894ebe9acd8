#include "storage/packed/round_trip.hpp"

#include "storage/codec/codec.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

bool saves_all_of(const Type& type, const void* value);

std::size_t leaves_in(const Type& type) {
    if (type.kind == Kind::object) return type.leaf_count;
    if (!type.has_members()) return 1;
    std::size_t count = 0;
    for (std::size_t i = 0; i < type.length; ++i) count += leaves_in(type.part(i));
    return count;
}

/// Its items must lie inside it and fill it. A gap could hide a member, unless the members can be counted.
bool saves_every_member(const Type& type, const void* value) {
    boost::container::small_vector<std::pair<std::uintptr_t, std::size_t>, 16> items;
    std::size_t leaves = 0;
    bool whole = true;
    type.save(value, [&](const Type& item, const void* held) {
        items.emplace_back(reinterpret_cast<std::uintptr_t>(held), item.size);
        leaves += leaves_in(item);
        whole = whole && saves_all_of(item, held);
    });
    const std::size_t widest_gap = leaves != 0 && leaves == type.leaf_count ? type.align - 1 : 0;
    auto end = reinterpret_cast<std::uintptr_t>(value);
    std::ranges::sort(items);
    items.emplace_back(end + type.size, 0);
    for (const auto& [start, size] : items) {
        whole = whole && start >= end && start - end <= widest_gap;
        end = start + size;
    }
    return whole;
}

bool saves_all_of(const Type& type, const void* value) {
    const auto is_plain = [](const Type& part) { return part.kind <= Kind::enumeration || !part.scalars.empty(); };
    if (type.has_own_state) return false;
    if (value == nullptr || type.dynamic) return true;
    if (type.kind == Kind::object) return saves_every_member(type, value);
    if (std::ranges::all_of(type.parts, [&](const Part& part) { return is_plain(*part.type); })) return true;
    bool whole = type.kind != Kind::grid;
    if (type.has_members()) {
        for (std::size_t i = 0; whole && i < type.length; ++i)
            whole = saves_all_of(type.part(i), type.member_of(value, i));
    } else if (type.has_choice()) {
        const auto [index, held] = type.chosen(value);
        whole = saves_all_of(type.part(index), held);
    } else if (type.has_elements()) {
        type.each(type, value, [&](const void* first, const void* second) {
            whole = whole && saves_all_of(type.part(0), first) && saves_all_of(*type.parts.back().type, second);
        });
    }
    return whole;
}

}  // namespace

bool survives_round_trip(const Value& value, std::string_view bytes) {
    const Type& type = *value.type();
    if (type.dynamic) return true;
    if (!saves_all_of(type, value.address())) return false;
    Value loaded{type};
    In in{bytes};
    decode(in, type, type, loaded.blank());
    Out again;
    encode(again, type, loaded.address());
    return again.view() == bytes;
}

}  // namespace yore::detail

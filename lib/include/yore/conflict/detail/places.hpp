#pragma once

#include <yore/conflict/unit.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/lifted.hpp>
#include <yore/types/detail/mix.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace yore::detail {

/// The number of a unit or of a place within one call of `resolve`.
using Ordinal = std::uint32_t;
inline constexpr Ordinal no_ordinal = UINT32_MAX;

/// Numbers values from 0 in the order first seen, in O(1) each.
template <class Key>
class Numbering {
public:
    void reserve(std::size_t count) {
        keys_.reserve(count);
        slots_.assign(std::bit_ceil(2 * count), no_ordinal);
        for (Ordinal number = 0; number < keys_.size(); ++number) slot_of(keys_[number]) = number;
    }

    Ordinal number(const Key& key) {
        if (2 * keys_.size() >= slots_.size()) reserve(std::max<std::size_t>(8, 2 * keys_.size()));
        auto& slot = slot_of(key);
        if (slot == no_ordinal) {
            slot = size();
            keys_.push_back(key);
        }
        return slot;
    }

    [[nodiscard]] const Key& operator[](Ordinal number) const { return keys_[number]; }
    [[nodiscard]] Ordinal size() const { return static_cast<Ordinal>(keys_.size()); }

private:
    Ordinal& slot_of(const Key& key) {
        for (auto probe = mix(std::hash<Key>{}(key));; ++probe) {
            auto& slot = slots_[probe & (slots_.size() - 1)];
            if (slot == no_ordinal || keys_[slot] == key) return slot;
        }
    }

    std::vector<Ordinal> slots_;
    std::vector<Key> keys_;
};

/// Numbers the places that some units or claims name, and any others that come up.
/// `each_place(visit)` visits those that are known at the start, of which about `count` differ.
template <AnyPlace Place>
class Places : public Numbering<Place> {
public:
    template <class EachPlace>
    Places(std::size_t count, EachPlace /*each_place*/) {
        this->reserve(count);
    }
};

/// Where units are crowded, a cell's number is its position in the box around them, and nothing is hashed.
template <AnyPlace Place>
    requires GridPlace<Place>
class Places<Place> {
public:
    template <class EachPlace>
    Places(std::size_t count, EachPlace each_place) {
        Bounds box;
        each_place([&](Place place) { box.add(lifted(place)); });
        const double cells = box.along(&Int3::x) * box.along(&Int3::y) * box.along(&Int3::z);
        if (cells > static_cast<double>((8 * count) + 64)) {
            others_.reserve(count);
            return;
        }
        low_ = box.low;
        width_ = static_cast<Ordinal>(box.along(&Int3::x));
        height_ = static_cast<Ordinal>(box.along(&Int3::y));
        depth_ = static_cast<Ordinal>(box.along(&Int3::z));
        boxed_ = static_cast<Ordinal>(cells);
    }

    Ordinal number(Place place) {
        const auto cell = lifted(place);
        const auto x = static_cast<Ordinal>(cell.x) - static_cast<Ordinal>(low_.x);
        const auto y = static_cast<Ordinal>(cell.y) - static_cast<Ordinal>(low_.y);
        if constexpr (std::same_as<Place, Int2>) {
            if (x < width_ && y < height_) return (y * width_) + x;
        } else {
            const auto z = static_cast<Ordinal>(cell.z) - static_cast<Ordinal>(low_.z);
            if (x < width_ && y < height_ && z < depth_) return (((z * height_) + y) * width_) + x;
        }
        return number_unboxed(place);
    }

    [[nodiscard]] Place operator[](Ordinal number) const {
        if (number >= boxed_) return others_[number - boxed_];
        const auto x = low_.x + static_cast<int>(number % width_);
        const auto row = number / width_;
        if constexpr (std::same_as<Place, Int2>) {
            return {x, low_.y + static_cast<int>(row)};
        } else {
            return lowered<Place>(
                {x, low_.y + static_cast<int>(row % height_), low_.z + static_cast<int>(row / height_)});
        }
    }

    [[nodiscard]] Ordinal size() const { return boxed_ + others_.size(); }

private:
    /// Kept apart so that `number` is small enough to be inlined.
    [[YORE_NOINLINE]] Ordinal number_unboxed(Place place) { return boxed_ + others_.number(place); }

    Int3 low_;
    Ordinal width_ = 0;
    Ordinal height_ = 0;
    Ordinal depth_ = 0;
    Ordinal boxed_ = 0;
    Numbering<Place> others_;
};

template <AnyPlace Place, UnitName Name>
[[nodiscard]] Places<Place> places_of(std::span<const Unit<Place, Name>> units) {
    return {units.size(), [&](auto visit) {
                for (const auto& unit : units) {
                    visit(unit.at);
                    if (unit.to) visit(*unit.to);
                }
            }};
}

}  // namespace yore::detail

#pragma once

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <entt/entity/snapshot.hpp>

namespace bench {

/// Hands a snapshot to a Boost archive as primitives, which spares it Boost's class information and tracking.
template <class Archive>
struct Primitives {
    Archive archive;

    template <class Item>
    void operator()(Item&& item) {
        if constexpr (requires { item.value.x; }) {
            archive & item.value.x & item.value.y;
        } else if constexpr (requires { item.value; }) {
            archive & item.value;
        } else if constexpr (std::is_enum_v<std::remove_cvref_t<Item>> && Archive::is_loading::value) {
            std::uint32_t number = 0;
            archive & number;
            item = entt::entity{number};
        } else if constexpr (std::is_enum_v<std::remove_cvref_t<Item>>) {
            archive << entt::to_integral(item);
        } else {
            archive & item;
        }
    }
};

}  // namespace bench

#include "fixture.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <entt/entity/snapshot.hpp>

#include <sstream>

namespace bench {
namespace {

using T = Int2;

/// Hands a snapshot to a Boost archive as plain numbers, which spares it Boost's class information and tracking.
template <class Archive>
struct Numbers {
    Archive archive;

    template <class Item>
    void operator()(Item&& item) {
        if constexpr (requires { item.value; }) {
            archive & item.value.x & item.value.y;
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

template <class Snapshot, class Archive>
void pass(Snapshot&& snapshot, Archive& archive) {
    snapshot.template get<entt::entity>(archive);
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (snapshot.template get<Part<T, N>>(archive), ...);
    }(std::make_integer_sequence<int, 5>{});
}

std::string bytes_of(const entt::registry& registry) {
    std::ostringstream out;
    Numbers<boost::archive::binary_oarchive> archive{boost::archive::binary_oarchive{out}};
    pass(entt::snapshot{registry}, archive);
    return std::move(out).str();
}

std::string bytes_of(const World& world) {
    std::ostringstream out;
    yore::save(world, out);
    return std::move(out).str();
}

/// EnTT saves no history, so rows against it hold a world with none, unless they say otherwise.
void add_saving(Shape shape, const Keep& keep, std::string_view note, double save_target, double load_target) {
    add({title<T>(fmt::format("save{}", note), shape), "Boost binary snapshot", save_target, 1.0 * shape.size,
         on<Yore<T>>(shape,
                     [=](Yore<T>& side) {
                         return
                             [world = side.world.pruned(keep)] { return bytes_of(world).empty() ? 0 : world.size(); };
                     }),
         on<Entt<T>>(shape, [](Entt<T>& side) {
             return [&side] { return bytes_of(side.registry).empty() ? 0 : side.ids.size(); };
         })});
    add({title<T>(fmt::format("load{}", note), shape), "Boost binary snapshot", load_target, 1.0 * shape.size,
         on<Yore<T>>(shape,
                     [=](Yore<T>& side) {
                         return [&side, bytes = bytes_of(side.world.pruned(keep))] {
                             std::istringstream in{bytes};
                             return digest(yore::load(in).at(side.ids.back(), var<T, 3>));
                         };
                     }),
         on<Entt<T>>(shape, [](Entt<T>& side) {
             return [&side, bytes = bytes_of(side.registry)] {
                 std::istringstream in{bytes};
                 Numbers<boost::archive::binary_iarchive> archive{boost::archive::binary_iarchive{in}};
                 entt::registry registry;
                 pass(entt::snapshot_loader{registry}, archive);
                 return digest(registry.get<Part<T, 3>>(side.ids.back()).value);
             };
         })});
}

const Rows rows{[] {
    for (const Shape shape : shapes) add_saving(shape, Keep::current(), "", 3, 5);
    add_saving({100'000}, Keep::all(), " with history", 0, 0);
    for (const Shape shape : {Shape{100'000}, Shape{100'000, true}}) {
        add(Figure{title<T>("bytes of a save", shape), "of EnTT's", 0.34, [=] {
                       const auto ours = bytes_of(Yore<T>{shape}.world.pruned(Keep::current())).size();
                       return static_cast<double>(ours) / static_cast<double>(bytes_of(Entt<T>{shape}.registry).size());
                   }});
    }
}};

}  // namespace
}  // namespace bench

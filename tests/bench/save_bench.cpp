#include "fixture.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <entt/entity/snapshot.hpp>

#include <sstream>

namespace bench {
namespace {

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

/// Calls `visit` with the number of each of the five variables, as a constant.
template <class Visit>
void each_variable(Visit visit) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (visit(std::integral_constant<int, N>{}), ...);
    }(std::make_integer_sequence<int, 5>{});
}

template <class T>
struct SavedByEntt {
    Entt<T> source;

    SavedByEntt(Shape shape, const Keep& /*keeps_none*/) : source{shape} {}

    template <class Snapshot, class Archive>
    static void pass(Snapshot snapshot, Archive& archive) {
        snapshot.template get<entt::entity>(archive);
        each_variable([&](auto n) { snapshot.template get<Part<T, n()>>(archive); });
    }

    void save(std::ostream& out) const {
        Primitives<boost::archive::binary_oarchive> archive{boost::archive::binary_oarchive{out}};
        pass(entt::snapshot{source.registry}, archive);
    }

    static entt::registry load(std::istream& in) {
        Primitives<boost::archive::binary_iarchive> archive{boost::archive::binary_iarchive{in}};
        entt::registry registry;
        pass(entt::snapshot_loader{registry}, archive);
        return registry;
    }

    template <int N>
    static std::uint64_t read(const entt::registry& registry, entt::entity id) {
        const auto* part = registry.try_get<Part<T, N>>(id);
        return part != nullptr ? 1 + digest(part->value) : 0;
    }
};

template <class T>
struct SavedByYore {
    Yore<T> source;

    SavedByYore(Shape shape, const Keep& keep) : source{shape} { source.world = std::move(source.world).pruned(keep); }

    void save(std::ostream& out) const { yore::save(source.world, out); }
    static World load(std::istream& in) { return yore::load(in); }

    template <int N>
    static std::uint64_t read(const World& world, Id id) {
        const auto value = world.get(id, var<T, N>);
        return value ? 1 + digest(*value) : 0;
    }
};

/// One library's world, its bytes, and a digest of all that comes back from them, which is worked out untimed.
template <class Side>
struct Trip {
    Side side;
    std::string bytes = save();
    std::uint64_t all = 0;

    Trip(Shape shape, const Keep& keep) : side{shape, keep} {
        const auto back = load();
        for (const auto id : side.source.ids)
            each_variable([&](auto n) { all = (all * 31) + Side::template read<n()>(back, id); });
    }

    [[nodiscard]] std::string save() const {
        std::ostringstream out;
        side.save(out);
        return std::move(out).str();
    }
    [[nodiscard]] auto load() const {
        std::istringstream in{bytes};
        return Side::load(in);
    }

    static Work saving(Shape shape, const Keep& keep) {
        return [trip = std::make_shared<const Trip>(shape, keep)] {
            return trip->save().size() == trip->bytes.size() ? trip->all : 0;
        };
    }
    static Work loading(Shape shape, const Keep& keep) {
        return [trip = std::make_shared<const Trip>(shape, keep)] {
            return trip->all + Side::template read<3>(trip->load(), trip->side.source.ids.back());
        };
    }
};

/// EnTT saves no history, so rows against it hold a world with none, unless they say otherwise.
template <class T>
void add_trip(Shape shape, const Keep& keep, std::string_view note, double save_target, double load_target) {
    using Ours = Trip<SavedByYore<T>>;
    using Theirs = Trip<SavedByEntt<T>>;
    add({title<T>(fmt::format("save{}", note), shape), "Boost binary snapshot", save_target, 1.0 * shape.size,
         [=] { return Ours::saving(shape, keep); }, [=] { return Theirs::saving(shape, keep); }});
    add({title<T>(fmt::format("load{}", note), shape), "Boost binary snapshot", load_target, 1.0 * shape.size,
         [=] { return Ours::loading(shape, keep); }, [=] { return Theirs::loading(shape, keep); }});
}

template <class T>
void add_saving() {
    for (const Shape shape : shapes) add_trip<T>(shape, Keep::current(), "", 3, 5);
    add_trip<T>({100'000}, Keep::all(), " with history", 0, 0);
    for (const Shape shape : {Shape{100}, Shape{100'000}, Shape{100'000, true}}) {
        add(Figure{title<T>("bytes of a save", shape), "of EnTT's", 0.333, [=] {
                       return static_cast<double>(Trip<SavedByYore<T>>{shape, Keep::current()}.bytes.size()) /
                              static_cast<double>(Trip<SavedByEntt<T>>{shape, Keep::current()}.bytes.size());
                   }});
    }
}

const Rows rows{[] {
    add_saving<std::int64_t>();
    add_saving<Int2>();
    add_saving<std::string>();
}};

}  // namespace
}  // namespace bench

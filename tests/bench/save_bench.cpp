#include "fixture.hpp"
#include "snapshot.hpp"

#include <sstream>

namespace bench {
namespace {

/// Calls `visit` with the number of each of the five variables, as a constant.
template <class Visit>
void each_variable(Visit visit) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (visit(std::integral_constant<int, N>{}), ...);
    }(std::make_integer_sequence<int, 5>{});
}

/// What to make of a world before it is saved.
struct Case {
    Shape shape;
    Keep keep = Keep::current();  ///< EnTT saves no history, so rows against it hold none unless they say so.
    bool distinct = false;        ///< Its strings all differ. Otherwise they are drawn from a thousand.
};

template <class T>
void make_distinct(T& value, std::uint64_t& count) {
    if constexpr (std::is_same_v<T, std::string>)
        value.replace(value.rfind(' ') + 1, value.npos, std::to_string(++count));
}

template <class T>
struct SavedByEntt {
    std::shared_ptr<Entt<T>> source;

    explicit SavedByEntt(const Case& wanted) : source{take<Entt<T>>(wanted.shape)} {
        if (!wanted.distinct) return;
        for (std::uint64_t count = 0; const auto id : source->ids) {
            each_variable([&](auto n) {
                if (auto* part = source->registry.template try_get<Part<T, n()>>(id)) make_distinct(part->value, count);
            });
        }
    }

    template <class Snapshot, class Archive>
    static void pass(Snapshot snapshot, Archive& archive) {
        snapshot.template get<entt::entity>(archive);
        each_variable([&](auto n) { snapshot.template get<Part<T, n()>>(archive); });
    }

    void save(std::ostream& out) const {
        Primitives<boost::archive::binary_oarchive> archive{boost::archive::binary_oarchive{out}};
        pass(entt::snapshot{source->registry}, archive);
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
    std::shared_ptr<Yore<T>> source;

    explicit SavedByYore(const Case& wanted) : source{take<Yore<T>>(wanted.shape)} {
        const auto rename = [&](Draft& next) {
            for (std::uint64_t count = 0; const Id id : source->ids) {
                each_variable([&](auto n) {
                    if (next.has(id, var<T, n()>))
                        next.update(id, var<T, n()>, [&](T& value) { make_distinct(value, count); });
                });
            }
        };
        if (wanted.distinct) source->world = std::move(source->world).step(rename);
        source->world = std::move(source->world).pruned(wanted.keep);
    }

    void save(std::ostream& out) const { yore::save(source->world, out); }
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

    explicit Trip(const Case& wanted) : side{wanted} {
        const auto back = load();
        for (const auto id : side.source->ids)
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

    static Work saving(const Case& wanted) {
        return [trip = std::make_shared<const Trip>(wanted)] {
            return trip->save().size() == trip->bytes.size() ? trip->all : 0;
        };
    }
    static Work loading(const Case& wanted) {
        return [trip = std::make_shared<const Trip>(wanted)] {
            return trip->all + Side::template read<3>(trip->load(), trip->side.source->ids.back());
        };
    }
};

template <class T>
void add_trip(const Case& wanted, std::string_view note = "", double save_target = 3, double load_target = 5) {
    using Ours = Trip<SavedByYore<T>>;
    using Theirs = Trip<SavedByEntt<T>>;
    const Shape shape = wanted.shape;
    add({title<T>(fmt::format("save{}", note), shape), "Boost binary snapshot", save_target, 1.0 * shape.size,
         [=] { return Ours::saving(wanted); }, [=] { return Theirs::saving(wanted); }});
    add({title<T>(fmt::format("load{}", note), shape), "Boost binary snapshot", load_target, 1.0 * shape.size,
         [=] { return Ours::loading(wanted); }, [=] { return Theirs::loading(wanted); }});
    if ((shape.size != 100 && shape.size != 100'000) || save_target == 0) return;
    add(Figure{title<T>(fmt::format("bytes of a save{}", note), shape), "of EnTT's", 0.333, [=] {
                   return static_cast<double>(Ours{wanted}.bytes.size()) /
                          static_cast<double>(Theirs{wanted}.bytes.size());
               }});
}

const Rows save_rows{[] {
    for_every_world([]<class T>(Shape shape) {
        add_trip<T>({shape});
        if (shape.size == 100'000 && !shape.churned) add_trip<T>({shape, Keep::all()}, " with history", 0, 0);
    });
    add_trip<std::string>({.shape = {100'000}, .distinct = true}, " with no repeats");
}};

}  // namespace
}  // namespace bench

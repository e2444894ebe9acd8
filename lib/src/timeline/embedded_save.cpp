#include "content/carries.hpp"
#include "content/inference.hpp"
#include "content/prefab_mark.hpp"
#include "save/loading/loading.hpp"
#include "storage/codec/codec.hpp"

#include <yore/content/prefabs.hpp>
#include <yore/timeline/detail/embedded_save.hpp>
#include <yore/types/text.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

std::string input_label(std::string_view name) { return "the input " + quote(name); }

std::string payload_of(const World& world, std::string_view name) {
    PayloadWriter writer{input_label(name)};
    writer.world(world, Keep::all());
    return std::string{writer.out.view()};
}

/// A list whose variable this process has not yet named gets the type that reading its file would have inferred.
Value in_inferred_type(Value value) {
    for (int shape = 0; value.type()->dynamic && shape <= static_cast<int>(JsonShape::structured); ++shape) {
        const Type& list = *inferred_variable("a list in a prefab", {static_cast<JsonShape>(shape), true}).type;
        if (list.tag == value.type()->tag) value = convert(*value.type(), value.address(), list);
    }
    return value;
}

Ent prefab_in(const World& world, Id id) {
    Ent ent;
    for (const auto& [name, saved] : world[id].values()) {
        const Value value = in_inferred_type(saved);
        Access::write(ent, saved_variable(name, *value.type()), value);
    }
    return ent;
}

}  // namespace

struct EmbeddedSave::Decoded {
    std::optional<int> schema_version;
    World world;
    Prefabs prefabs;
    const Decoded* older = nullptr;
};

void EmbeddedSave::Cache::clear() noexcept {
    for (const Decoded* left = newest.exchange(nullptr); left != nullptr;) delete std::exchange(left, left->older);
}

const EmbeddedSave::Decoded& EmbeddedSave::decoded(const Schema& schema, std::string_view name) const {
    // The migrations of this game say nothing about a world of another.
    const bool meets = is_given(schema) && (game.empty() || game == schema.game());
    const auto version = meets ? std::optional{schema.version()} : std::nullopt;
    const Decoded* newest = cache_.newest.load(std::memory_order_acquire);
    for (const Decoded* known = newest; known != nullptr; known = known->older) {
        if (known->schema_version == version) return *known;
    }
    const SaveContents contents{{game, std::max(schema_version, 0)}, {payload}};
    const World loaded = load_timeline(contents, input_label(name), meets ? &schema : nullptr).world;
    std::map<std::string, Ent, std::less<>> ents;
    for (std::uint32_t i = 0; i < names.size(); ++i) {
        if (loaded.alive(Id{i + 1})) ents.emplace(names[i], prefab_in(loaded, Id{i + 1}));
    }
    auto* made = new Decoded{version, loaded, Prefabs{std::move(ents), input_label(name)}, newest};
    while (!cache_.newest.compare_exchange_weak(made->older, made, std::memory_order_acq_rel)) {
    }
    return *made;
}

const World& EmbeddedSave::world(const Schema& schema, std::string_view name) const {
    return decoded(schema, name).world;
}

const Prefabs& EmbeddedSave::prefabs(const Schema& schema, std::string_view name) const {
    return decoded(schema, name).prefabs;
}

Value embedded_save(const World& world, std::string_view name) {
    EmbeddedSave saved;
    const SaveHeader header = header_of(world);
    saved.game = header.game;
    if (Access::state(world).origin != Origin::this_build || header != SaveHeader{})
        saved.schema_version = header.schema_version;
    saved.payload = payload_of(world, name);
    return Value::of(std::move(saved));
}

Value embedded_save(const Prefabs& prefabs, std::string_view name) {
    EmbeddedSave saved;
    saved.names = prefabs.names();
    const World world = World{}.step([&](Draft& next) {
        for (const std::string& prefab : saved.names) {
            const Id id = next.spawn();
            for (const auto& [variable, value] : fields_with_carries(prefabs[prefab]))
                Access::write(next, id, *variable, value.cell());
        }
    });
    saved.payload = payload_of(world.pruned(Keep::current()), name);
    return Value::of(std::move(saved));
}

}  // namespace yore::detail

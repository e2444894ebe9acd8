#include <yore/content/tiled.hpp>

#include "types/text/choice.hpp"
#include "types/text/input.hpp"
#include "world/access.hpp"
#include "world/links/link_values.hpp"

#include <yore/types/text.hpp>

namespace yore {

const TiledLayer& TiledMap::layer(std::string_view name) const {
    const bool is_whole = std::ranges::count(layers, name, &TiledLayer::name) != 0;
    std::vector<std::string> names;
    const TiledLayer* found = nullptr;
    for (const TiledLayer& each : layers) {
        names.push_back(each.name);
        if (is_whole ? each.name != name : !each.name.ends_with('/' + std::string{name})) continue;
        if (found != nullptr)
            detail::fail_at(file_, 0,
                            quote(name) + " may be the layer " + quote(found->name) + " or " + quote(each.name));
        found = &each;
    }
    if (found == nullptr) detail::fail_at(file_, 0, detail::unknown_choice("tile layer", name, names));
    return *found;
}

std::vector<std::uint32_t> TiledMap::topmost() const {
    std::vector<std::uint32_t> cells(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    for (const TiledLayer& each : layers) {
        std::ranges::transform(each.cells, cells, cells.begin(),
                               [](std::uint32_t above, std::uint32_t below) { return above != 0 ? above : below; });
    }
    return cells;
}

std::vector<Id> TiledMap::spawn_each(Draft& next, detail::Callback<void(Id, Int2)> place) const {
    std::vector<Id> ids(objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (const auto& ent = objects[i].ent) place(ids[i] = next.spawn(*ent), objects[i].at);
    }
    for (const auto& [from, to, variable] : references_) {
        if (ids.at(from) != Id{} && ids.at(to) != Id{})
            detail::Access::write(next, ids[from], *variable, detail::value_naming(ids[to], *variable->type).cell());
    }
    return ids;
}

std::vector<Id> TiledMap::spawn(Draft& next, const Var<Int2>& position) const {
    return spawn_each(next, [&](Id id, Int2 at) { next.set(id, position, at); });
}

std::vector<Id> TiledMap::spawn(Draft& next, const Var<Int3>& position, int z) const {
    return spawn_each(next, [&](Id id, Int2 at) { next.set(id, position, {at.x, at.y, z}); });
}

std::vector<Id> TiledMap::spawn(Draft& next, const Var<Location>& position, Id level) const {
    return spawn_each(next, [&](Id id, Int2 at) { next.set(id, position, {level, at}); });
}

}  // namespace yore

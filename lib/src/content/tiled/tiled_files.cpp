#include "content/tiled/tiled_files.hpp"

#include "content/content_files.hpp"
#include "content/tiled/properties.hpp"
#include "content/tiled/xml.hpp"
#include "types/text/input.hpp"
#include "types/text/number.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

// Until Tiled 1.2, three objects had what is known of each tile, by its id.
std::map<std::uint32_t, Json> tiles_of(const Json& tileset) {
    std::map<std::uint32_t, Json> tiles;
    for (const auto* part : {"tiles", "tileproperties", "tilepropertytypes"}) {
        const auto found = tileset.find(part);
        if (found && found->is_array()) {
            for (const Json& tile : found->items()) tiles.emplace(tile.at("id").integer<std::uint32_t>(), tile);
        } else if (found) {
            for (const auto& [key, json] : found->members()) {
                const auto id = number_between<std::uint32_t>(key, 0, UINT32_MAX);
                if (!id || !json.is_object()) json.must_be("an object under the id of a tile");
                const auto [tile, fresh] = tiles.try_emplace(*id, json);
                if (part == std::string_view{"tiles"}) continue;
                auto whole = fresh ? nlohmann::json::object() : tile->second.raw();
                whole[std::string{part}.substr(4)] = json.raw();
                tile->second = json.derived(std::move(whole));
            }
        }
    }
    return tiles;
}

}  // namespace

std::string text_field(const Json& object, std::string_view name) {
    const auto found = object.find(name);
    return found ? found->string() : "";
}

double real_field(const Json& object, std::string_view name) {
    const auto found = object.find(name);
    if (found && !found->raw().is_number()) found->must_be("a number");
    return found ? found->raw().get<double>() : 0;
}

std::vector<Json> list_field(const Json& object, std::string_view name) {
    const auto found = object.find(name);
    return found ? found->items() : std::vector<Json>{};
}

// Until Tiled 1.2, an object had the values by name, and another their types.
std::vector<Json> properties_of(const Json& owner) {
    const auto found = owner.find("properties");
    if (!found || !found->is_object()) return list_field(owner, "properties");
    const auto types = owner.find("propertytypes");
    std::vector<Json> all;
    for (const auto& [name, value] : found->members()) {
        all.push_back(
            value.derived({{"name", name}, {"type", types ? text_field(*types, name) : ""}, {"value", value.raw()}}));
    }
    return all;
}

std::string type_field(const Json& object) { return text_field(object, object.find("class") ? "class" : "type"); }

void refuse_unsupported(const Json& at, std::string_view feature, std::string_view advice) {
    at.fail(fmt::format("{} is not supported; {}", feature, advice));
}

std::optional<TileUse> find_tile(const Tilesets& tilesets, std::uint32_t gid, const Json& at) {
    const std::uint32_t number = gid & 0x0fffffffU;
    if (number == 0) return std::nullopt;
    const auto after = tilesets.upper_bound(number);
    if (after == tilesets.begin()) at.fail(fmt::format("no tileset has the tile {}", number));
    const auto& [first, tileset] = *std::prev(after);
    const auto flag = [&](unsigned bit) { return ((gid >> bit) & 1U) != 0; };
    TileUse use{{text_field(tileset->json, "name"),
                 static_cast<int>(number - first),
                 {},
                 {},
                 flag(31),
                 flag(30),
                 flag(29),
                 flag(28)},
                tileset};
    if (const auto found = tileset->tiles.find(number - first); found != tileset->tiles.end()) {
        use.json = found->second;
        use.tile.type = type_field(found->second);
        use.tile.properties = plain_properties(found->second);
    } else if (const auto count = tileset->json.find("tilecount"); count && use.tile.id >= count->integer<int>()) {
        at.fail(fmt::format("the tile {} would be number {} of the tileset {}, which has only {}", number, use.tile.id,
                            quote(use.tile.tileset), count->integer<int>()));
    }
    return use;
}

Json TiledFiles::parse(std::string text, const std::filesystem::path& path, std::string_view type) {
    NamedText file{std::move(text), path.string()};
    count_bytes(bytes_, file);
    const auto plain = as_text(file.text, file.name);
    if (const auto start = plain.find_first_not_of(" \t\r\n"); start != std::string_view::npos && plain[start] == '<')
        file.text = tiled_xml_as_json(plain, file.name);
    const Json root = files_.emplace_back(std::move(file.text), std::move(file.name)).root();
    folders_.emplace(&root.file(), path.parent_path());
    if (root.find("maps") || root.find("patterns")) refuse_unsupported(root, "a Tiled world", "load each of its maps");
    if (const auto found = text_field(root, "type"); found != type && !found.empty())
        root.fail(fmt::format("it must be a Tiled {}, but is a {}", type, quote(found)));
    return root;
}

Json TiledFiles::open(const Json& source, std::string_view type) {
    const std::string& name = source.string();
    std::error_code unknown;
    const auto path = folders_.at(&source.file()) / std::u8string{name.begin(), name.end()};
    const auto identity = std::filesystem::canonical(path, unknown);
    if (const auto found = opened_.find(identity); found != opened_.end()) return found->second;
    if (!std::filesystem::is_regular_file(identity, unknown))
        source.fail(fmt::format("its {} {} is not there; it is sought as {}", type, quote(name), quote(path.string())));
    return opened_.emplace(identity, parse(read_all(path), path, type)).first->second;
}

Tilesets TiledFiles::tilesets(const std::vector<Json>& list) {
    Tilesets found;
    for (const Json& entry : list) {
        const auto source = entry.find("source");
        const Json json = source ? open(*source, "tileset") : entry;
        const auto [tileset, fresh] = tilesets_.try_emplace(&json.raw(), Tileset{json, {}});
        if (fresh) tileset->second.tiles = tiles_of(json);
        // One with no tiles shares its first id with the next.
        found[entry.at("firstgid").integer<std::uint32_t>(1)] = &tileset->second;
    }
    return found;
}

}  // namespace yore::detail

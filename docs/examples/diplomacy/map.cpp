#include "diplomacy.hpp"
#include "text.hpp"

#include <yore/types/text.hpp>

#include <algorithm>

namespace diplomacy {
namespace {

Terrain terrain_named(const std::string& name) {
    if (name == "land") return Terrain::land;
    if (name == "coast") return Terrain::coast;
    if (name == "sea") return Terrain::sea;
    throw yore::Error{"the terrain must be land, coast or sea, found " + yore::quote(name)};
}

}  // namespace

Map::Map(const std::filesystem::path& folder) {
    std::set<std::string> provinces;
    read_csv(folder / "provinces.csv", {"short_name"}, [&](const Fields& row) {
        if (row[0].empty()) throw yore::Error{"the province has no name"};
        provinces.insert(row[0]);
    });
    read_csv(folder / "regions.csv", {"province", "coast", "terrain"}, [&](const Fields& row) {
        if (!provinces.contains(row[0])) throw yore::Error{"provinces.csv has no " + yore::quote(row[0])};
        const Region name = row[1].empty() ? row[0] : row[0] + "(" + row[1] + "c)";
        if (!places_.emplace(name, Place{terrain_named(row[2]), {}, {}}).second)
            throw yore::Error{yore::quote(name) + " is listed twice"};
    });
    read_csv(folder / "borders.csv", {"region 1", "region 2", "terrain"}, [&](const Fields& row) {
        const Terrain border = terrain_named(row[2]);
        for (const int side : {0, 1}) {
            static_cast<void>(find(row[side]));
            Place& place = places_.at(row[side]);
            if (border != Terrain::sea) place.by_land.insert(row[1 - side]);
            if (border != Terrain::land) place.by_sea.insert(row[1 - side]);
        }
    });
}

const Map::Place& Map::find(const Region& place) const {
    const auto found = places_.find(place);
    if (found == places_.end()) throw yore::Error{"regions.csv has no " + yore::quote(place)};
    return found->second;
}

Terrain Map::terrain(const Region& place) const { return find(place).terrain; }

const std::set<Region>& Map::exits(const Region& from, bool by_sea) const {
    return by_sea ? find(from).by_sea : find(from).by_land;
}

bool Map::reaches(const Region& from, bool by_sea, const std::string& to) const {
    return std::ranges::any_of(exits(from, by_sea), [&](const Region& exit) { return province_of(exit) == to; });
}

std::optional<yore::Id> unit_in(const yore::View& world, const std::string& place) {
    const auto units = world.where(province, place);
    return units.empty() ? std::nullopt : std::optional{units[0]};
}

std::set<yore::Id> fleets_linked_to(const yore::View& world, const Map& map, const std::string& shore,
                                    const std::function<bool(yore::Id)>& sails) {
    std::set<yore::Id> linked;
    std::vector<std::string> reached{shore};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const auto [unit, sea] : world.query(province, fleet)) {
            if (map.terrain(sea) != Terrain::sea || linked.contains(unit)) continue;
            if (!map.reaches(sea, true, reached[i]) || !sails(unit)) continue;
            linked.insert(unit);
            reached.push_back(sea);
        }
    }
    return linked;
}

bool sea_route(const yore::View& world, const Map& map, const std::string& from, const std::string& to,
               const std::function<bool(yore::Id)>& sails) {
    return std::ranges::any_of(fleets_linked_to(world, map, from, sails),
                               [&](yore::Id unit) { return map.reaches(world.at(unit, region), true, to); });
}

}  // namespace diplomacy

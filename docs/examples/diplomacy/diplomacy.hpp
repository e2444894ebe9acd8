#pragma once

// The movement phase of Diplomacy. A unit is an entity, and its order is some variables on it.

#include <yore/world/world.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace diplomacy {

/// A province, such as "spa", or one coast of it, such as "spa(nc)".
using Region = std::string;

inline std::string province_of(const Region& place) { return place.substr(0, place.find('(')); }

enum class Terrain { land, coast, sea };

class Map {
public:
    /// Reads provinces.csv, regions.csv and borders.csv.
    explicit Map(const std::filesystem::path& folder);

    /// Throws `yore::Error` if there is no such region.
    [[nodiscard]] Terrain terrain(const Region& place) const;
    /// Where a fleet, or else an army, can go from there in one move.
    [[nodiscard]] const std::set<Region>& exits(const Region& from, bool by_sea) const;
    /// Whether one of those is in that province.
    [[nodiscard]] bool reaches(const Region& from, bool by_sea, const std::string& to) const;

private:
    struct Place {
        Terrain terrain;
        std::set<Region> by_land;
        std::set<Region> by_sea;
    };

    [[nodiscard]] const Place& find(const Region& place) const;

    std::map<Region, Place> places_;
};

// A unit.
inline const yore::Var<std::string> power{"power"};
inline const yore::Var<yore::Tag> fleet{"fleet"};
inline const yore::Var<Region> region{"region"};
inline const yore::Var<std::string> province{"province"};

// Its order, if that is legal. A unit with none holds.
inline const yore::Var<Region> destination{"destination"};
inline const yore::Var<std::string> attacks{"attacks"};  ///< The province of its destination.
inline const yore::Var<yore::Tag> needs_convoy{"needs_convoy"};
inline const yore::Var<yore::Id> supports{"supports"};
inline const yore::Var<std::string> supports_into{"supports_into"};  ///< Absent for a support to hold.
inline const yore::Var<yore::Id> convoys{"convoys"};
inline const yore::Var<yore::Tag> void_order{"void_order"};  ///< It was told to move or support, and cannot.

// What came of it.
inline const yore::Var<bool> succeeded{"succeeded"};
inline const yore::Var<std::vector<yore::Id>> rested_on{"rested_on"};
inline const yore::Var<yore::Id> dislodged_by{"dislodged_by"};

/// An order as a player writes it, such as "ENG: F nth convoys lon -> bel". It need not be legal.
struct Order {
    enum class Verb { hold, move, support, convoy };

    /// Throws `yore::Error` if it makes no sense. A unit alone, as in "ENG: F nth", holds.
    [[nodiscard]] static Order parse(const std::string& text, const Map& map);

    std::string power;
    bool fleet = false;
    Region at;
    Verb verb = Verb::hold;
    Region helps;  ///< Where the unit is that it supports or convoys.
    Region to;     ///< Where that unit or this one moves to, if it does.
    bool via_convoy = false;
};

// map.cpp
[[nodiscard]] std::optional<yore::Id> unit_in(const yore::View& world, const std::string& place);
/// The fleets at sea that link up with a province, using only those that `sails` accepts.
[[nodiscard]] std::set<yore::Id> fleets_linked_to(const yore::View& world, const Map& map, const std::string& shore,
                                                  const std::function<bool(yore::Id)>& sails);
/// Whether such fleets lead from one province to another.
[[nodiscard]] bool sea_route(const yore::View& world, const Map& map, const std::string& from, const std::string& to,
                             const std::function<bool(yore::Id)>& sails);

// orders.cpp
void place_unit(yore::Draft& next, const Map& map, const Order& unit);
/// The unit that the order is for, if its power has one there.
[[nodiscard]] std::optional<yore::Id> unit_for(const yore::View& world, const Order& order);
/// Writes the legal orders onto their units.
void give_orders(yore::Draft& next, const Map& map, const std::vector<Order>& orders);

// rules.cpp
/// Carries out all the orders at once. A dislodged unit stays where it was, for its retreat.
void carry_out_orders(yore::Draft& next, const Map& map);

}  // namespace diplomacy

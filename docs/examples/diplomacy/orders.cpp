// Reading an order, and deciding whether it is legal. None of this depends on any order's result.

#include "diplomacy.hpp"
#include "text.hpp"

#include <yore/types/text.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <deque>
#include <iterator>
#include <sstream>

namespace diplomacy {
namespace {

class Words {
public:
    explicit Words(const std::string& text) {
        std::istringstream in{boost::replace_all_copy(boost::replace_all_copy(tidy(text), "->", " -> "), ":", " : ")};
        words_.assign(std::istream_iterator<std::string>{in}, {});
    }

    [[nodiscard]] bool done() const { return words_.empty(); }

    std::string take(const char* wanted) {
        if (done()) refuse(wanted);
        std::string word = std::move(words_.front());
        words_.pop_front();
        return word;
    }

    bool skip(const std::string& word) {
        if (done() || words_.front() != word) return false;
        words_.pop_front();
        return true;
    }

    bool skip_verb(const std::string& verb) { return skip(verb) || skip(verb + "s"); }

    [[noreturn]] void refuse(const char* wanted) const {
        throw yore::Error{std::string{"expected "} + wanted + ", found " +
                          (done() ? "the end" : yore::quote(words_[0]))};
    }

private:
    std::deque<std::string> words_;
};

bool any_fleet(yore::Id /*unit*/) { return true; }

/// A move that could not succeed, whatever the other orders were, is no move, and so can be supported to hold.
void give_move(yore::Draft& next, const Map& map, yore::Id unit, const Order& order) {
    const Region from = next.at(unit, region);
    const Region to = order.fleet ? order.to : province_of(order.to);
    const bool direct = !order.via_convoy && map.exits(from, order.fleet).contains(to);
    if (!direct &&
        (order.fleet || from == to || map.terrain(to) == Terrain::sea || !sea_route(next, map, from, to, any_fleet))) {
        return next.set(unit, void_order);
    }
    next.set(unit, destination, to);
    next.set(unit, attacks, province_of(to));
    if (!direct) next.set(unit, needs_convoy);
}

/// A support must match what the other unit was told to do. It may leave out the coast.
void give_support(yore::Draft& next, const Map& map, yore::Id unit, const Order& order,
                  const std::map<yore::Id, Order>& given) {
    const auto matches = [&](yore::Id other) {
        if (order.to.empty()) return !next.has(other, attacks);
        const auto told = given.find(other);
        if (told == given.end() || told->second.verb != Order::Verb::move) return false;
        const Region& to = told->second.to;
        return order.to == to || order.to == province_of(to) ||
               (!told->second.fleet && province_of(order.to) == province_of(to));
    };
    const auto other = unit_in(next, province_of(order.helps));
    const auto into = province_of(order.to.empty() ? order.helps : order.to);
    if (!other || *other == unit || !matches(*other) || !map.reaches(next.at(unit, region), order.fleet, into))
        return next.set(unit, void_order);
    next.set(unit, supports, *other);
    if (!order.to.empty()) next.set(unit, supports_into, into);
}

/// A fleet that has no way to help that move simply holds.
void give_convoy(yore::Draft& next, const Map& map, yore::Id unit, const Order& order) {
    const auto from = province_of(order.helps);
    const auto to = province_of(order.to);
    const auto army = unit_in(next, from);
    if (army && !next.has(*army, fleet) && next.get(*army, attacks) == to &&
        fleets_linked_to(next, map, from, any_fleet).contains(unit) &&
        fleets_linked_to(next, map, to, any_fleet).contains(unit)) {
        next.set(unit, convoys, *army);
    }
}

}  // namespace

Order Order::parse(const std::string& text, const Map& map) {
    Words words{text};
    const auto take_region = [&] {
        Region place = words.take("a region");
        static_cast<void>(map.terrain(place));
        return place;
    };
    Order order;
    order.power = words.take("a power");
    if (!words.skip(":")) words.refuse("a colon after the power");
    order.fleet = words.skip("f");
    if (!order.fleet && !words.skip("a")) words.refuse("A or F");
    order.at = take_region();
    if (words.skip("->")) {
        order.verb = Verb::move;
        order.to = take_region();
        order.via_convoy = words.skip("via");
        if (order.via_convoy && !words.skip("convoy")) words.refuse("\"convoy\"");
    } else if (const bool support = words.skip_verb("support"); support || words.skip_verb("convoy")) {
        order.verb = support ? Verb::support : Verb::convoy;
        if (!words.skip("a")) words.skip("f");
        order.helps = take_region();
        if (words.skip("->")) order.to = take_region();
        if (!support && order.to.empty()) words.refuse("\"->\"");
    } else if (!words.done() && !words.skip_verb("hold")) {
        words.refuse(R"("->", "holds", "supports" or "convoys")");
    }
    if (!words.done()) words.refuse("the end");
    return order;
}

void place_unit(yore::Draft& next, const Map& map, const Order& unit) {
    const Region at = unit.fleet ? unit.at : province_of(unit.at);
    if (unit_in(next, province_of(at))) throw yore::Error{"two units stand in " + yore::quote(province_of(at))};
    if (map.terrain(at) == (unit.fleet ? Terrain::land : Terrain::sea))
        throw yore::Error{std::string{unit.fleet ? "a fleet" : "an army"} + " cannot stand in " + yore::quote(at)};
    const auto id =
        next.spawn(yore::Ent{}.extend(power, unit.power).extend(region, at).extend(province, province_of(at)));
    if (unit.fleet) next.set(id, fleet);
}

std::optional<yore::Id> unit_for(const yore::View& world, const Order& order) {
    const auto unit = unit_in(world, province_of(order.at));
    const bool fits = unit && world.at(*unit, power) == order.power && world.has(*unit, fleet) == order.fleet;
    return fits ? unit : std::nullopt;
}

void give_orders(yore::Draft& next, const Map& map, const std::vector<Order>& orders) {
    std::map<yore::Id, Order> given;
    for (const Order& order : orders) {
        const auto unit = unit_for(next, order);
        if (unit && !given.emplace(*unit, order).second)
            throw yore::Error{"the unit in " + yore::quote(order.at) + " has two orders"};
    }
    for (const auto& [unit, order] : given) {
        if (order.verb == Order::Verb::move) give_move(next, map, unit, order);
    }
    for (const auto& [unit, order] : given) {
        if (order.verb == Order::Verb::support) give_support(next, map, unit, order, given);
        if (order.verb == Order::Verb::convoy) give_convoy(next, map, unit, order);
    }
}

}  // namespace diplomacy

#pragma once

// A variable's log in the layout that inspector/save/variable.js reads: flat arrays of numbers that need no parsing,
// and each distinct value once.

#include <yore/tools/any_var.hpp>
#include <yore/types/json_text.hpp>

#include <span>
#include <unordered_map>
#include <unordered_set>

namespace yore::cli {

inline constexpr JsonLayout compact{.after_comma = "", .after_colon = ""};

/// Gives items the numbers from 0 up, in the order in which they are first met.
template <class Item, class Hash = std::hash<Item>, class Same = std::equal_to<Item>>
class Numbering {
public:
    explicit Numbering(const Item& first) { number(first); }

    std::uint32_t number(const Item& item) {
        const auto [found, fresh] = numbers_.try_emplace(item, static_cast<std::uint32_t>(items_.size()));
        if (fresh) items_.push_back(item);
        return found->second;
    }
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

private:
    std::unordered_map<Item, std::uint32_t, Hash, Same> numbers_;
    std::vector<Item> items_;
};

/// Hashes and compares types in O(1).
struct ByTypeKey {
    std::size_t operator()(AnyType type) const { return std::hash<const void*>{}(type.key()); }
    bool operator()(AnyType a, AnyType b) const { return a.key() == b.key(); }
};
using TypeNumbering = Numbering<AnyType, ByTypeKey, ByTypeKey>;

/// The entities that the logs of a save mention, and what they refer to by number.
struct SharedTables {
    std::unordered_set<std::uint32_t> ids;
    Numbering<std::string> causes{""};
    TypeNumbering types{AnyType::of<Tag>()};
};

/// A string: a digit for the fewest bytes that hold any of the numbers, then all of them in base64.
[[nodiscard]] JsonText packed_numbers(std::span<const std::uint32_t> numbers);

/// The changes from turn `first` on. From 0, the values that are older than the log come before them.
[[nodiscard]] JsonObject packed_log(const World& world, AnyVar var, Turn first, SharedTables& tables);

}  // namespace yore::cli

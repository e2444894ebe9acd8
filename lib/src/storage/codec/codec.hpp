#pragma once

// One value to bytes and back, as docs/format.md describes. A `base` is the variable's previous value, or null;
// only grids use it, to store just the cells that differ and to share the rest again.

#include "storage/codec/scalar.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/value.hpp>

namespace yore::detail {

/// How deep values may nest. The writer refuses what the reader would.
inline constexpr int deepest_value = 128;

enum class GridForm : std::uint8_t { unset, whole, edited };

/// Throws `Error` for a class that holds what cannot be saved, or a value that nests too deep.
void encode(Out& out, const Type& type, const void* value, const void* base = nullptr);

/// The two differ only in grids of more than 8,192 cells.
enum class HashVersion : std::uint8_t {
    every_cell,    ///< As yore 0.1 and 0.2 hashed, which their replays need. Costs the tiles that were written.
    summed_grids,  ///< Such a grid stands as a hash of its cells, which costs O(1).
};

/// Bytes that depend only on what the value is: not on the order of members or enumerators, or how a grid was made.
void encode_canonical(Out& out, const Type& type, const void* value, HashVersion version = HashVersion::summed_grids);
[[nodiscard]] std::string canonical_bytes(const Type& type, const void* value,
                                          HashVersion version = HashVersion::summed_grids);

/// Canonical bytes, and the grids that stand in them only as a hash, each with the type of its cells.
struct CanonicalForm {
    std::string bytes;
    std::vector<std::pair<const Type*, Tiles>> summed_grids;
};
[[nodiscard]] CanonicalForm canonical_form(const Type& type, const void* value);

/// Fills a default `value` of `type` from bytes written as `saved`. Throws `UnreadableSave`.
void decode(In& in, const Type& saved, const Type& type, void* value, const void* base = nullptr);

/// These throw `UnreadableSave` with the reason `wrong_shape`.
[[noreturn]] void misfit(const std::string& what);
[[noreturn]] void misfit(const Type& saved, const Type& type);

/// Throws `Error` if the `serialize` function of `owner` may not give such an item.
void check_item(const Type& owner, const Type& item);

/// The same value as another type, by the rules for loading. The bases are the previous value as each type.
[[nodiscard]] Value convert(const Type& from, const void* value, const Type& to, const void* from_base = nullptr,
                            const void* to_base = nullptr);

/// Compares cells by content, or by identity where the type cannot be saved.
[[nodiscard]] bool same_value(const Type& type, const void* cell_a, const void* cell_b);

/// Whether `grid` can be written as an edit of `base`, which may be null: they have one size and one fill.
[[nodiscard]] bool can_edit(const Type& element, const Tiles& grid, const Tiles* base);

/// Visits each tile in which `grid` differs from such a base, with a bit for each cell that does.
void changed_tiles(const Type& element, const Tiles& grid, const Tiles& base,
                   Callback<void(std::uint32_t, std::uint64_t)> visit);

/// The type that `structure` spelled, with which a program can hold values that it has no C++ type for.
/// Throws `UnreadableSave`.
[[nodiscard]] const Type& dynamic_type(std::string_view text);

/// How a dynamic type holds members, a choice, elements (keys and values in turn) or an object's items.
struct DynamicValue {
    std::size_t which = 0;  ///< A variant's alternative, or an object's version.
    std::vector<Value> items;
};

/// Tells a repeated key of a dynamic set or map, which has no comparison of its own.
class DynamicKeys {
public:
    explicit DynamicKeys(const Type& type) : type_{type} {}
    /// False if any game would take it for an earlier one. Only the game can judge a NaN or a class.
    [[nodiscard]] bool add(const void* key);

private:
    const Type& type_;
    std::set<std::string> seen_;
};

/// Finds the base of each element of a list, by position, or of each value of a map, by key.
class ElementBases {
public:
    ElementBases(const Type& type, const void* base);
    const void* next(const void* key);

private:
    const Type& type_;
    std::vector<const void*> by_position_;
    std::map<std::string, const void*> by_key_;
    std::size_t position_ = 0;
};

/// The base of a choice's alternative.
[[nodiscard]] inline const void* alternative_base(const Type& type, const void* base, std::size_t index) {
    const auto choice = base != nullptr ? type.chosen(base) : Choice{0, nullptr};
    return choice.index == index ? choice.value : nullptr;
}

}  // namespace yore::detail

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/ent.hpp>
#include <yore/world/schema.hpp>

#include <filesystem>

namespace yore {

/// Whose rules a prefab file follows; see docs/modding.md.
enum class PrefabFormat : std::uint8_t {
    yore,
    cataclysm,  ///< Cataclysm: Dark Days Ahead and its mods, with their own `id` and `copy-from`.
};

/// Where files keep their prefabs, and what types their fields have.
struct PrefabOptions {
    /// A field that it declares has that type, and the rest are inferred. A strict one allows no others.
    Schema schema = {};
    /// The fields that hold prefabs, such as `"mobs"` or `"content.items"`. With none, the whole file does.
    std::vector<std::string> lists = {};
    /// The field that names an entry of an array. In an object, the keys do.
    std::string name_field = "name";
    /// The field that names a prefab's parent, or an array of them.
    std::string parent_field = "extends";
    PrefabFormat format = PrefabFormat::yore;
    /// If there are any, an entry is a prefab only if its `"type"` field is one of them.
    std::vector<std::string> types = {};
};

/// An object in an array whose type no schema gives, as in `Var<std::vector<Fields>> attacks{"attacks"}`.
using Fields = std::map<std::string, std::variant<bool, int, std::int64_t, double, std::string>>;

/// Entities by name, ready for `spawn`. Each has one change a variable: what it inherited is no part of its history.
/// What is spawned from one remembers it; see `prefab_of` and `rebalance`.
class Prefabs {
public:
    Prefabs() = default;
    /// Prefabs that are made in code, from the present values of `ents`. `source` names them in messages.
    explicit YORE_API Prefabs(std::map<std::string, Ent, std::less<>> ents, std::string source = "prefabs");

    /// Throws `Error`, with the nearest name, if there is no such prefab.
    [[nodiscard]] YORE_API Ent operator[](std::string_view name) const;
    [[nodiscard]] bool contains(std::string_view name) const { return ents_.contains(name); }
    [[nodiscard]] std::size_t size() const { return ents_.size(); }
    /// In bytewise order.
    [[nodiscard]] YORE_API std::vector<std::string> names() const;

private:
    std::string source_ = "prefabs";
    std::map<std::string, Ent, std::less<>> ents_;
};

/// What a file holds, and its name for messages.
struct NamedText {
    std::string text;
    std::string name;
};

/// From JSON, which may have comments. Throws `Error`, with `name`, the line, the cause and the nearest right name.
[[nodiscard]] YORE_API Prefabs parse_prefabs(std::string text, const PrefabOptions& options = {},
                                             std::string name = "prefabs");
/// From several files, of which a later one overrides an earlier one's prefab of the same name.
[[nodiscard]] YORE_API Prefabs parse_prefabs(std::vector<NamedText> files, const PrefabOptions& options = {});

/// `parse_prefabs` on a file, or on every JSON file under a folder in bytewise order of their paths.
[[nodiscard]] YORE_API Prefabs load_prefabs(const std::filesystem::path& path, const PrefabOptions& options = {});
/// The same for each path in turn: the game's own, and then its mods.
[[nodiscard]] YORE_API Prefabs load_prefabs(const std::vector<std::filesystem::path>& paths,
                                            const PrefabOptions& options = {});

/// @cond
// Without these, a list in braces could as well be one string or one path.
[[nodiscard]] inline Prefabs parse_prefabs(std::initializer_list<NamedText> files, const PrefabOptions& options = {}) {
    return parse_prefabs(std::vector(files), options);
}
[[nodiscard]] inline Prefabs load_prefabs(std::initializer_list<std::filesystem::path> paths,
                                          const PrefabOptions& options = {}) {
    return load_prefabs(std::vector(paths), options);
}
/// @endcond

}  // namespace yore

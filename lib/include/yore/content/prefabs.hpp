#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/ent.hpp>
#include <yore/world/schema.hpp>

#include <filesystem>

namespace yore {

/// Where a file keeps its prefabs, and what types their fields have.
struct PrefabOptions {
    /// A field that it declares has that type, and the rest are inferred. A strict one allows no others.
    Schema schema = {};
    /// The fields that hold prefabs, such as `"mobs"` or `"content.items"`. With none, the whole file does.
    std::vector<std::string> lists = {};
    /// The field that names an entry of an array. In an object, the keys do.
    std::string name_field = "name";
    /// The field that names a prefab's parent, or an array of them.
    std::string parent_field = "extends";
};

/// An object in an array whose type no schema gives, as in `Var<std::vector<Fields>> attacks{"attacks"}`.
using Fields = std::map<std::string, std::variant<bool, int, std::int64_t, double, std::string>>;

/// Entities by name, ready for `spawn`. Each has one change a variable: what it inherited is no part of its history.
class Prefabs {
public:
    /// Throws `Error`, with the nearest name, if there is no such prefab.
    [[nodiscard]] YORE_API Ent operator[](std::string_view name) const;
    [[nodiscard]] bool contains(std::string_view name) const { return ents_.contains(name); }
    [[nodiscard]] std::size_t size() const { return ents_.size(); }
    /// In bytewise order.
    [[nodiscard]] YORE_API std::vector<std::string> names() const;

private:
    friend YORE_API Prefabs parse_prefabs(std::string text, const PrefabOptions& options, std::string name);

    std::string file_;
    std::map<std::string, Ent, std::less<>> ents_;
};

/// From JSON, which may have comments. Throws `Error`, with `name`, the line, the cause and the nearest right name.
[[nodiscard]] YORE_API Prefabs parse_prefabs(std::string text, const PrefabOptions& options = {},
                                             std::string name = "prefabs");
/// `parse_prefabs` on a file.
[[nodiscard]] YORE_API Prefabs load_prefabs(const std::filesystem::path& path, const PrefabOptions& options = {});

}  // namespace yore

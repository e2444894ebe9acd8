#pragma once

// Each prefab has one more variable, its mark, which its instances share. It holds the prefab's name and a digest of
// each value, so an instance can tell which of its values are still the prefab's with no history and no old file.

#include <yore/world/ent.hpp>

#include <boost/container/flat_map.hpp>

namespace yore::detail {

[[nodiscard]] const Var<std::string>& prefab_mark();

/// A mark, taken apart. docs/format.md has its text.
struct PrefabMark {
    /// Stands for the name of a variable, or of a member of a struct in one.
    using Key = std::uint32_t;
    using Digest = std::uint64_t;

    std::string prefab;
    boost::container::flat_map<Key, Digest> digests;

    /// Throws `Error` if the text is none.
    [[nodiscard]] static PrefabMark parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    [[nodiscard]] static Key key_of(std::string_view name);
    [[nodiscard]] static Key key_of(Key outer, std::string_view member);
    /// Equal numbers have one digest, whatever their types, and no other values of two types do. So have all structs
    /// that are taken by member.
    [[nodiscard]] static Digest digest_of(const Type& type, const void* value);
    /// Whether each member of such a value follows its prefab on its own.
    [[nodiscard]] static bool is_taken_by_member(const Type& type);

    [[nodiscard]] std::optional<Digest> find(Key key) const;
    /// Whether it has all that `add` would add.
    [[nodiscard]] bool holds(Key key, const Type& type, const void* value) const;
    void add(Key key, const Type& type, const void* value);
};

/// The present values of `ent`, but for any mark.
[[nodiscard]] std::vector<std::pair<const Variable*, Value>> fields_of(const Ent& ent);

/// A lone entity with those values and a mark of them. One that cannot be saved has no digest.
[[nodiscard]] Ent marked_prefab(std::string_view name, const Ent& ent);

}  // namespace yore::detail

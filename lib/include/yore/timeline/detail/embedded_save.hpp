#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/world.hpp>

namespace yore {
class Prefabs;
}

namespace yore::detail {

/// A `World` or `Prefabs` as a savable value. The bytes are never written anew, so that a turn's hash outlives a change
/// of format, and the rules read only what is decoded from them, so that a run and its replay read the same.
class EmbeddedSave {
public:
    /// The version of what no schema has met yet. A game puts its own in its place.
    static constexpr int version_of_the_game = -1;

    std::string game;
    int schema_version = version_of_the_game;
    std::vector<std::string> names;  ///< Of prefabs, the first of which is entity 1.
    std::string payload;

    /// As `load` would give it under that schema. Decoded once, and then O(1), with no lock.
    [[nodiscard]] YORE_API const World& world(const Schema& schema, std::string_view name) const;
    [[nodiscard]] YORE_API const Prefabs& prefabs(const Schema& schema, std::string_view name) const;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & game & schema_version & names & payload;
    }

private:
    struct Decoded;

    /// One for each version of the schema under which it was read. A copy starts with none.
    struct Cache {
        Cache() = default;
        Cache(const Cache& /*other*/) noexcept {}
        Cache& operator=(
            const Cache& /*other*/) noexcept {  // NOLINT(bugprone-unhandled-self-assignment,cert-oop54-cpp)
            clear();
            return *this;
        }
        ~Cache() { clear(); }
        YORE_API void clear() noexcept;

        std::atomic<const Decoded*> newest{nullptr};
    };

    [[nodiscard]] YORE_API const Decoded& decoded(const Schema& schema, std::string_view name) const;

    mutable Cache cache_;
};

/// Each gives an `EmbeddedSave`. `name` is that of the input, for messages.
[[nodiscard]] YORE_API Value embedded_save(const World& world, std::string_view name);
[[nodiscard]] YORE_API Value embedded_save(const Prefabs& prefabs, std::string_view name);

}  // namespace yore::detail

/// Saves and tools call it by what the user gave.
template <>
struct YoreNamed<yore::detail::EmbeddedSave> {
    static constexpr const char* name = "yore::WorldOrPrefabs";
};

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/schema.hpp>
#include <yore/world/world.hpp>

#include <filesystem>
#include <iosfwd>

namespace yore {

/// What goes into a save.
struct SaveOptions {
    /// Prunes the file, not the world. What the schema says of a variable holds unless this has an exception for it.
    Keep keep;
};

/// Atomic and durable: a crash leaves the old file or the new, never a mix. Throws `SaveFailed`.
YORE_API void save(const World& world, const std::filesystem::path& path, const SaveOptions& options = {});
/// The stream must be binary. Several saves may follow one another in it.
YORE_API void save(const World& world, std::ostream& out, const SaveOptions& options = {});

/// Saves one entity and its history, never the world that it came from. It loads as entity 1, or by `load_ent`.
YORE_API void save(const Ent& ent, const std::filesystem::path& path, const SaveOptions& options = {});
YORE_API void save(const Ent& ent, std::ostream& out, const SaveOptions& options = {});

/// Any game's save or autosave, whatever its version; saving it again keeps its name and version.
/// Throws `UnreadableSave`, and never writes.
[[nodiscard]] YORE_API World load(const std::filesystem::path& path);
[[nodiscard]] YORE_API World load(std::istream& in);

/// This game's save, migrated to the schema's version. Throws `UnreadableSave`, and never writes.
[[nodiscard]] YORE_API World load(const std::filesystem::path& path, const Schema& schema);
[[nodiscard]] YORE_API World load(std::istream& in, const Schema& schema);

/// The lone entity that `save` wrote.
[[nodiscard]] YORE_API Ent load_ent(const std::filesystem::path& path);
[[nodiscard]] YORE_API Ent load_ent(std::istream& in);

namespace detail {

/// Loads with the schema of `world`, if a game gave it one.
[[nodiscard]] YORE_API World load_like(const World& world, std::istream& in);

}  // namespace detail

}  // namespace yore

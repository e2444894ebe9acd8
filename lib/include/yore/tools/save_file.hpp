#pragma once

#include <yore/tools/any_var.hpp>
#include <yore/types/detail/compiler.hpp>

#include <filesystem>
#include <iosfwd>

namespace yore {

/// What a save says of itself. Its game and version are in its world's `schema()`.
struct SaveFacts {
    std::string name;      ///< What messages call it, safe for a terminal.
    std::size_t size = 0;  ///< Of what was read, in bytes.
    int format = 0;
    bool is_autosave = false;
    bool torn = false;  ///< A crash left part of a turn at its end, which was left out.
};

/// All that any game's save holds, in the types that it describes, whatever types this program has. It is a copy in
/// memory: it holds no lock, and nothing here writes to the file.
class SaveFile {
public:
    struct Salvage;
    struct Import;

    /// The most that `from_json` should be given, in bytes, and that `load_json` reads.
    static YORE_API const std::size_t max_json_size;

    /// Throws `UnreadableSave`. A stream is read to its end.
    [[nodiscard]] static YORE_API SaveFile open(const std::filesystem::path& path);
    [[nodiscard]] static YORE_API SaveFile open(std::istream& in, std::string_view name);

    /// Reads as far as the save is sound. Throws `UnreadableSave` only where it cannot judge: for a file that is
    /// missing, cannot be read, is no save, or is of a newer format.
    [[nodiscard]] static YORE_API Salvage salvage(const std::filesystem::path& path);
    [[nodiscard]] static YORE_API Salvage salvage(std::istream& in, std::string_view name);

    /// What `write_json` wrote, or a person did. Throws `Error` with `name`, the line and the cause.
    [[nodiscard]] static YORE_API Import from_json(std::string json, const std::string& name);

    YORE_API SaveFile(SaveFile&& other) noexcept;
    YORE_API SaveFile& operator=(SaveFile&& other) noexcept;
    YORE_API ~SaveFile();

    [[nodiscard]] YORE_API const SaveFacts& facts() const;
    /// Where the game stood, O(1).
    [[nodiscard]] YORE_API World world() const;
    /// The last turn, which is later than the world's if turns were undone.
    [[nodiscard]] YORE_API Turn latest() const;
    /// The rest points, in order.
    [[nodiscard]] YORE_API const std::vector<Turn>& rests() const;
    [[nodiscard]] YORE_API std::optional<Turn> barrier() const;

    /// The world at any turn up to `latest()`, as by `as_of`. Where the past is whole, it costs O(changes between that
    /// turn and the one that was last asked for).
    [[nodiscard]] YORE_API World world_at(Turn turn);

    /// Drops some of the past. The undone turns stay.
    YORE_API void prune(const Keep& keep);

    /// A plain save that has been checked to load, with the undone turns, the rest points and the barrier.
    /// Throws `SaveFailed`, in which `destination` names it.
    [[nodiscard]] YORE_API std::string to_bytes(std::string_view destination = "the save") const;
    /// The same as the JSON of docs/json.md.
    YORE_API void write_json(std::ostream& out) const;

private:
    struct Contents;

    explicit YORE_API SaveFile(Contents&& contents);
    [[nodiscard]] static YORE_API SaveFile open_bytes(const std::string& bytes, const std::string& name);
    [[nodiscard]] static YORE_API Salvage salvage_bytes(detail::Callback<std::string()> read, const std::string& name);
    [[nodiscard]] YORE_API Contents& contents() const;

    std::unique_ptr<Contents> contents_;
};

/// What is left of a save that may be damaged.
struct SaveFile::Salvage {
    std::optional<SaveFile> save;          ///< All that comes before the damage, unless that is nothing.
    std::optional<UnreadableSave> damage;  ///< What `open` would throw. A torn tail is no damage.
    bool torn = false;
};

/// A save that was read from JSON.
struct SaveFile::Import {
    SaveFile save;
    std::vector<AnyVar> inferred;  ///< The variables whose types were worked out from their values.
};

}  // namespace yore

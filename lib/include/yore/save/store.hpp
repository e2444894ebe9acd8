#pragma once

#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace yore {

/// Whose save this is.
struct SaveHeader {
    std::string game;
    int schema_version = 0;

    friend bool operator==(const SaveHeader&, const SaveHeader&) = default;
};

/// What a save holds, checked but not yet decoded.
struct SaveContents {
    SaveHeader header;
    /// A whole world, then each commit since.
    std::vector<std::string> payloads;
    /// A crash left part of a commit after these, which was left out.
    bool torn = false;
};

/// Where an autosave goes. Implement it to save somewhere else than in a file; payloads are opaque bytes.
///
/// A write that fails throws `SaveFailed`. The store then loads as it did before the call or, where the failure could
/// not be taken back, as if the call had worked. It may refuse commits from then on, until a `replace` succeeds.
/// One thread uses a store at a time: a timeline calls it only from within its own calls.
class YORE_API Store {
public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    virtual ~Store() = default;

    /// What messages call this save.
    [[nodiscard]] virtual std::string name() const = 0;

    /// All that is stored, or nothing if there is no save yet. Changes nothing. Throws `UnreadableSave`, and then
    /// refuses to write over what it could not read.
    [[nodiscard]] virtual std::optional<SaveContents> load() = 0;

    /// Starts over from one payload, atomically. A power cut after it returns loses nothing.
    virtual void replace(const SaveHeader& header, std::string_view payload) = 0;

    /// Adds a payload to an existing save. It outlives the process, but perhaps not a power cut.
    virtual void commit(std::string_view payload) = 0;

    /// `commit` and `flush` as one: if either fails, the payload is taken back.
    virtual void commit_durably(std::string_view payload) = 0;

    /// Makes every commit so far outlive a power cut.
    virtual void flush() = 0;

    /// The bytes in use as of the last load or write, by which a caller decides when to `replace`. Costs O(1).
    [[nodiscard]] virtual std::uint64_t size() const = 0;

    /// Sets the present save aside for good, as before a migration. `label` is a word such as "v3". An earlier copy
    /// is never overwritten.
    virtual void keep_copy(std::string_view label) = 0;
};

}  // namespace yore

#pragma once

// A change to a large value is saved as a patch of the bytes last saved for that entity. See docs/format.md.

#include "storage/codec/bytes.hpp"
#include "storage/packed/packed.hpp"

#include <map>

namespace yore::detail {

/// By a column's key and an entity.
using PatchChains = std::map<std::pair<std::uint32_t, std::uint32_t>, PatchChain>;

class LargeValueWriter {
public:
    /// Takes each of `stored_edits`, and gives its patch, or nothing if it is to be written as any other.
    /// Where the log holds a patch already, that costs only its size. Throws what `encode` does.
    [[nodiscard]] std::optional<std::string> patch_for(const Variable& variable, const Edit& edit) {
        return (variable.type->layout.boxed && !variable.per_turn) || variable.type->holds_grid
                   ? large_patch_for(variable, edit)
                   : std::nullopt;
    }
    void forget() { last_.clear(); }

private:
    [[nodiscard]] std::optional<std::string> large_patch_for(const Variable& variable, const Edit& edit);

    PatchChains last_;
    Out bytes_;
};

class LargeValueReader {
public:
    /// Writes the value that a patch gives. Where it can, it leaves it packed until `finish`, since most are only
    /// ever history. Throws `UnreadableSave`.
    void write(Column& column, const Type& saved, std::uint32_t entity, std::string_view patch);
    /// For an erasure.
    void forget(const Column& column, std::uint32_t entity) {
        if (!last_.empty()) last_.erase({column.variable->column_key, entity});
    }
    void forget() { last_.clear(); }

    /// Unpacks the present values that the column has been given from that turn on.
    static void finish(Column& column, Turn from);

private:
    PatchChains last_;
};

}  // namespace yore::detail

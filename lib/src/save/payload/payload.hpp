#pragma once

// What the frames of a save hold: a world, and then what happened to it. See docs/format.md.

#include "save/loading/timeline_state.hpp"
#include "save/payload/large_values.hpp"

#include <yore/save/store.hpp>

#include <map>
#include <set>

namespace yore::detail {

/// The kind of its world says which format a list of entries is in, since a `Store` keeps only the payloads.
enum class Entry : std::uint8_t {
    world_of_format_1 = 1,
    turn,
    seek,
    rest,
    barrier,
    world_of_format_2,
    forget_names,
    world,
    links,
};

/// A reference to a variable is one of these, or `first_known` plus the number of an earlier definition.
enum class VariableCode : std::uint8_t { entities, streams, defined_here, first_known };
/// The same for a cause.
enum class CauseCode : std::uint8_t { none, defined_here, first_known };

inline constexpr std::size_t most_variables = 1U << 16U;

class BatchWriter;

/// Writes entries. Variables and causes are spelled once, so a reader needs every entry since `world`, in order.
/// A value that cannot be saved throws `SaveFailed`, after which only a new writer will do.
class PayloadWriter {
public:
    /// `name` is what messages call the save.
    explicit PayloadWriter(std::string name) : name_{std::move(name)} {}

    Out out;

    /// A whole world, pruned by `keep` and by its schema, with its links and its barrier. Returns the first turn that
    /// it holds whole.
    Turn world(const World& world, const Keep& keep);
    /// The same, and then the turns ahead and the rest points.
    Turn timeline(const TimelineState& timeline);
    /// False if a variable has been bound to another C++ type since it was spelled, so that only a new writer will do.
    [[nodiscard]] bool can_follow(const World& world) const;
    /// The changes of the world's latest turn.
    void turn(const World& world);
    /// A seek, a rest point or a barrier.
    void mark(Entry entry, Turn turn);
    /// Variables, causes and large values are spelled anew from here, so what follows needs none of the earlier
    /// definitions.
    void forget_names();

private:
    void variable(const Variable& variable);
    void cause(const std::string* text);
    void column(BatchWriter& values, const Column& column, std::uint32_t first_mark, Turn since, bool whole);

    std::string name_;
    struct Defined {
        const Variable* variable;
        std::uint32_t code = 0;  ///< 0 until it has been spelled, and after `forget_names`.
    };
    /// By the column's key.
    std::map<std::uint32_t, Defined, std::less<>, BlockAllocator<std::pair<const std::uint32_t, Defined>>> defined_;
    std::uint32_t codes_given_ = 0;
    LargeValueWriter large_values_;
    std::map<std::string, std::uint32_t, std::less<>> cause_codes_;
};

/// The type in which to hold a saved variable.
using ChooseType = Callback<const Type&(std::string_view name, const Type& saved)>;

/// Plays the payloads into a timeline whose schema has only their links. Throws `UnreadableSave`, which does not yet
/// name the file.
[[nodiscard]] TimelineState read_payloads(std::span<const std::string> payloads, ChooseType choose);

/// Plays payloads as they come, in the types that they describe.
class PayloadStream {
public:
    /// Never null.
    [[nodiscard]] static std::unique_ptr<PayloadStream> start();
    virtual ~PayloadStream() = default;

    /// Returns the first turn whose changes or rest point they alter, or else the one after the tip. The first call
    /// needs a world, and later ones cost O(changes made or discarded). Throws as `read_payloads` does, after which
    /// only a new stream will do.
    virtual Turn play(std::span<const std::string> payloads) = 0;

    /// Its world stays at the tip, and it lists no rest points.
    [[nodiscard]] virtual TimelineState& at_tip() = 0;
    [[nodiscard]] virtual Turn cursor() const = 0;
    [[nodiscard]] virtual const std::set<Turn>& rests() const = 0;
};

[[nodiscard]] SaveHeader header_of(const World& world);
/// Gives a world that was just read the schema that repeats its header and its links.
void give_saved_schema(World& world, const SaveHeader& header);

}  // namespace yore::detail

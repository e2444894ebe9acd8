#pragma once

#include <yore/conflict/detail/places.hpp>
#include <yore/conflict/rules.hpp>
#include <yore/types/detail/compiler.hpp>

#include <cstdint>
#include <span>
#include <vector>

// The resolver proper works on numbered units and places, so that it is compiled once, in the library.
namespace yore::detail {

/// A unit or a claim while it is being settled.
struct Mover {
    std::int64_t strength = 1;
    std::int64_t hold = 1;
    int rank = 0;
    Ordinal at = no_ordinal;
    Ordinal to = no_ordinal;     ///< The place that it contends for; once it is forced, where it ends.
    Ordinal rival = no_ordinal;  ///< The next of those who contend for the same place.
    Ordinal by = no_ordinal;
    Result result = Result::held;
    Reason reason = Reason::none;
    enum class Stance : std::uint8_t { aside, standing, lying } stance = Stance::aside;  ///< Aside, it needs no room.
    enum class Stage : std::uint8_t { settled, pending } stage = Stage::settled;

    void let_in() {
        stage = Stage::settled;
        result = Result::moved;
        reason = Reason::none;
        by = no_ordinal;
    }
};

/// One mover's throw under `Contest::roll`.
struct Throw {
    std::uint32_t earlier = 0;  ///< How many it has used in this turn.
    bool used = false;          ///< Set by the core if this one was compared with another's.
};

/// All that the throws are drawn from.
struct Dice {
    Luck luck;
    std::vector<Throw> throws;  ///< One for each mover. If empty, each throws its first, and nobody keeps count.

    [[nodiscard]] bool used(std::size_t mover) const { return !throws.empty() && throws[mover].used; }
};

/// What the core seldom needs to know of those whom it settles.
class UnitSource {
public:
    [[nodiscard]] virtual Contender contender(Ordinal mover) const = 0;
    [[nodiscard]] virtual bool has_lower_id(Ordinal a, Ordinal b) const = 0;
    /// Which of a turn's draws is this one's first throw of the die.
    [[nodiscard]] virtual std::uint64_t lot(Ordinal mover) const = 0;

    bool in_id_order = false;  ///< If so, their numbers compare as their ids do.

protected:
    ~UnitSource() = default;
};

/// What the core needs to know of the board when units give way. Asking may number new places.
class Terrain {
public:
    [[nodiscard]] virtual bool open(Ordinal place) const = 0;
    [[nodiscard]] virtual bool stacks(Ordinal place) const = 0;
    /// Whether `a` is taken before `b` when they are equally near.
    [[nodiscard]] virtual bool preferred(Ordinal a, Ordinal b) const = 0;
    [[nodiscard]] virtual Ordinal back(Ordinal mover) = 0;
    /// The place one step beyond the one that `attacker` took, if there is one.
    [[nodiscard]] virtual Ordinal beyond(Ordinal attacker) = 0;
    /// The open places one step away, until the next call.
    [[nodiscard]] virtual std::span<const Ordinal> ways_from(Ordinal place) = 0;

protected:
    ~Terrain() = default;
};

/// Holds one contest for each place. Winners stay pending.
YORE_API void settle_claims(std::span<Mover> movers, Ordinal places, const UnitSource& source, const Rules& rules,
                            Dice& dice);

/// Gives every mover its result.
YORE_API void settle_moves(std::span<Mover> movers, Ordinal places, const UnitSource& source, Terrain& terrain,
                           const Rules& rules, Dice& dice);

/// Throws unless that many units and their places can be numbered.
YORE_API void check_headcount(std::size_t count);

/// Throws that `twice` and the entry at `first` are the same one.
[[noreturn]] YORE_API void refuse_duplicate(const char* entries, std::size_t first, const Contender& twice);

/// Like `==` and `<`. Most names differ in their first byte, which saves a call to the C library.
inline bool same_id(Id a, Id b) { return a == b; }
inline bool same_id(const std::string& a, const std::string& b) {
    return a[0] == b[0] && a.size() == b.size() && (a.size() == 1 || a == b);
}
inline bool lower_id(Id a, Id b) { return a < b; }
inline bool lower_id(const std::string& a, const std::string& b) {
    return a[0] != b[0] ? std::char_traits<char>::lt(a[0], b[0]) : a < b;
}

inline std::uint64_t lot_of(Id id) { return id.number(); }
inline std::uint64_t lot_of(const std::string& name) { return hash_bytes(name); }

/// The `UnitSource` of units or claims.
template <class Entry>
class UnitSourceOf final : public UnitSource {
public:
    explicit UnitSourceOf(std::span<const Entry> entries) : entries_{entries} {
        check_headcount(entries.size());

        const auto out_of_order = [](const Entry& a, const Entry& b) { return !lower_id(a.id, b.id); };
        in_id_order = std::adjacent_find(entries.begin(), entries.end(), out_of_order) == entries.end();
    }

    [[nodiscard]] bool has_lower_id(Ordinal a, Ordinal b) const override {
        return lower_id(entries_[a].id, entries_[b].id);
    }

    [[nodiscard]] std::uint64_t lot(Ordinal mover) const override { return lot_of(entries_[mover].id); }

    [[nodiscard]] Contender contender(Ordinal mover) const override {
        const auto& entry = entries_[mover];
        if constexpr (std::same_as<decltype(Entry::id), Id>) {
            return {entry.id, {}, entry.strength, entry.rank, entry.team, mover};
        } else {
            return {Id{}, entry.id, entry.strength, entry.rank, entry.team, mover};
        }
    }

private:
    std::span<const Entry> entries_;
};

/// An id in the form that is cheapest to keep in a table.
inline Id key_of(Id id) { return id; }
inline std::string_view key_of(const std::string& name) { return name; }

}  // namespace yore::detail

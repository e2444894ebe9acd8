#pragma once

#include <yore/types/detail/compiler.hpp>

#include <compare>
#include <cstdint>
#include <functional>
#include <iosfwd>

namespace yore {

/// A new world is at turn 0, and each step adds 1.
using Turn = std::int64_t;

/// Names an entity. Never reused along one line of history; `Id{}` names nobody.
class Id {
public:
    constexpr Id() = default;
    /// The id with that `number`, as a player or a file gives it.
    constexpr explicit Id(std::uint32_t number) : number_{number} {}

    /// Entities are numbered from 1 in the order of their spawning; `global` is 0.
    [[nodiscard]] constexpr std::uint32_t number() const { return number_; }

    friend constexpr auto operator<=>(Id, Id) = default;

private:
    std::uint32_t number_ = UINT32_MAX;
};

/// Holds the variables of the world as a whole. `size`, `ids` and queries leave it out.
inline constexpr Id global{0};

YORE_API std::ostream& operator<<(std::ostream& out, Id id);

}  // namespace yore

/// @cond
template <>
struct std::hash<yore::Id> {
    std::size_t operator()(yore::Id id) const noexcept { return id.number(); }
};
/// @endcond

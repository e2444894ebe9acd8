#pragma once

#include <yore/storage/show.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/world.hpp>

namespace yore {

/// One way in which two worlds differ.
struct Difference {
    /// Whether it is in who lives, or in a value.
    enum class What : std::uint8_t {
        spawned,    ///< The entity lives only in the second world. Its values follow as differences of their own.
        destroyed,  ///< It lives only in the first.
        value,      ///< A variable differs; `before` or `after` is empty where it is absent.
    };

    What what = What::value;
    Id id;
    std::string name;  ///< Of the variable.
    std::string type;  ///< Its tag, such as `list<str>`.
    Value before;
    Value after;
};

/// The entities and present values that differ, in order of id and then name. O(changes) for related worlds.
/// A value that cannot be saved cannot be compared either, and differs once it has been written.
[[nodiscard]] YORE_API std::vector<Difference> diff(const View& before, const View& after);

/// `entity 3 "health": 95 -> 80`
YORE_API std::ostream& operator<<(std::ostream& out, const Difference& difference);

}  // namespace yore

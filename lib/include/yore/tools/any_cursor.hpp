#pragma once

#include <yore/tools/any_query.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A place in the rows of an `AnyQuery`. On a draft it follows the writes as a `Query` does: an entity counts if it
/// matches when the cursor comes to it, and was spawned before the cursor was made.
/// It holds no world, so give each call the world or the draft that it was made for.
class AnyCursor {
public:
    /// Throws what `AnyQuery::ids` does.
    YORE_API AnyCursor(const AnyQuery& query, const View& world);

    /// The next entity, or `Id{}` once there is none.
    [[nodiscard]] YORE_API Id next(const View& world);
    /// All that are left, a page at a time.
    [[nodiscard]] YORE_API std::vector<Id> rest(const View& world);

private:
    /// Moves to the next page that has a row but for the tests of values, and gives those rows; 0 at the end.
    YORE_API std::uint64_t seek(const detail::State& state);
    YORE_API void skip_empty_pages(const detail::State& state);
    /// Those of `rows`, in the page from `first` on, whose values pass.
    [[nodiscard]] YORE_API std::uint64_t passing(const detail::State& state, std::uint32_t first,
                                                 std::uint64_t rows) const;

    std::vector<detail::Source> sources_;
    std::vector<detail::ValueTerm> terms_;
    std::uint32_t entity_ = 1;
    std::uint32_t limit_;
};

}  // namespace yore

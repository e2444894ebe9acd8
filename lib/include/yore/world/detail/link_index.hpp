#pragma once

#include <yore/storage/detail/column.hpp>
#include <yore/types/detail/compiler.hpp>

#include <vector>

namespace yore::detail {

/// For one link, the entities that hold it, by their target. It is derived and never saved. No write touches it: it
/// follows the column's log afterwards. Copying is O(1), and a change is O(1) however many share a target.
class LinkIndex {
public:
    YORE_API LinkIndex();

    /// How many entities link to the target.
    [[nodiscard]] YORE_API std::uint32_t count(Id target) const;
    /// Appends them in order.
    YORE_API void holders(Id target, std::vector<Id>& found) const;

    /// Whether it shows the column's present.
    [[nodiscard]] YORE_API bool follows(const Column& column) const;
    /// Makes it so, in O(changes since), or O(column) the first time and after a failure.
    YORE_API void follow(const Column& column);

    /// Whether it has followed a part of a moment, as it does inside a step.
    [[nodiscard]] bool is_open() const { return extra_ != 0; }
    /// For an index that follows the column: no more will be written at its last moment, so that may be pruned.
    YORE_API void close(const Column& column);

    /// Whether it has followed a change after that turn.
    [[nodiscard]] bool is_past(Turn turn) const {
        return built_ && (from_ > Moment::start_of(turn + 1) || (from_.turn > turn && is_open()));
    }
    /// For a column that is about to be rewound to that turn. If it fails, it is left to be built afresh.
    YORE_API void rewind(const Column& column, Turn turn) noexcept;

private:
    [[nodiscard]] YORE_API std::uint32_t position(const ChangeLog& log) const;
    YORE_API void close_before(const ChangeLog& log, std::uint32_t mark_index);
    /// Takes cells, either of which may be null.
    YORE_API void update(const Type& type, std::uint32_t holder, const void* before, const void* after);
    YORE_API void add(Id target, std::uint32_t holder);
    YORE_API void remove(Id target, std::uint32_t holder);

    Cells few_;     ///< For a target with up to 7 holders, their numbers.
    Cells crowds_;  ///< For any other, a box with all of them.
    /// It has followed the records before this moment, and `extra_` more. A log's indexes change as it is pruned or
    /// converted, and its moments do not.
    Moment from_;
    std::uint32_t extra_ = 0;
    bool built_ = false;
};

/// One for each of `Schema::links`, in that order.
struct LinkIndexes : Counted, BlockCached {
    std::vector<LinkIndex, BlockAllocator<LinkIndex>> each;
};

YORE_API void dispose(LinkIndexes* indexes) noexcept;

}  // namespace yore::detail

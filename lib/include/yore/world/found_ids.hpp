#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/id.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>
#include <vector>

namespace yore {

/// The ids that `where` found. One or two cost no allocation. It is read, reordered and compared as a
/// `std::vector<Id>` is, and converts to one for adding or removing.
class FoundIds {
public:
    using value_type = Id;
    using size_type = std::size_t;
    using iterator = Id*;
    using const_iterator = const Id*;

    FoundIds() = default;
    /// @cond
    /// The first `count` of these two.
    [[YORE_ALWAYS_INLINE]] FoundIds(Id first, Id second, std::size_t count) : size_{count}, few_{first, second} {}
    /// @endcond
    explicit YORE_API FoundIds(const std::vector<Id>& ids);
    FoundIds(const FoundIds& other) : FoundIds{std::vector<Id>(other)} {}
    [[YORE_ALWAYS_INLINE]] FoundIds(FoundIds&& other) noexcept
        : many_{std::exchange(other.many_, nullptr)}, size_{std::exchange(other.size_, 0)}, few_{other.few_} {}
    FoundIds& operator=(FoundIds other) noexcept {
        std::swap(many_, other.many_);
        std::swap(size_, other.size_);
        std::swap(few_, other.few_);
        return *this;
    }
    [[YORE_ALWAYS_INLINE]] ~FoundIds() { delete[] many_; }

    operator std::vector<Id>() const { return {begin(), end()}; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Id* data() { return many_ != nullptr ? many_ : few_.data(); }
    [[nodiscard]] const Id* data() const { return many_ != nullptr ? many_ : few_.data(); }
    [[nodiscard]] Id* begin() { return data(); }
    [[nodiscard]] const Id* begin() const { return data(); }
    [[nodiscard]] Id* end() { return data() + size_; }
    [[nodiscard]] const Id* end() const { return data() + size_; }
    [[nodiscard]] auto rbegin() const { return std::reverse_iterator{end()}; }
    [[nodiscard]] auto rend() const { return std::reverse_iterator{begin()}; }

    Id& operator[](std::size_t index) { return data()[index]; }
    const Id& operator[](std::size_t index) const { return data()[index]; }
    /// Throws `std::out_of_range` past the end, as `front` and `back` do if there are none.
    [[nodiscard]] Id at(std::size_t index) const {
        if (index >= size_) refuse(index, size_);
        return data()[index];
    }
    [[nodiscard]] Id front() const { return at(0); }
    [[nodiscard]] Id back() const { return at(std::max<std::size_t>(size_, 1) - 1); }

    friend bool operator==(const FoundIds& a, const FoundIds& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }
    friend bool operator==(const FoundIds& a, const std::vector<Id>& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    [[noreturn]] static YORE_API void refuse(std::size_t index, std::size_t size);

    Id* many_ = nullptr;  ///< Owned. Null if they fit `few_`.
    std::size_t size_ = 0;
    std::array<Id, 2> few_{};
};

}  // namespace yore

#pragma once

#include <yore/types/detail/ref.hpp>

#include <array>
#include <cstdint>

namespace yore::detail {

/// Branches, pages and chunks all have 64 places, so that one word masks them.
inline constexpr unsigned fan_bits = 6;
inline constexpr std::uint32_t fan = 1U << fan_bits;
inline constexpr std::uint32_t no_key = UINT32_MAX;

constexpr std::uint64_t bit_for(std::uint32_t place) { return std::uint64_t{1} << (place % fan); }
/// The bits from `place` up.
constexpr std::uint64_t bits_from(std::uint32_t place) { return ~std::uint64_t{0} << (place % fan); }
constexpr std::uint32_t lowest(std::uint64_t mask) { return static_cast<std::uint32_t>(__builtin_ctzll(mask)); }

struct Branch : Counted {
    std::uint64_t used = 0;  ///< The children that exist.
    std::uint64_t live = 0;  ///< Those with a leaf below that a scan must visit.
    std::array<Counted*, fan> children{};
};

/// A persistent sparse array of shared leaves. Copying is O(1); a write copies only what is shared on its path.
class Trie {
public:
    using Free = void (*)(Counted* leaf) noexcept;

    explicit Trie(Free free_leaf) noexcept : free_leaf_{free_leaf} {}
    Trie(const Trie& other) noexcept;
    Trie& operator=(Trie other) noexcept;
    ~Trie();

    /// The branch just above that key's leaf.
    [[nodiscard]] const Branch* twig(std::uint32_t key) const {
        if (key >= limit_) return nullptr;
        const Branch* branch = root_;
        for (unsigned shift = shift_; shift != 0; shift -= fan_bits) {
            branch = static_cast<const Branch*>(branch->children[(key >> shift) % fan]);
            if (branch == nullptr) return nullptr;
        }
        return branch;
    }

    [[nodiscard]] const Counted* find(std::uint32_t key) const {
        const Branch* branch = twig(key);
        return branch != nullptr ? branch->children[key % fan] : nullptr;
    }

    /// The leaf, if no other trie can reach it.
    [[nodiscard, gnu::always_inline]] Counted* sole(std::uint32_t key) {
        if (key >= limit_) return nullptr;
        Counted* node = root_;
        for (unsigned shift = shift_;; shift -= fan_bits) {
            if (!node->unique()) return nullptr;
            node = static_cast<Branch*>(node)->children[(key >> shift) % fan];
            if (node == nullptr) return nullptr;
            if (shift == 0) return node->unique() ? node : nullptr;
        }
    }

    /// The first key from `key` on whose bit is set in that mask, or `no_key`.
    [[nodiscard, gnu::pure]] std::uint32_t next(std::uint32_t key, std::uint64_t Branch::* mask = &Branch::used) const;

    /// Takes over `leaf`, unless it throws.
    void put(std::uint32_t key, Counted* leaf);
    void erase(std::uint32_t key);
    /// The path must be this trie's own, as after `put` or a successful `sole`.
    void set_live(std::uint32_t key, bool live) noexcept;

    /// Visits, in order, each key at which the two hold different leaves, skipping whatever they share.
    static void differences(const Trie& a, const Trie& b, Callback<void(std::uint32_t)> visit);

private:
    Branch& own_path(std::uint32_t key);
    void release(Counted* node, int shift) const noexcept;

    Branch* root_ = nullptr;
    std::uint32_t limit_ = 0;  ///< Keys from here on are past the root's reach.
    unsigned shift_ = 0;       ///< Where the root's digit lies in a key.
    Free free_leaf_;
};

}  // namespace yore::detail

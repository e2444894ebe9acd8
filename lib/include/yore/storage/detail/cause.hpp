#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/mix.hpp>
#include <yore/types/value.hpp>

#include <atomic>
#include <string>
#include <string_view>

namespace yore::detail {

/// Most causes recur every turn. The first short text that hashes to a place stays there for the life of the process,
/// so that it is found with no lock, and threads share it without counting its owners.
inline constexpr unsigned permanent_cause_bits = 10;
extern YORE_API std::array<std::atomic<const std::string*>, std::size_t{1} << permanent_cause_bits> permanent_causes;

/// That text from the table, or null. `hash` is `hash_of_name(text)`.
[[nodiscard, YORE_ALWAYS_INLINE]] inline const std::string* permanent_cause(std::string_view text, std::uint64_t hash) {
    const std::string* found = permanent_causes[hash >> (64 - permanent_cause_bits)].load(std::memory_order_acquire);
    const bool same =
        found != nullptr && found->size() == text.size() && std::memcmp(found->data(), text.data(), text.size()) == 0;
    return same ? found : nullptr;
}

inline std::string_view text_of(const std::string* cause) { return cause != nullptr ? std::string_view{*cause} : ""; }

/// Why a change was made: shared text, or none, and the entity that is responsible, or nobody.
class Cause {
public:
    Cause() = default;
    explicit Cause(std::string_view text, Id by = {}) { assign(text, hash_of_name(text), by); }
    /// Shares the text of a mark or of another cause.
    Cause(const std::string* shared, Id by) noexcept : text_{shared}, by_{by} { retain_box(text_); }
    Cause(const Cause& other) noexcept : Cause{other.text_, other.by_} {}
    Cause& operator=(const Cause& other) noexcept {
        if (this != &other) assign(other.text_, other.by_);
        return *this;
    }
    ~Cause() { release_box(text_); }

    /// `hash` is `hash_of_name(text)`. False if this is that cause already.
    YORE_API bool assign(std::string_view text, std::uint64_t hash, Id by);
    /// The same with shared text. False only if this shares it already.
    [[YORE_ALWAYS_INLINE]] bool assign(const std::string* shared, Id by) noexcept {
        const bool by_another = std::exchange(by_, by) != by;
        if (shared == text_) return by_another;
        retain_box(shared);
        release_box(std::exchange(text_, shared));
        return true;
    }

    [[nodiscard]] const std::string* shared() const { return text_; }
    [[nodiscard]] Id by() const { return by_; }

private:
    const std::string* text_ = nullptr;
    Id by_;
};

}  // namespace yore::detail

#pragma once

#include <yore/types/detail/compiler.hpp>

#include <atomic>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace yore::detail {

/// A count of owners, kept inside the thing owned. A copy of that thing starts with one owner.
class Counted {
public:
    /// For an object that is never freed, and never counts as having one owner.
    struct Unowned {};

    Counted() = default;
    constexpr Counted(Unowned /*tag*/) noexcept : owners_{0} {}
    constexpr Counted(const Counted& /*other*/) noexcept {}
    Counted& operator=(const Counted&) = delete;
    ~Counted() = default;

    [[YORE_ALWAYS_INLINE]] void retain() const noexcept {
        if (one_thread()) {
            ++owners_;
        } else if (!is_permanent()) {
            increment_relaxed(owners_);
        }
    }

    /// True if that was the last owner.
    [[nodiscard]] bool release() const noexcept {
        if (one_thread()) return --owners_ == 0;
        return unique() || (!is_permanent() && decrement_acq_rel(owners_) == 0);
    }

    /// For a sole owner: it is never freed, so threads share it with no locked instruction.
    void make_permanent() const noexcept { owners_ = 2 * permanent_from; }
    /// If so, an owner may skip both `retain` and `release`.
    [[nodiscard]] bool is_permanent() const noexcept { return load_acquire(owners_) >= permanent_from; }

    /// Acquires, so that what other threads read before they let go cannot see a write that follows.
    [[nodiscard, YORE_ALWAYS_INLINE]] bool unique() const noexcept { return load_acquire(owners_) == 1; }

private:
    static constexpr std::uint32_t permanent_from = 1U << 30U;

    mutable std::uint32_t owners_ = 1;
};

/// The same for a thing whose owners only one thread at a time uses, so that it needs no locked instruction.
class CountedByOneThread {
public:
    CountedByOneThread() = default;
    CountedByOneThread(const CountedByOneThread&) = delete;
    CountedByOneThread& operator=(const CountedByOneThread&) = delete;
    ~CountedByOneThread() = default;

    void retain() const noexcept { ++owners_; }
    [[nodiscard]] bool release() const noexcept { return --owners_ == 0; }
    [[nodiscard]] bool unique() const noexcept { return owners_ == 1; }

private:
    mutable std::size_t owners_ = 1;
};

/// Shares a `Counted`, which it frees with `dispose(T*)`. Only `own` gives the right to write.
template <class T>
class Ref {
public:
    Ref() = default;
    explicit Ref(T* fresh) noexcept : target_{fresh} {}
    Ref(const Ref& other) noexcept : target_{other.target_} {
        if (target_ != nullptr) target_->retain();
    }
    Ref(Ref&& other) noexcept : target_{std::exchange(other.target_, nullptr)} {}
    Ref& operator=(Ref other) noexcept {
        std::swap(target_, other.target_);
        return *this;
    }
    ~Ref() {
        if (target_ != nullptr && target_->release()) dispose(target_);
    }

    /// One more owner of `target`, which may be null.
    [[nodiscard]] static Ref share(const T* target) noexcept {
        if (target != nullptr) target->retain();
        return Ref{const_cast<T*>(target)};
    }

    explicit operator bool() const noexcept { return target_ != nullptr; }
    [[nodiscard]] const T* get() const noexcept { return target_; }
    const T* operator->() const noexcept { return target_; }
    const T& operator*() const noexcept { return *target_; }

    /// The target if nobody else holds it, else null.
    [[nodiscard]] T* sole() noexcept {
        T* const target = target_;
        return target != nullptr && target->unique() ? target : nullptr;
    }

    /// Lets go, and hands the target over for freeing if this was its last owner.
    [[nodiscard]] T* release_last() noexcept {
        T* target = std::exchange(target_, nullptr);
        return target != nullptr && target->release() ? target : nullptr;
    }

    /// The target, copied first if anybody else holds it.
    [[YORE_ALWAYS_INLINE]] T& own() {
        if (!target_->unique()) [[unlikely]]
            copy_target();
        return *target_;
    }

private:
    [[YORE_NOINLINE]] void copy_target() { *this = Ref{new T(*target_)}; }

    T* target_ = nullptr;
};

template <class Signature>
class Callback;

/// A function that is borrowed for the length of one call.
template <class Return, class... Args>
class Callback<Return(Args...)> {
public:
    template <class Fn>
        requires(!std::same_as<std::remove_cvref_t<Fn>, Callback> && std::invocable<Fn&, Args...>)
    Callback(Fn&& fn) noexcept  // NOLINT(bugprone-forwarding-reference-overload): the constraint leaves copies alone
        : fn_{const_cast<void*>(static_cast<const void*>(&fn))}, call_{[](void* target, Args... args) -> Return {
              return (*static_cast<std::remove_reference_t<Fn>*>(target))(std::forward<Args>(args)...);
          }} {}

    Return operator()(Args... args) const { return call_(fn_, std::forward<Args>(args)...); }

private:
    void* fn_;
    Return (*call_)(void*, Args...);
};

}  // namespace yore::detail

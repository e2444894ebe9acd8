#pragma once

// All that is particular to a compiler. Everything else in the library is standard C++, which a test enforces.
// Defining YORE_STANDARD_CPP selects the standard fallbacks on any compiler. They give the same results, more slowly.

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

// What a shared library shows to others. The standard has no word for it, so YORE_STANDARD_CPP leaves it alone.

/// On an error class. libc++ would not catch one from another shared library if -fvisibility had hidden it.
/// Also on a type for which the library instantiates a public template, which GCC would hide with the type.
#if defined(__GNUC__) && !defined(_WIN32)
#define YORE_VISIBLE __attribute__((visibility("default")))
#else
#define YORE_VISIBLE
#endif

/// On whatever a public header declares and the library defines. The build defines YORE_BUILDING for the library's own
/// sources, and YORE_STATIC for all who use a static one. It goes on members, not on their class, since MSVC warns of
/// each standard type in an exported class. But a class whose virtual functions are in the library needs it whole.
#if defined(YORE_STATIC)
#define YORE_API
#elif defined(_WIN32) && defined(YORE_BUILDING)
#define YORE_API __declspec(dllexport)
#elif defined(_WIN32)
#define YORE_API __declspec(dllimport)
#else
#define YORE_API YORE_VISIBLE
#endif

/// Or the loader would give two plugins one copy of a static variable, even for two different types of one name.
#ifdef __ELF__
#define YORE_PER_MODULE [[gnu::visibility("hidden")]]
#else
#define YORE_PER_MODULE
#endif

/// 1 where two shared libraries that each hide a type have unequal `type_info`s for it.
#ifdef _LIBCPP_VERSION
#define YORE_TYPE_INFO_BY_ADDRESS 1
#else
#define YORE_TYPE_INFO_BY_ADDRESS 0
#endif

// Hints. The first five go inside `[[ ]]`, where an empty one is allowed. YORE_INLINE_LAMBDA follows the parameters.

#if (defined(__GNUC__) || defined(__clang__)) && !defined(YORE_STANDARD_CPP)
#define YORE_DETAIL_GNU
#define YORE_ALWAYS_INLINE gnu::always_inline
#define YORE_NOINLINE gnu::noinline
#define YORE_FLATTEN gnu::flatten
#define YORE_COLD gnu::cold
#define YORE_PURE gnu::pure
#define YORE_INLINE_LAMBDA __attribute__((always_inline))
#define YORE_UNROLL_24 _Pragma("GCC unroll 24")
#elif defined(_MSC_VER) && _MSC_VER >= 1930 && !defined(YORE_STANDARD_CPP)
#define YORE_ALWAYS_INLINE msvc::forceinline
#define YORE_NOINLINE msvc::noinline
#define YORE_FLATTEN msvc::flatten
#define YORE_COLD
#define YORE_PURE
#define YORE_INLINE_LAMBDA [[msvc::forceinline]]
#define YORE_UNROLL_24
#else
#define YORE_ALWAYS_INLINE
#define YORE_NOINLINE
#define YORE_FLATTEN
#define YORE_COLD
#define YORE_PURE
#define YORE_INLINE_LAMBDA
#define YORE_UNROLL_24
#endif

/// 0 only if the compiler says that it is not optimising.
#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#define YORE_OPTIMISED 0
#else
#define YORE_OPTIMISED 1
#endif

// Around code whose names are the game's, and so may hide its globals. The warning does not depend on the fallbacks.
#if defined(__GNUC__) || defined(__clang__)
#define YORE_BEGIN_SHADOWING _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"")
#define YORE_END_SHADOWING _Pragma("GCC diagnostic pop")
#elif defined(_MSC_VER)
#define YORE_BEGIN_SHADOWING __pragma(warning(push)) __pragma(warning(disable : 4458 4459))
#define YORE_END_SHADOWING __pragma(warning(pop))
#else
#define YORE_BEGIN_SHADOWING
#define YORE_END_SHADOWING
#endif

#ifdef YORE_DETAIL_GNU

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

#define YORE_ADDRESSOF __builtin_addressof  // <memory> is slow to compile.
#define YORE_PREFETCH __builtin_prefetch

namespace yore::detail {

/// Whether the process is known to have one thread, and so needs no locked instruction. `std::shared_ptr` asks the
/// same.
[[nodiscard]] inline bool one_thread() noexcept {
#if __has_include(<sys/single_threaded.h>)
    return __libc_single_threaded != 0;
#else
    return false;
#endif
}

// On a plain number, which a process with one thread changes without them. The first two give the new value.
[[gnu::always_inline]] inline std::uint32_t increment_relaxed(std::uint32_t& count) noexcept {
    return __atomic_add_fetch(&count, 1, __ATOMIC_RELAXED);
}
[[gnu::always_inline]] inline std::uint32_t decrement_acq_rel(std::uint32_t& count) noexcept {
    return __atomic_sub_fetch(&count, 1, __ATOMIC_ACQ_REL);
}
[[gnu::always_inline]] inline std::uint32_t load_acquire(std::uint32_t& count) noexcept {
    return __atomic_load_n(&count, __ATOMIC_ACQUIRE);
}
[[gnu::always_inline]] inline void store_relaxed(std::uint32_t& number, std::uint32_t value) noexcept {
    __atomic_store_n(&number, value, __ATOMIC_RELAXED);
}

/// The place of the lowest bit that is set. There must be one.
[[gnu::always_inline]] inline std::uint32_t lowest(std::uint64_t mask) {
#if defined(__x86_64__) && !defined(__clang__)
    // GCC widens the builtin's `int` again wherever it indexes an array.
    __asm__("rep bsf %0, %0" : "+r"(mask) : : "cc");
    if (mask >= 64) __builtin_unreachable();
    return static_cast<std::uint32_t>(mask);
#else
    return static_cast<std::uint32_t>(__builtin_ctzll(mask));
#endif
}

[[gnu::always_inline]] inline std::size_t count_bits(std::uint64_t mask) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    // Compilers aim at the x86-64 of 2003 by default, and would call a library for what is one instruction since 2008.
    __asm__("popcnt %0, %0" : "+r"(mask) : : "cc");
    return mask;
#else
    return std::popcount(mask);
#endif
}

// Each is true if the exact result does not fit `T`, and otherwise stores it. A factor must be positive.
template <class T>
[[gnu::always_inline]] inline bool add_overflows(T number, std::uint64_t more, T& result) {
    return __builtin_add_overflow(number, more, &result);
}
template <class T>
[[gnu::always_inline]] inline bool subtract_overflows(T number, std::uint64_t less, T& result) {
    return __builtin_sub_overflow(number, less, &result);
}
template <class T>
[[gnu::always_inline]] inline bool multiply_overflows(T number, T factor, T& result) {
    return __builtin_mul_overflow(number, factor, &result);
}

}  // namespace yore::detail

#else

#include <memory>

#define YORE_ADDRESSOF std::addressof

#if defined(_M_X64) && !defined(_M_ARM64EC) && !defined(YORE_STANDARD_CPP)
#include <xmmintrin.h>
#define YORE_PREFETCH(address) _mm_prefetch(address, _MM_HINT_T0)
#else
#define YORE_PREFETCH(address) static_cast<void>(address)
#endif

namespace yore::detail {

[[nodiscard]] inline bool one_thread() noexcept { return false; }

inline std::uint32_t increment_relaxed(std::uint32_t& count) noexcept {
    return std::atomic_ref<std::uint32_t>{count}.fetch_add(1, std::memory_order_relaxed) + 1;
}
inline std::uint32_t decrement_acq_rel(std::uint32_t& count) noexcept {
    return std::atomic_ref<std::uint32_t>{count}.fetch_sub(1, std::memory_order_acq_rel) - 1;
}
inline std::uint32_t load_acquire(std::uint32_t& count) noexcept {
    return std::atomic_ref<std::uint32_t>{count}.load(std::memory_order_acquire);
}
inline void store_relaxed(std::uint32_t& number, std::uint32_t value) noexcept {
    std::atomic_ref<std::uint32_t>{number}.store(value, std::memory_order_relaxed);
}

inline std::uint32_t lowest(std::uint64_t mask) { return static_cast<std::uint32_t>(std::countr_zero(mask)); }
inline std::size_t count_bits(std::uint64_t mask) { return static_cast<std::size_t>(std::popcount(mask)); }

// Unsigned arithmetic wraps, so it gives the distance to a limit exactly, whatever the signs.
template <class T>
bool add_overflows(T number, std::uint64_t more, T& result) {
    const auto bits = static_cast<std::uint64_t>(number);
    result = static_cast<T>(bits + more);
    return more > static_cast<std::uint64_t>(std::numeric_limits<T>::max()) - bits;
}
template <class T>
bool subtract_overflows(T number, std::uint64_t less, T& result) {
    const auto bits = static_cast<std::uint64_t>(number);
    result = static_cast<T>(bits - less);
    return less > bits - static_cast<std::uint64_t>(std::numeric_limits<T>::min());
}
template <class T>
bool multiply_overflows(T number, T factor, T& result) {
    if (number > std::numeric_limits<T>::max() / factor || number < std::numeric_limits<T>::min() / factor) return true;
    result = static_cast<T>(number * factor);
    return false;
}

}  // namespace yore::detail

#endif

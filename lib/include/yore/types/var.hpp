#pragma once

#include <yore/types/value.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace yore {
namespace detail {

/// A name and a type. There is one of each for the life of the process, in every shared library.
struct Variable {
    std::string name;
    const Type* type = nullptr;
    /// Where worlds keep its column. It depends on the order of first use, so it must never show.
    std::uint32_t slot = 0;

    /// `"health" (i32)`
    [[nodiscard]] std::string label() const;
};

/// Two columns are the world's own.
inline constexpr std::uint32_t entities_slot = 0;
inline constexpr std::uint32_t streams_slot = 1;
inline constexpr std::uint32_t first_user_slot = 2;

/// One way of spelling a variable, in a table that only grows and so is read without a lock.
struct Spelling {
    const Type* type;
    const Variable* variable;
    const Spelling* next;
};

inline constexpr unsigned spelling_bits = 12;
extern std::array<std::atomic<const Spelling*>, std::size_t{1} << spelling_bits> spellings;

/// FNV-1a, which the compiler works out beforehand for a literal.
[[gnu::always_inline]] constexpr std::size_t spelling_bucket(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325;
#pragma GCC unroll 24
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return (hash * golden_gamma) >> (64 - spelling_bits);
}

/// For a variable that the program itself names. Logs, once, if a save had that name only under another type.
[[nodiscard]] const Variable& add_variable(std::string_view name, const Type& type);

/// For a variable that a save names.
[[nodiscard]] const Variable& saved_variable(std::string_view name, const Type& type);

[[nodiscard, gnu::always_inline]] inline const Variable& variable_for(std::string_view name, const Type& type) {
    const auto* spelling = spellings[spelling_bucket(name)].load(std::memory_order_acquire);
    for (; spelling != nullptr; spelling = spelling->next) {
        const std::string_view known = spelling->variable->name;
        if (spelling->type == &type && known.size() == name.size() &&
            (name.empty() || std::memcmp(known.data(), name.data(), name.size()) == 0))
            return *spelling->variable;
    }
    return add_variable(name, type);
}

template <class T>
inline const bool enrolled = enrol(type_of<T>);

}  // namespace detail

/// Anything that spells a variable's name.
template <class T>
concept Name = std::convertible_to<const T&, std::string_view>;

/// The type of the variable that a value picks when it is written by name.
template <class T>
using Held =
    std::conditional_t<(Name<T> && std::is_pointer_v<T>) || std::is_same_v<T, std::string_view>, std::string, T>;

/// A variable: a name and a type. Nothing has to be declared; two `Var`s with both the same are one variable.
template <class T>
class Var {
    static_assert(std::is_same_v<T, std::decay_t<T>> && std::is_copy_constructible_v<T>,
                  "a yore variable holds a plain copyable value: no const, reference, C array or move-only type");

public:
    using value_type = T;

    /// Implicit, so that `has<int>("health")` takes a name wherever a `Var` goes.
    template <Name Text>
    [[gnu::always_inline]] Var(const Text& name)
        : variable_{&detail::variable_for(name, detail::type_of<T>())}, slot_{variable_->slot} {
        static_cast<void>(detail::enrolled<T>);
    }

    [[nodiscard]] const std::string& name() const { return variable_->name; }
    /// @cond
    [[nodiscard]] const detail::Variable& variable() const { return *variable_; }
    [[nodiscard]] std::uint32_t slot() const { return slot_; }
    /// @endcond

    friend bool operator==(const Var&, const Var&) = default;

private:
    const detail::Variable* variable_;
    std::uint32_t slot_;
};

/// All the values as one tuple, if none is missing.
template <class... T>
[[nodiscard]] std::optional<std::tuple<T...>> all(std::optional<T>... values) {
    if (!(values.has_value() && ...)) return std::nullopt;
    return std::tuple<T...>{*std::move(values)...};
}

}  // namespace yore

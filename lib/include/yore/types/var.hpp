#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/mix.hpp>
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
    /// Finds its column in a world. Savable types with one tag share it, since a save could not tell them apart.
    /// It depends on the order of first use, so it must never show.
    std::uint32_t column_key = 0;
    std::uint64_t name_hash = 0;   ///< Of the name and the type's tag.
    bool per_turn = false;         ///< Each step begins by erasing it.
    bool packs = false;            ///< Its values may be large, and are then packed in a log.
    bool holds_class = false;      ///< Some part of it is saved by a `serialize` function.
    bool hashes_as_saved = false;  ///< It is only whole numbers, whose canonical bytes are the saved ones.
    /// For a number, a ring of the variables that have this name and are other kinds of number.
    mutable std::atomic<const Variable*> next_number{nullptr};

    /// `"health" (i32)`
    [[nodiscard]] YORE_API std::string label() const;
};

/// Where a `Game` records its commands.
inline constexpr std::string_view command_name = "replay.command";

/// Two columns are the world's own.
inline constexpr std::uint32_t entities_key = 0;
inline constexpr std::uint32_t streams_key = 1;
inline constexpr std::uint32_t first_user_key = 2;

/// A name and a C++ type, and their variable, in a table that only grows and so is read without a lock.
struct NameCacheEntry {
    const Type* type;
    const Variable* variable;
    const NameCacheEntry* next;
};

inline constexpr unsigned name_cache_bits = 12;
extern YORE_API std::array<std::atomic<const NameCacheEntry*>, std::size_t{1} << name_cache_bits> name_cache;

[[YORE_ALWAYS_INLINE]] constexpr std::size_t name_cache_bucket(std::string_view name) {
    return static_cast<std::size_t>(hash_of_name(name) >> (64 - name_cache_bits));
}

/// For a variable that the program itself names. Logs, once, if a save had that name only under another type.
[[nodiscard]] YORE_API const Variable& add_variable(std::string_view name, const Type& type);

/// For a variable that a save names.
[[nodiscard]] YORE_API const Variable& saved_variable(std::string_view name, const Type& type);

[[nodiscard, YORE_ALWAYS_INLINE]] inline const Variable& variable_for(std::string_view name, const Type& type) {
    const auto* entry = name_cache[name_cache_bucket(name)].load(std::memory_order_acquire);
    for (; entry != nullptr; entry = entry->next) {
        const std::string_view known = entry->variable->name;
        if (entry->type == &type && known.size() == name.size() &&
            (name.empty() || std::memcmp(known.data(), name.data(), name.size()) == 0))
            return *entry->variable;
    }
    return add_variable(name, type);
}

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
    [[YORE_ALWAYS_INLINE]] Var(const Text& name)
        : variable_{&detail::variable_for(name, detail::type_of<T>())}, column_key_{variable_->column_key} {}

    [[nodiscard]] const std::string& name() const { return variable_->name; }
    /// @cond
    [[nodiscard]] const detail::Variable& variable() const { return *variable_; }
    [[nodiscard]] std::uint32_t column_key() const { return column_key_; }
    /// @endcond

    friend bool operator==(const Var&, const Var&) = default;

private:
    const detail::Variable* variable_;
    std::uint32_t column_key_;
};

/// All the values as one tuple, if none is missing.
template <class... T>
[[nodiscard]] std::optional<std::tuple<T...>> all(std::optional<T>... values) {
    if (!(values.has_value() && ...)) return std::nullopt;
    return std::tuple<T...>{*std::move(values)...};
}

}  // namespace yore

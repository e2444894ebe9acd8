#pragma once

#include <yore/storage/index.hpp>
#include <yore/world/keep.hpp>

#include <functional>

namespace yore {

class Migration;

namespace detail {

/// What a schema says of one variable.
struct Declaration {
    const Variable* variable = nullptr;
    bool transient = false;
    std::optional<Keep::Rule> keep;
    HashValue index = nullptr;
};

}  // namespace detail

/// What a game chooses to say about its variables. A prototype needs none; each call tightens one thing.
/// Every call that takes a variable also declares it, and all but the reads return the schema, for chaining.
class Schema {
public:
    Schema() = default;
    /// A save made with no schema is at version 0. One with another game's name is refused.
    explicit Schema(std::string game, int version = 0);

    [[nodiscard]] const std::string& game() const { return game_; }
    [[nodiscard]] int version() const { return version_; }

    /// These names have these types: a save that has one under another type is converted, or refused.
    template <class... T>
    Schema& declare(const Var<T>&... vars) {
        (entry(vars.variable()), ...);
        return *this;
    }

    /// Never saved or hashed: a cache, or the session. It need not be savable.
    template <class T>
    Schema& transient(const Var<T>& var) {
        entry(var.variable()).transient = true;
        return *this;
    }

    /// How much of this variable's past goes into a save. It takes nothing from a running game.
    template <class T>
    Schema& keep(const Var<T>& var, const Keep& keep) {
        entry(var.variable()).keep = keep.rule();
        return *this;
    }

    /// Makes `where`, `within` and `around` cost O(result), and each write of the variable a little more.
    template <std::equality_comparable T>
        requires std::is_invocable_v<std::hash<T>, const T&>
    Schema& index(const Var<T>& var) {
        entry(var.variable()).index = [](const void* cell) { return std::hash<T>{}(detail::read_cell<T>(cell)); };
        return *this;
    }

    /// How to bring a save from version `from` to `from + 1`.
    Schema& migration(int from, std::function<void(Migration&)> step);

    /// Null if the schema does not mention it. O(1).
    [[nodiscard]] const detail::Declaration* find(const detail::Variable& variable) const;
    [[nodiscard]] const std::vector<detail::Declaration>& declarations() const { return declarations_; }
    [[nodiscard]] const std::map<int, std::function<void(Migration&)>>& migrations() const { return migrations_; }

private:
    detail::Declaration& entry(const detail::Variable& variable);

    std::string game_;
    int version_ = 0;
    std::vector<detail::Declaration> declarations_;
    std::vector<std::uint32_t> by_slot_;  ///< One past the variable's index in `declarations_`, or 0.
    std::map<int, std::function<void(Migration&)>> migrations_;
};

}  // namespace yore

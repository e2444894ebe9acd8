#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/var.hpp>

#include <vector>

namespace yore {

/// How much of the past to keep. Pruning never alters a present value or the hash.
class Keep {
public:
    /// @cond
    /// In rising order of how much of the entities' own past they need.
    enum class Mode : std::uint8_t { last, turns, all };
    struct Rule {
        Mode mode = Mode::all;
        std::int64_t count = 0;
        bool only_global = false;  ///< No entity has the variable, so its past needs none of theirs.
    };
    struct Exception {
        const detail::Variable* variable;
        Rule rule;
    };
    /// @endcond

    /// Everything.
    Keep() = default;
    [[nodiscard]] static Keep all() { return {}; }

    /// Whatever `as_of` needs for the last `count` turns. Pruning costs O(changes dropped).
    [[nodiscard]] static YORE_API Keep turns(Turn count);

    /// Each variable's `count` newest changes on each living entity. Pruning costs O(world).
    [[nodiscard]] static YORE_API Keep last(std::int64_t count);

    /// The present, and no past.
    [[nodiscard]] static Keep current() { return turns(0); }

    /// This policy, with `other` for one variable.
    template <class T>
    [[nodiscard]] Keep except(const Var<T>& var, const Keep& other) const {
        return except(var.variable(), other.rule_);
    }

    /// @cond
    [[nodiscard]] YORE_API Keep except(const detail::Variable& variable, Rule rule) const;
    /// The same in place, unless `replaces` is false and the variable has a rule already.
    YORE_API void add_exception(const detail::Variable& variable, Rule rule, bool replaces = true);
    [[nodiscard]] Rule rule() const { return rule_; }
    [[nodiscard]] YORE_API Rule rule_for(const detail::Variable& variable) const;
    [[nodiscard]] const std::vector<Exception>& exceptions() const { return exceptions_; }
    /// @endcond

private:
    Rule rule_;
    std::vector<Exception> exceptions_;  ///< In the order of their columns' keys.
};

}  // namespace yore

#pragma once

#include <yore/storage/detail/value_index.hpp>
#include <yore/storage/show.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/world/keep.hpp>
#include <yore/world/link.hpp>
#include <yore/world/policy.hpp>

#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace yore {

class Migration;
class View;

namespace detail {

struct Access;

class Warned;

struct Check {
    std::string must_be;
    std::function<bool(const void* cell)> passes;
};

/// What a schema says of one variable.
struct Declaration {
    const Variable* variable = nullptr;
    bool transient = false;
    std::optional<Keep::Rule> keep;
    Indexing index;
    Value default_value;
    std::vector<Check> checks;
    std::vector<const Variable*> needs;      ///< What an entity that has this must have too.
    std::vector<const Variable*> needed_by;  ///< The kinds that need this.
    /// Takes cells, of which `base` may be null.
    std::function<Value(const void* base, const void* a, const void* b)> merge;
    bool priority = false;
};

/// An entity that has `kind` must have `needed`.
struct Need {
    const Variable* kind;
    const Variable* needed;
};

}  // namespace detail

/// What a game chooses to say about its variables. A prototype needs none; each call tightens one thing.
/// Every call that takes a variable also declares it, and all but the reads return the schema, for chaining.
class Schema {
public:
    /// What happens when a step ends with a value that breaks the schema. Checking costs O(the step's changes).
    enum class Mode : std::uint8_t {
        open,    ///< Any variable may be used. A broken range, check or kind is logged, once.
        warn,    ///< So is each variable that is not declared, with the nearest name that is.
        strict,  ///< Any of these throws `SchemaViolation`, and the step is rolled back.
    };

    Schema() = default;
    /// A save made with no schema is at version 0. One with another game's name is refused.
    explicit YORE_API Schema(std::string game, int version = 0);

    [[nodiscard]] const std::string& game() const { return game_; }
    [[nodiscard]] int version() const { return version_; }

    /// Whether it only repeats the game, version and links of a save that was loaded with no schema.
    [[nodiscard]] bool from_save() const { return from_save_ && declarations_.empty() && migrations_.empty(); }

    [[nodiscard]] Mode mode() const { return mode_; }
    YORE_API Schema& mode(Mode mode) &;

    /// These names have these types: a save that has one under another type is converted, or refused.
    template <class... T>
    Schema& declare(const Var<T>&... vars) & {
        (entry(vars.variable()), ...);
        return *this;
    }

    /// Never saved or hashed: a cache, or the session. It need not be savable.
    template <class T>
    Schema& transient(const Var<T>& var) & {
        add_transient(var.variable());
        return *this;
    }

    /// How much of this variable's past goes into a save. It takes nothing from a running game.
    template <class T>
    Schema& keep(const Var<T>& var, const Keep& keep) & {
        entry(var.variable()).keep = keep.rule();
        return *this;
    }

    /// Makes `where`, `within` and `around` cost O(result), and each write of the variable a little more.
    template <std::equality_comparable T>
        requires std::is_invocable_v<std::hash<T>, const T&>
    Schema& index(const Var<T>& var) & {
        add_index(var.variable(), detail::indexing_of<T>);
        return *this;
    }

    /// Its ids must name living entities, and `on_destroy` says what happens when one is destroyed. In every mode, a
    /// step that leaves a link to nobody, or a cycle of cascading links, throws `SchemaViolation`. Saves record it. `T`
    /// is `Id`, `std::optional<Id>`, a struct with one of those such as `Location`, or a vector or a set of them.
    template <class T>
    Schema& link(const Var<T>& var, OnDestroy on_destroy) & {
        return link(detail::link_variable(var), on_destroy);
    }

    /// What an entity is given if its kind needs this variable, what `get_or_default` falls back on, and what a merge
    /// starts from where there was no value.
    template <class T>
    Schema& default_value(const Var<T>& var, std::type_identity_t<T> value) & {
        entry(var.variable()).default_value = Value::of<T>(std::move(value));
        return *this;
    }

    /// From `low` to `high`, both included. Points and `Location`s are held to the box with these corners.
    template <std::totally_ordered T>
    Schema& range(const Var<T>& var, const std::type_identity_t<T>& low, const std::type_identity_t<T>& high) & {
        const auto bounds = "from " + show(Value::of<T>(low)) + " to " + show(Value::of<T>(high));
        if (!in_order(low, high)) throw Error{var.variable().label() + " cannot range " + bounds + ": swap the bounds"};
        return check(var, bounds,
                     [low, high](const T& value) { return in_order(low, value) && in_order(value, high); });
    }

    /// `must_be` words the rule for messages: `check(name, "filled in", ...)`.
    template <class T, std::predicate<const T&> Passes>
    Schema& check(const Var<T>& var, std::string must_be, Passes passes) & {
        ruled(var.variable())
            .checks.push_back({std::move(must_be), [test = std::move(passes)](const void* cell) -> bool {
                                   return test(detail::read_cell<T>(cell));
                               }});
        return *this;
    }

    /// An entity that has `marker`, as a rule a `Tag`, needs all the others. It is given those that have a default:
    /// at once by `spawn(ent)`, or else as the step in which it got the marker ends.
    template <class Marker, class... T>
    Schema& kind(const Var<Marker>& marker, const Var<T>&... needs) & {
        entry(marker.variable());
        (need(marker.variable(), needs.variable()), ...);
        return *this;
    }

    /// Settles two writes made at once, by forks or by simultaneous systems: one of `yore::policy`, or a function of
    /// `(base, a, b)`. Where there was no value, `base` is the default, or else `T{}`.
    template <class T, class Policy>
        requires std::is_invocable_r_v<T, const Policy&, const T&, const T&, const T&>
    Schema& merge(const Var<T>& var, Policy settle) & {
        auto& declared = entry(var.variable());
        declared.priority = false;
        declared.merge = [settle](const void* base, const void* a, const void* b) {
            const auto from = [&](const T& start) {
                return Value::of<T>(settle(start, detail::read_cell<T>(a), detail::read_cell<T>(b)));
            };
            if (base != nullptr) return from(detail::read_cell<T>(base));
            if constexpr (std::is_default_constructible_v<T>) return from(T());
            throw Conflict{"it had no value to start from, so give it a default"};
        };
        return *this;
    }
    template <class T>
    Schema& merge(const Var<T>& var, policy::Priority /*first*/) & {
        entry(var.variable()).priority = true;
        return *this;
    }

    /// How to bring a save from version `from` to `from + 1`.
    YORE_API Schema& migration(int from, std::function<void(Migration&)> step) &;

    /// @cond
    // On a temporary each gives the schema by value, so that `const auto& schema = Schema{}.index(var)` is safe.
#define YORE_CHAINS_ON_TEMPORARY(call)                       \
    template <class... Args>                                 \
    Schema call(Args&&... args)&& {                          \
        return std::move(call(std::forward<Args>(args)...)); \
    }
    YORE_CHAINS_ON_TEMPORARY(declare)
    YORE_CHAINS_ON_TEMPORARY(transient)
    YORE_CHAINS_ON_TEMPORARY(index)
    YORE_CHAINS_ON_TEMPORARY(link)
    YORE_CHAINS_ON_TEMPORARY(check)
    YORE_CHAINS_ON_TEMPORARY(kind)
    YORE_CHAINS_ON_TEMPORARY(merge)
    YORE_CHAINS_ON_TEMPORARY(migration)
#undef YORE_CHAINS_ON_TEMPORARY
    // These cannot be forwarded: their arguments may be lists in braces, and `mode()` is also a read.
    Schema mode(Mode how) && { return std::move(mode(how)); }
    template <class T>
    Schema keep(const Var<T>& var, const Keep& rule) && {
        return std::move(keep(var, rule));
    }
    template <class T>
    Schema default_value(const Var<T>& var, std::type_identity_t<T> value) && {
        return std::move(default_value(var, std::move(value)));
    }
    template <class T>
    Schema range(const Var<T>& var, const std::type_identity_t<T>& low, const std::type_identity_t<T>& high) && {
        return std::move(range(var, low, high));
    }

    /// Declares it, with a rule of its own for saves or with none.
    void keep(const detail::Variable& variable, std::optional<Keep::Rule> rule) { entry(variable).keep = rule; }
    YORE_API Schema& link(const detail::Variable& variable, OnDestroy on_destroy) &;
    /// In order of name.
    [[nodiscard]] const std::vector<detail::Link>& links() const { return links_; }
    /// Null if the schema does not mention it. O(1).
    [[nodiscard]] YORE_API const detail::Declaration* find(const detail::Variable& variable) const;
    /// The variables of that name that it declares, in order. O(1).
    [[nodiscard]] YORE_API std::span<const detail::Variable* const> named(std::string_view name) const;
    [[nodiscard]] bool is_transient(const detail::Variable& variable) const {
        return !transient_keys_.empty() && transient_keys_.contains(variable.column_key);
    }
    [[nodiscard]] const std::vector<const detail::Variable*>& indexed() const { return indexed_; }
    [[nodiscard]] const std::vector<detail::Declaration>& declarations() const { return declarations_; }
    [[nodiscard]] const std::map<int, std::function<void(Migration&)>>& migrations() const { return migrations_; }
    [[nodiscard]] const std::vector<detail::Need>& needs() const { return needs_; }
    /// Null if there is nothing to check.
    [[nodiscard]] detail::Warned* warned() const { return warned_.get(); }
    /// @endcond

private:
    friend struct detail::Access;

    template <class T>
    static bool in_order(const T& low, const T& high) {
        if constexpr (std::same_as<T, Int2>) {
            return low.x <= high.x && low.y <= high.y;
        } else if constexpr (std::same_as<T, Int3>) {
            return low.x <= high.x && low.y <= high.y && low.z <= high.z;
        } else if constexpr (std::same_as<T, Location>) {
            return low.level <= high.level && in_order(low.cell, high.cell);
        } else {
            return low <= high;
        }
    }

    YORE_API detail::Declaration& entry(const detail::Variable& variable);
    /// The entry, for adding a rule to.
    YORE_API detail::Declaration& ruled(const detail::Variable& variable);
    /// Does not declare it, so that a link from a save may be held under any C++ type.
    YORE_API void add_link(const detail::Link& link);
    YORE_API void add_transient(const detail::Variable& variable);
    YORE_API void add_index(const detail::Variable& variable, detail::Indexing indexing);
    YORE_API void need(const detail::Variable& kind, const detail::Variable& needed);

    std::string game_;
    int version_ = 0;
    bool from_save_ = false;
    std::vector<detail::Declaration> declarations_;
    std::unordered_map<const detail::Variable*, std::size_t> positions_;  ///< In `declarations_`.
    std::unordered_map<std::string_view, std::vector<const detail::Variable*>> by_name_;
    std::unordered_set<std::uint32_t> transient_keys_;
    std::vector<const detail::Variable*> indexed_;
    std::vector<detail::Link> links_;
    std::map<int, std::function<void(Migration&)>> migrations_;
    Mode mode_ = Mode::open;
    std::vector<detail::Need> needs_;
    std::shared_ptr<detail::Warned> warned_;
};

/// Every way in which a world breaks its schema, as messages. A step checks only what it changes, so ask this of
/// a world that was made under a looser schema. O(world).
[[nodiscard]] YORE_API std::vector<std::string> violations(const View& world);

}  // namespace yore

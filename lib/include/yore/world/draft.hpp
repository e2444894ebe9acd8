#pragma once

#include <yore/world/rng.hpp>
#include <yore/world/view.hpp>

#include <map>

namespace yore {
namespace detail {

/// A function that takes its own copy of a `T` and returns nothing, so that whatever it alters is lost.
template <class Fn, class T>
concept AltersCopy =
    std::convertible_to<Fn, void (*)(T)> || requires { static_cast<void (Fn::*)(T) const>(&Fn::operator()); };

/// A function that is no template, and can be given the stored value instead of a copy.
template <class Fn, class T>
concept OnlyReads = requires { &Fn::operator(); } && std::is_invocable_r_v<T, Fn&, const T&>;

}  // namespace detail

/// The next turn, while a step makes it. Its reads see its own writes, and any write is safe inside a query.
/// A write to an entity that is not alive throws `NoSuchEntity`.
class Draft : public View {
public:
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    /// A new entity with no variables.
    Id spawn();
    /// A new entity like `ent`. Its history comes along, stamped with this turn and cause.
    Id spawn(const Ent& ent);
    /// Erases every value. The history stays. O(variables in the world).
    void destroy(Id id);

    /// Every write is a change, even of an equal value or twice in one turn.
    template <class T>
    [[gnu::always_inline]] void set(Id id, const Var<T>& var, std::type_identity_t<T> value) {
        if constexpr (detail::lies_inline<T>) {
            const auto cell = static_cast<detail::Cell<T>>(value);
            if (std::is_same_v<T, Tag> || !overwrite(id.number(), var.slot(), cell)) {
                const auto copy = cell;  // Only this path needs the value in memory.
                write(id, var.variable(), &copy);
            }
        } else {
            const detail::Pool* pool = state().column_or_blank(var.slot()).cells.pool();
            write(id, var.variable(), Value::of<T>(std::move(value), pool).cell());
        }
    }
    template <class T, Name Text>
    void set(Id id, const Text& name, T value) {
        set(id, Var<Held<T>>{name}, Held<T>(std::move(value)));
    }
    void set(Id id, const Var<Tag>& tag) { set(id, tag, Tag{}); }

    /// Sets the variable to what `change(value)` returns or, if it returns nothing, leaves in its `T&`.
    /// False, with no write, if the entity has no such value.
    template <class T, std::invocable<T&> Fn>
    bool update(Id id, const Var<T>& var, Fn change) {
        static_assert(!detail::AltersCopy<Fn, T>,
                      "this function alters only its own copy: take the value by reference, or return the new one");
        state().column_or_blank(var.slot()).cells.fetch_for_write(id.number(), detail::layout_of<T>.size);
        const void* cell = state().cell(id, var);
        if (cell == nullptr) {
            require_alive(id);
            return false;
        }
        if constexpr (detail::OnlyReads<Fn, T>) {
            set(id, var, change(detail::read_cell<T>(cell)));
        } else if constexpr (T value = detail::read_cell<T>(cell); std::is_void_v<std::invoke_result_t<Fn&, T&>>) {
            change(value);
            set(id, var, std::move(value));
        } else {
            set(id, var, change(value));
        }
        return true;
    }

    /// Sets the variable to `change(value)` on every entity that has it, in id order: the quickest way to write
    /// them all. `change` must not use the draft, which throws while it runs.
    template <class T, std::invocable<const T&> Fn>
    void update_all(const Var<T>& var, Fn change) {
        static_assert(!std::is_void_v<std::invoke_result_t<Fn&, const T&>>,
                      "update_all's function returns the new value");
        const detail::Column* column = state().column(var.slot());
        if (!detail::lies_inline<T> || std::is_same_v<T, Tag> || column == nullptr || column->index ||
            column->has_gaps()) {
            if constexpr (!std::is_same_v<T, Tag>) {
                for (const auto& [id, value] : query(var)) set(id, var, sealed([&] { return T(change(value)); }));
            }
        } else if constexpr (detail::lies_inline<T>) {
            detail::Column& own = open(var.variable());
            sealed([&] {
                own.overwrite_all<detail::Cell<T>>(
                    [&](T value) { return static_cast<detail::Cell<T>>(change(value)); });
            });
        }
    }

    /// Does nothing if the entity has no such value.
    template <class T>
    void erase(Id id, const Var<T>& var) {
        has(id, var) ? remove(id, var.variable()) : require_alive(id);
    }

    /// Applies just what was extended onto a snapshot such as `next[id]`. A lone `Ent` throws `NoSuchEntity`.
    void put(Ent ent);

    /// The value as this turn began.
    template <class T>
    [[nodiscard]] std::optional<T> before(Id id, const Var<T>& var) const {
        return get_as_of(id, var, turn() - 1);
    }

    /// The cause of the writes that follow, until the system or the step ends.
    void because(std::string_view cause);

    /// The random stream of that name.
    [[nodiscard]] Rng rng(std::string_view name = {}) { return {*this, detail::hash_bytes(name)}; }

    /// Refuses the action: when the step's function returns, nothing will have changed, and no turn passed.
    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool cancelled() const { return cancelled_; }

private:
    friend struct detail::Access;
    friend class View;
    friend class Rng;
    struct Loans;

    explicit Draft(detail::Ref<detail::State> state) noexcept;

    /// The column, if its log is stamped and nobody else can see it.
    [[gnu::always_inline]] detail::Column* ready(std::uint32_t variable) {
        detail::State* own = state_.sole();
        if (own == nullptr || variable >= own->width) return nullptr;
        detail::Column* column = own->columns[variable].sole();
        return column != nullptr && column->token == own->token ? column : nullptr;
    }

    /// The usual write, which replaces a value in a page that nobody shares. False if this one is not usual.
    template <class Cell>
    [[gnu::always_inline]] bool overwrite(std::uint32_t slot, std::uint32_t variable, const Cell& value) {
        if (!writing_.holds(variable, slot)) {
            detail::Column* column = ready(variable);
            if (column != nullptr) column->cells.fetch_for_write(slot, sizeof(Cell));
            detail::Page* page = column != nullptr ? column->cells.sole(slot) : nullptr;
            if (page == nullptr) [[unlikely]]
                return false;
            writing_.at = detail::Pen::place_of(variable, slot);
            writing_.column = column;
            writing_.page = page;
        }
        detail::Column* column = writing_.column;
        const detail::Page* page = writing_.page;
        const std::size_t place = page->places[slot % detail::fan];
        if (place >= detail::Page::vacant || !column->log.records.has_room()) [[unlikely]]
            return false;
        auto* const cells = reinterpret_cast<Cell*>(page->values());
        auto& link = page->link(slot, sizeof(Cell));
        const auto end = column->log.records.end() + 1;
        auto* record = ::new (column->log.records.push(detail::Record::stride(detail::layout_of<Cell>)))
            detail::Record{slot | detail::Record::had_bit, std::exchange(link, end)};
        ::new (record->cell()) Cell(cells[place]);
        ::new (cells + place) Cell(value);
        if (column->index) [[unlikely]]
            column->reindex(slot);
        return true;
    }

    /// Runs `action` with the state taken away, so that any use of the draft throws.
    template <class Action>
    auto sealed(Action action) {
        struct Seal {
            detail::Ref<detail::State>& home;
            detail::Ref<detail::State> state = std::move(home);
            ~Seal() { home = std::move(state); }
        };
        writing_.lift();
        Seal seal{state_};
        return action();
    }

    /// Any write; a null cell erases.
    void write(Id id, const detail::Variable& variable, const void* cell);
    /// Erases a value that is there.
    void remove(Id id, const detail::Variable& variable);
    /// The variable's column, ready for writes that may move pages.
    [[gnu::always_inline]] detail::Column& open(const detail::Variable& variable) {
        writing_.disturb(variable.slot);
        detail::Column* column = ready(variable.slot);
        return column != nullptr ? *column : stamp(variable);
    }
    detail::Column& stamp(const detail::Variable& variable);
    /// This draft's alone. Throws while it is sealed.
    detail::State& own_state();
    [[gnu::always_inline]] void require_alive(Id id) const {
        if (!state().alive(id)) refuse_dead(id);
    }
    [[noreturn]] void refuse_dead(Id id) const;
    std::uint64_t draw(std::uint64_t name_hash);

    detail::Cause cause_;
    detail::Pen writing_;
    mutable std::unique_ptr<Loans> loans_;
    std::map<Id, std::uint32_t> throws_;  ///< How many throws of the die each entity has used in this step's contests.
    bool destroyed_ = false;
    bool cancelled_ = false;
};

}  // namespace yore

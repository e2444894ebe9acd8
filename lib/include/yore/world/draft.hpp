#pragma once

#include <yore/world/rng.hpp>
#include <yore/world/view.hpp>

namespace yore {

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

    template <class T>
    [[gnu::always_inline]] void set(Id id, const Var<T>& var, std::type_identity_t<T> value) {
        if constexpr (detail::lies_inline<T>) {
            const auto cell = static_cast<detail::Cell<T>>(value);
            if (std::is_same_v<T, Tag> || !overwrite(id.number(), var.slot(), cell)) {
                const auto copy = cell;  // Only this path needs the value in memory.
                write(id, var.variable(), &copy);
            }
        } else {
            write(id, var.variable(), Value::of<T>(std::move(value)).cell());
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
        const void* cell = state().cell(id, var);
        if (cell == nullptr) {
            require_alive(id);
            return false;
        }
        T value = detail::read_cell<T>(cell);
        if constexpr (std::is_void_v<std::invoke_result_t<Fn&, T&>>) {
            change(value);
            set(id, var, std::move(value));
        } else {
            set(id, var, change(value));
        }
        return true;
    }

    /// Does nothing if the entity has no such value.
    template <class T>
    void erase(Id id, const Var<T>& var) {
        has(id, var) ? write(id, var.variable(), nullptr) : require_alive(id);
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

    /// The column, if its log is stamped and has room, and nobody else can see it.
    [[gnu::always_inline]] detail::Column* ready(std::uint32_t variable) {
        detail::State* own = state_.sole();
        if (own == nullptr || variable >= own->columns.size()) return nullptr;
        detail::Column* column = own->columns[variable].sole();
        return column != nullptr && column->token == own->token && column->log.records.has_room() ? column : nullptr;
    }

    /// The usual write, which replaces a value in a page that nobody shares. False if this one is not usual.
    template <class Cell>
    [[gnu::always_inline]] bool overwrite(std::uint32_t slot, std::uint32_t variable, const Cell& value) {
        detail::Column* column = ready(variable);
        if (column == nullptr || column->index) [[unlikely]]
            return false;
        const detail::Page* page = column->cells.sole(slot);
        if (page == nullptr) [[unlikely]]
            return false;
        const std::size_t place = page->places[slot % detail::fan];
        if (place >= detail::Page::vacant) [[unlikely]]
            return false;
        auto* const cells = reinterpret_cast<Cell*>(page->values());
        auto& link = reinterpret_cast<std::uint32_t*>(cells + page->capacity)[place];
        const auto end = column->log.records.end() + 1;
        auto* record = ::new (column->log.records.push(detail::Record::stride(detail::layout_of<Cell>)))
            detail::Record{slot | detail::Record::had_bit, std::exchange(link, end)};
        ::new (record->cell()) Cell(cells[place]);
        ::new (cells + place) Cell(value);
        return true;
    }

    /// Any write; a null cell erases.
    void write(Id id, const detail::Variable& variable, const void* cell);
    /// The variable's column, ready for writes that may move pages.
    detail::Column& open(const detail::Variable& variable);
    void require_alive(Id id) const;
    std::uint64_t draw(std::uint64_t name_hash);

    detail::Cause cause_;
    std::uint64_t reshapes_ = 0;
    mutable std::unique_ptr<Loans> loans_;
    bool cancelled_ = false;
};

}  // namespace yore

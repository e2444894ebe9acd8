#pragma once

#include <yore/storage/detail/overwrite_all.hpp>
#include <yore/types/detail/compiler.hpp>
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
    YORE_API ~Draft();

    /// A new entity with no variables.
    YORE_API Id spawn();
    /// A new entity like `ent`. Its history comes along, stamped with this turn and cause.
    /// Throws `NoSuchEntity` if it comes from another world and holds an id, which would name a stranger here.
    YORE_API Id spawn(const Ent& ent);
    /// Erases every value, and does what each link to it says; see `Schema::link`. The history stays.
    /// O(variables in the world) for each entity that goes.
    YORE_API void destroy(Id id);

    /// Copies the present values of the entity and of all that would be destroyed with it, and gives the entity's copy.
    /// Each id of that group, anywhere in a savable value, names its copy. Any other id stays.
    YORE_API Id clone(Id id);
    /// The same for all the entities of another world, in order, whose other ids go as in `extract`. Gives the copy of
    /// the first, or `Id{}` if it has none. Throws `SchemaViolation` for another version of this game.
    YORE_API Id adopt(const View& other);

    /// Every write is a change, even of an equal value or twice in one turn.
    template <class T>  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, if its type can be
    [[YORE_ALWAYS_INLINE]] void set(Id id, const Var<T>& var, std::type_identity_t<T> value) {
        if constexpr (detail::lies_inline<T>) {
            const auto cell = static_cast<detail::Cell<T>>(value);
            if (std::is_same_v<T, Tag> || !overwrite<T>(id.number(), var, cell)) [[unlikely]] {
                // Only this path needs the value in memory. A load would wait long for two halves to be stored.
                constexpr bool is_word = sizeof cell == 8 && std::has_unique_object_representations_v<T>;
                const auto copy = std::bit_cast<std::conditional_t<is_word, std::uint64_t, detail::Cell<T>>>(cell);
                write(id, var.variable(), &copy);
            }
        } else {
            if constexpr (std::is_same_v<T, Ent>) value = value.for_storing();
            const detail::Pool* pool = is_open(var.variable()) ? open_[var.column_key()].cells.pool() : nullptr;
            write(id, var.variable(), Value::of<T>(std::move(value), pool).cell());
        }
    }
    template <class T, Name Text>
    void set(Id id, const Text& name, T value) {  // NOLINT(performance-unnecessary-value-param): likewise
        set(id, Var<Held<T>>{name}, Held<T>(std::move(value)));
    }
    void set(Id id, const Var<Tag>& tag) { set(id, tag, Tag{}); }

    /// Sets the variable to what `change(value)` returns or, if it returns nothing, leaves in its `T&`.
    /// False, with no write, if the entity has no such value. Throws where `get_or` would.
    template <class T, std::invocable<T&> Fn>
    bool update(Id id, const Var<T>& var, Fn change) {
        static_assert(!detail::AltersCopy<Fn, T>,
                      "this function alters only its own copy: take the value by reference, or return the new one");
        const void* cell = state().cell(id, var);
        if (cell == nullptr) {
            require_alive(id);
            if constexpr (std::is_arithmetic_v<T>) static_cast<void>(get_or(id, var, T{}));
            return false;
        }
        if constexpr (detail::OnlyReads<Fn, T> && detail::lies_inline<T>) {
            set(id, var, change(detail::read_cell<T>(cell)));
        } else if constexpr (detail::OnlyReads<Fn, T>) {
            const Value held{*var.variable().type, cell};  // `change` may replace it.
            set(id, var, change(detail::read_cell<T>(held.cell())));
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
        const detail::Column* column = state().column(var.variable());
        if (!detail::lies_inline<T> || std::is_same_v<T, Tag> || column == nullptr || column->index ||
            column->has_gaps()) {
            if constexpr (!std::is_same_v<T, Tag>) {
                // Before version 16, clang cannot capture a structured binding.
                for (const auto& [id, value] : query(var))
                    set(id, var, sealed([&, &old = value] { return T(change(old)); }));
            }
        } else if constexpr (detail::lies_inline<T>) {
            if (column->cells.count() == (has(global, var) ? 1U : 0U)) return;
            detail::Column& own = open(var.variable());
            step_->note_new_pages(var.column_key());
            sealed([&] {
                detail::overwrite_all<detail::Cell<T>>(
                    own, [&](T value) { return static_cast<detail::Cell<T>>(change(value)); });
            });
        }
    }

    /// Does nothing if the entity has no such value.
    template <class T>
    void erase(Id id, const Var<T>& var) {
        has(id, var) ? erase_held(id.number(), var.variable()) : require_alive(id);
    }

    /// Applies just what was extended onto a snapshot such as `next[id]`. Throws `NoSuchEntity` for a lone `Ent`, and
    /// for one whose id names a stranger here: it is from another world, or its spawn was undone.
    YORE_API void put(Ent ent);

    /// The value as this turn began.
    template <class T>
    [[nodiscard]] std::optional<T> before(Id id, const Var<T>& var) const {
        return get_as_of(id, var, turn() - 1);
    }

    /// The cause of the writes that follow, until the system or the step ends, and the entity that is responsible.
    [[YORE_ALWAYS_INLINE]] void because(std::string_view cause, Id by = {}) {
        const auto hash = detail::hash_of_name(cause);
        const std::string* known = detail::permanent_cause(cause, hash);
        known != nullptr ? set_cause(known, by) : set_cause(cause, hash, by);
    }
    /// The cause of the writes that `action` makes. The outer cause then resumes, even if `action` throws.
    template <std::invocable Action>
    decltype(auto) because(std::string_view cause, Id by, Action&& action) {
        const OuterCause outer{*this, cause_};
        because(cause, by);
        return std::forward<Action>(action)();
    }

    /// The random stream of that name.
    [[nodiscard]] Rng rng(std::string_view name = {}) { return {link_, detail::hash_bytes(name)}; }

    /// Refuses the action: when the step's function returns, nothing will have changed, and no turn passed.
    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool cancelled() const { return cancelled_; }

private:
    friend struct detail::Access;
    friend class View;
    friend class Rng;
    struct PinnedValues;

    struct OuterCause {
        Draft& draft;
        detail::Cause cause;
        ~OuterCause() { draft.set_cause(cause); }
    };

    /// Its first cause comes after the one with that order in this turn.
    YORE_API Draft(detail::Ref<detail::State> state, detail::Ref<detail::StepLink> link, std::uint32_t order) noexcept;

    [[nodiscard, YORE_ALWAYS_INLINE]] bool is_open(const detail::Variable& variable) const {
        return open_.has(variable, variable.column_key) && !open_[variable.column_key].is_bound();
    }
    /// The column, which nobody else can see, with its log stamped with this draft's cause.
    [[YORE_ALWAYS_INLINE]] detail::Column& open(const detail::Variable& variable) {
        return is_open(variable) ? open_[variable.column_key] : stamp(variable);
    }
    YORE_API detail::Column& stamp(const detail::Variable& variable);
    /// The same, once it has seen that the entity is alive.
    YORE_API detail::Column& stamp_for(Id id, const detail::Variable& variable);
    YORE_API detail::Column& stamp_slowly(const detail::Variable& variable);
    YORE_API detail::Moment next_moment();
    YORE_API detail::Column& opened(detail::Column& column, const detail::Variable& variable);
    /// The column, which nobody else can see, whether or not its log is stamped.
    YORE_API detail::Column& own_column(const detail::Variable& variable);

    /// The usual write, which replaces a value in a page that nobody shares. False if this one is not usual.
    template <class T>
    [[YORE_ALWAYS_INLINE]] bool overwrite(std::uint32_t entity, const Var<T>& var, const detail::Cell<T>& value) {
        using Cell = detail::Cell<T>;
        constexpr detail::Layout layout = detail::layout_of<T>;
        detail::Column* column = nullptr;
        if (open_.has(var.variable(), var.column_key())) [[likely]] {
            column = &open_[var.column_key()];
        } else {
            column = &stamp_for(Id{entity}, var.variable());
        }
        const detail::Page& page = column->page_to_write(entity);
        if (!page.unique() || !page.has(entity) || !column->log.records.has_room()) [[unlikely]]
            return false;
        void* cell = page.at(entity, sizeof(Cell));
        const Cell old = *static_cast<const Cell*>(cell);
        const auto* record = ::new (column->log.records.push(detail::Record::stride(layout)))
            detail::Record{detail::Record::of(entity, true, false)};
        ::new (record->cell(layout)) Cell(old);
        ::new (cell) Cell(value);
        if (!column->index) return true;
        if constexpr (detail::IndexedPlace<T>) {
            if (column->index->try_move(entity, old, value)) return true;
        }
        column->reindex(entity, record->cell(layout), cell);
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
        ++step_->stream_epoch;
        const detail::OpenColumns::Hidden hidden{open_};
        Seal seal{state_};
        return action();
    }

    /// Any write; a null cell erases. The cell must not lie in this draft's pages.
    YORE_API void write(Id id, const detail::Variable& variable, const void* cell);
    /// The same for an entity that is known to be alive, in a column from `open`.
    YORE_API void write_to(detail::Column& column, std::uint32_t entity, const void* cell);
    /// Erases a value that the entity has.
    YORE_API void erase_held(std::uint32_t entity, const detail::Variable& variable);
    enum class Write : std::uint8_t { value, spawned_value, erasure };
    /// `write_to`, compiled for one kind of write. An erasure is of a value that the entity has.
    template <Write Kind>
    YORE_API void write_as(detail::Column& column, std::uint32_t entity, const void* cell);
    /// The entity's page, once it and the log have room for a write. `found` is from `Cells::page_if_exclusive`.
    YORE_API detail::Page& make_room(detail::Column& column, std::uint32_t entity, detail::Page& found);
    YORE_API void note_thinned(const detail::Column& column, std::uint32_t entity);
    /// What was extended onto an `Ent`, oldest first.
    YORE_API void write_pending(Id id, const detail::Variable& variable, const detail::Pending& newest);
    YORE_API void pack(detail::Column& column, detail::Record& record, const void* fresh);
    /// For an entity that is alive. It leaves the links to it as they are.
    YORE_API void destroy_alone(Id id);
    YORE_API Id spawn_from_world(const Ent& ent);
    YORE_API void set_cause(const detail::Cause& cause) noexcept;
    YORE_API void set_cause(const std::string* permanent, Id by);
    YORE_API void set_cause(std::string_view text, std::uint64_t hash, Id by);
    /// This draft's alone. Throws while it is sealed.
    YORE_API detail::State& own_state();
    YORE_API PinnedValues& pinned() const;
    [[YORE_ALWAYS_INLINE]] void require_alive(Id id) const {
        if (!state().alive(id)) refuse_dead(id);
    }
    [[noreturn]] YORE_API void refuse_dead(Id id) const;
    /// Where a random stream counts its draws, until the next change of `stream_epoch`.
    YORE_API std::uint64_t& open_stream(std::uint64_t name_hash);

    detail::Ref<detail::StepLink> link_;
    detail::Cause cause_;
    std::uint32_t order_;       ///< Of the last cause that has been written under.
    bool cause_is_new_ = true;  ///< Nothing has been written under `cause_` yet.
    bool cancelled_ = false;
    /// The pages that erasures have thinned, as a column's key and an entity. They are trimmed as the step ends,
    /// because taking it back must find their room still there.
    std::vector<std::array<std::uint32_t, 2>, detail::BlockAllocator<std::array<std::uint32_t, 2>>> thinned_;
    mutable std::unique_ptr<PinnedValues> pinned_;
    std::map<Id, std::uint32_t> throws_;  ///< How many throws of the die each entity has used in this step's contests.
    detail::OpenColumns open_;
};

}  // namespace yore

#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/world/ent.hpp>
#include <yore/world/found_ids.hpp>
#include <yore/world/link.hpp>
#include <yore/world/query.hpp>

namespace yore {

class World;

/// The reads that a `World` and a `Draft` share. Take a `const View&` to accept either.
/// Each call that takes a `Var<T>` takes a name too: `get<int>(id, "health")`.
class View {
public:
    /// A new world is at 0, and each step adds 1. A draft is at the turn that it is making.
    [[nodiscard]] Turn turn() const { return state().turn; }
    [[nodiscard]] std::uint64_t seed() const { return state().seed; }
    [[nodiscard]] YORE_API const Schema& schema() const;

    /// How many entities are alive.
    [[nodiscard]] std::size_t size() const { return state().entities().cells.count(); }
    [[nodiscard]] bool alive(Id id) const { return state().alive(id); }
    /// The living, in order.
    [[nodiscard]] YORE_API std::vector<Id> ids() const;

    /// A snapshot, O(1). A destroyed entity has no values but keeps its history.
    [[nodiscard]] Ent operator[](Id id) const { return {shared(), id}; }

    /// A copy of the value, if there is one. A dead or unborn entity has none.
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] std::optional<T> get(Id id, const Var<T>& var) const {
        return detail::read_optional<T>(cell(id, var));
    }

    /// A copy of the value. Throws `MissingVar`, which names near misses, or says that the entity is not alive.
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] T at(Id id, const Var<T>& var) const {
        const void* cell = this->cell(id, var);
        if (cell == nullptr) refuse_missing(id, var.variable());
        return detail::read_cell<T>(cell);
    }

    /// Throws `MissingVar` if the entity has that name only as another kind of number.
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] T get_or(Id id, const Var<T>& var, std::type_identity_t<T> otherwise) const {
        const void* cell = this->cell(id, var);
        if (cell == nullptr && detail::has_namesakes(var)) [[unlikely]]
            refuse_other_numbers(id, var.variable());
        return cell != nullptr ? T(detail::read_cell<T>(cell)) : std::move(otherwise);
    }
    template <class T, Name Text>
    [[nodiscard]] Held<T> get_or(Id id, const Text& name, T otherwise) const {
        return get_or(id, Var<Held<T>>{name}, Held<T>(std::move(otherwise)));
    }

    /// The value, or else the schema's default. With neither it throws `MissingVar`.
    template <class T>
    [[nodiscard]] T get_or_default(Id id, const Var<T>& var) const {
        const void* cell = this->cell(id, var);
        return detail::read_cell<T>(cell != nullptr ? cell : default_cell(id, var.variable()));
    }

    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] bool has(Id id, const Var<T>& var) const {
        return cell(id, var) != nullptr;
    }

    /// The value, or null. It neither changes nor dangles until this world is stepped in place, assigned to or
    /// destroyed; from a draft, until the step ends.
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] const T* find(Id id, const Var<T>& var) const& {
        const void* cell = this->cell(id, var);
        if (step_ != nullptr && cell != nullptr) {
            if constexpr (detail::lies_inline<T>) cell = pin(id, var.variable());
            if constexpr (!detail::lies_inline<T>) step_->lent = true;
        }
        return static_cast<const T*>(detail::value_in(detail::layout_of<T>, cell));
    }
    /// The pointer would dangle: use `get`, or name the `World`.
    template <class T>
    const T* find(Id id, const Var<T>& var) const&& = delete;

    /// One value at the end of that turn. Throws `Pruned` where that can no longer be known.
    template <class T>
    [[nodiscard]] std::optional<T> get_as_of(Id id, const Var<T>& var, Turn turn) const {
        return detail::read_optional<T>(state().value_as_of(id, var.variable(), turn).cell());
    }

    /// The world at the end of that turn, in O(changes since). Throws `Pruned` if its entities are no longer known.
    [[nodiscard]] YORE_API World as_of(Turn turn) const;

    /// The entities that have all these variables; see `maybe`, `without`, `changed`, `is` and `on`.
    /// A `Tag` adds nothing to a row.
    template <QueryTerm... Terms>
    [[nodiscard]] auto query(const Terms&... terms) const {
        return make_query(detail::term_for(terms)...);
    }
    template <class... T, Name... Text>
        requires(sizeof...(T) == sizeof...(Text) && sizeof...(T) > 0)
    [[nodiscard]] auto query(const Text&... names) const {
        return query(Var<T>{names}...);
    }

    /// The one entity that has this variable, if any. Throws `Error` if several do.
    template <class T>
    [[nodiscard]] std::optional<Id> only(const Var<T>& var) const {
        return only(var.variable());
    }

    /// The entities on which the variable equals `value`, in order. O(result) if the schema indexes it, else a scan.
    /// Like `within` and `around`, it finds an entity on every cell of its `body_of(var)`.
    template <std::equality_comparable T>
    [[nodiscard, YORE_ALWAYS_INLINE]] FoundIds where(const Var<T>& var, const std::type_identity_t<T>& value) const {
        const detail::Bucket* few = few_where(var, value);
        if (few == nullptr) [[unlikely]]
            return all_where(var, value);
        if (few->first == detail::no_key) return {};
        return {Id{few->first}, Id{few->second}, few->second != detail::no_key};
    }
    /// @cond
    /// Whether any variable of this world holds, or has held, a `Body`.
    [[nodiscard, YORE_ALWAYS_INLINE]] bool has_bodies() const { return state().columns.has_bodies(); }
    /// Visits the same in no order. An indexed place costs no call and no allocation. `visit` must not write.
    template <class T, class Visit>
    [[YORE_ALWAYS_INLINE]] void each_where(const Var<T>& var, const T& value, Visit visit) const {
        const detail::Bucket* few = few_where(var, value);
        if (few == nullptr) [[unlikely]]
            return each_match(var, value, visit);
        for (auto [entity, next] = *few; entity != detail::no_key; entity = std::exchange(next, detail::no_key))
            visit(Id{entity});
    }
    /// @endcond
    template <class T, Name Text>
    [[nodiscard]] FoundIds where(const Text& name, T value) const {
        return where(Var<Held<T>>{name}, Held<T>(std::move(value)));
    }

    /// The entities in the box with these corners, both included, in order. A place is an `Int2`, an `Int3` or a
    /// `Location`, whose corners must be on one level. With an index it costs the lesser of the area and a scan, which
    /// is of that level only.
    template <detail::IndexedPlace Place>
    [[nodiscard]] std::vector<Id> within(const Var<Place>& var, std::type_identity_t<Place> corner,
                                         std::type_identity_t<Place> opposite) const {
        return find_within(var, corner, opposite);
    }
    [[nodiscard]] std::vector<Id> within(const Var<Int2>& var, Int2 corner, Int2 opposite) const {
        return within<Int2>(var, corner, opposite);
    }
    /// The entities no further than `radius` from `centre` in a straight line, and on its level, in order.
    template <detail::IndexedPlace Place>
    [[nodiscard]] std::vector<Id> around(const Var<Place>& var, std::type_identity_t<Place> centre, int radius) const {
        return find_around(var, centre, radius);
    }
    [[nodiscard]] std::vector<Id> around(const Var<Int2>& var, Int2 centre, int radius) const {
        return around<Int2>(var, centre, radius);
    }

    /// The entities whose link names `target`, in order. O(result) if it is one of the schema's links, else a scan.
    template <class T>
    [[nodiscard]] std::vector<Id> linked_to(Id target, const Var<T>& link) const {
        return detail::linked_to(*this, target, detail::link_variable(link));
    }
    /// The same at any depth, each once and after what it links to. A tree is listed depth first, with siblings in
    /// order.
    template <class T>
    [[nodiscard]] std::vector<Id> descendants(Id root, const Var<T>& link) const {
        return detail::descendants(*this, root, detail::link_variable(link));
    }
    /// The same through every cascading link: all that would be destroyed with `root`.
    [[nodiscard]] std::vector<Id> descendants(Id root) const { return detail::descendants(*this, root); }
    /// What the entity links to, what that links to, and so on: each once, the nearest first. O(result).
    template <class T>
    [[nodiscard]] std::vector<Id> ancestors(Id id, const Var<T>& link) const {
        return detail::ancestors(*this, id, detail::link_variable(link));
    }

    /// What `Draft::clone` would copy, as a world of its own at turn 0, with this schema and seed, and with the entity
    /// as `Id{1}`. An id from outside the group is erased if it is a link, and otherwise becomes `Id{}`.
    [[nodiscard]] YORE_API World extract(Id id) const;

    /// Covers the present savable values, the id counter, the seed and the streams, but not the turn or the past.
    /// The same on every platform. O(changes since it was last asked).
    [[nodiscard]] YORE_API std::uint64_t hash() const;

protected:
    friend struct detail::Access;

    explicit View(detail::Ref<detail::State> state, detail::StepLink* step = nullptr) noexcept
        : state_{std::move(state)}, step_{step} {}
    View(const View& other) : state_{other.shared()} {}
    View(View&& other) noexcept = default;
    View& operator=(const View& other) { return *this = View{other}; }  // NOLINT(bugprone-unhandled-self-assignment)
    View& operator=(View&& other) noexcept = default;
    ~View() = default;

    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] const void* cell(Id id, const Var<T>& var) const {
        return state().cell(id, var);
    }
    [[nodiscard, YORE_ALWAYS_INLINE]] const detail::State& state() const {
        if (!state_) detail::refuse_busy();
        return *state_;
    }
    /// The only way to a copy of the state.
    [[nodiscard, YORE_ALWAYS_INLINE]] const detail::Ref<detail::State>& shared() const {
        if (!state_) detail::refuse_busy();
        if (step_ != nullptr) step_->revoke();
        return state_;
    }

    detail::Ref<detail::State> state_;  ///< Null while a draft has it, and after a move.
    detail::StepLink* step_ = nullptr;  ///< Set only in a draft.

private:
    template <class Place>
    [[nodiscard]] YORE_API std::vector<Id> find_within(const Var<Place>& var, Place corner, Place opposite) const;
    template <class Place>
    [[nodiscard]] YORE_API std::vector<Id> find_around(const Var<Place>& var, Place centre, int radius) const;
    template <class... Terms>
    [[nodiscard]] auto make_query(const Terms&... terms) const {
        if constexpr (((Terms::role == detail::Role::has) || ...)) {
            if (!state_) detail::refuse_busy();
            return Query<Terms...>{state_, step_, terms...};
        } else {
            return make_query(terms..., detail::Term<Tag, detail::Role::has>{&detail::entities_variable()});
        }
    }
    /// What `where` gives, if an index of places has it as two entities at most; else null.
    template <class T>
    [[nodiscard, YORE_ALWAYS_INLINE]] const detail::Bucket* few_where(const Var<T>& var, const T& value) const {
        if constexpr (detail::IndexedPlace<T>) {
            const detail::Column* column = state().columns.likely(var.column_key());
            if (column != nullptr && column->variable == &var.variable() && column->index && !has_bodies()) [[likely]] {
                const detail::Bucket* bucket = column->index->at(value);
                if (bucket == nullptr) [[unlikely]]
                    return nullptr;
                if (bucket->first == detail::no_key || (!bucket->has_list() && Id{bucket->first} != global)) [[likely]]
                    return bucket;
            }
        }
        return nullptr;
    }
    template <class T>
    [[YORE_NOINLINE]] void each_match(const Var<T>& var, detail::Read<T> value,
                                      detail::Callback<void(Id)> visit) const {
        const auto equal = [&](const void* cell) -> bool { return detail::read_cell<T>(cell) == value; };
        if constexpr (detail::lies_inline<T>) {
            const detail::Cell<T> wanted = value;
            each_match(var.variable(), &wanted, equal, visit);
        } else {
            const void* const wanted = &value;
            each_match(var.variable(), static_cast<const void*>(&wanted), equal, visit);
        }
    }
    template <class T>
    [[nodiscard, YORE_NOINLINE]] FoundIds all_where(const Var<T>& var, detail::Read<T> value) const {
        std::vector<Id> found;
        each_match(var, value, [&](Id id) {
            if (found.empty()) found.reserve(4);
            found.push_back(id);
        });
        sort(found);
        return FoundIds{found};
    }
    static YORE_API void sort(std::vector<Id>& ids);

    [[nodiscard]] YORE_API std::optional<Id> only(const detail::Variable& variable) const;
    YORE_API void each_match(const detail::Variable& variable, const void* wanted,
                             detail::Callback<bool(const void*)> matches, detail::Callback<void(Id)> visit) const;
    [[noreturn]] YORE_API void refuse_missing(Id id, const detail::Variable& variable) const;
    YORE_API void refuse_other_numbers(Id id, const detail::Variable& variable) const;
    /// A copy of a small value that lasts for the step, however the value is written.
    [[nodiscard]] YORE_API const void* pin(Id id, const detail::Variable& variable) const;
    [[nodiscard]] YORE_API const void* default_cell(Id id, const detail::Variable& variable) const;
};

}  // namespace yore

#pragma once

// Python's `View`, `World` and `Draft`. With this header, a bound function takes and gives a `yore::World` as it is.

#include "values/places.hpp"

#include <yore/tools/transaction.hpp>

namespace yore::python {

class TimelineObject;

/// `yore.View`. Any Python code may end a step, so convert the arguments first, and keep no `View&` across such code.
class ViewObject {
public:
    ViewObject() = default;
    ViewObject(const ViewObject&) = delete;
    ViewObject& operator=(const ViewObject&) = delete;
    virtual ~ViewObject() = default;

    /// Throws `StaleHandle` for a draft that cannot be used now.
    [[nodiscard]] virtual const View& view() const = 0;

    /// Calls `read(view)` for work that may be long: on a copy and without the GIL, unless this is a draft.
    template <class Read>
    auto read_at_length(Read read) const {
        const auto* world = as_world();
        if (world == nullptr) return read(view());
        return without_gil([&, copy = *world] { return read(copy); });
    }

private:
    [[nodiscard]] virtual const World* as_world() const { return nullptr; }
};

/// `yore.World`.
class WorldObject final : public ViewObject {
public:
    explicit WorldObject(World held) : world{std::move(held)} {}

    [[nodiscard]] const View& view() const override { return world; }

    const World world;

private:
    [[nodiscard]] const World* as_world() const override { return &world; }
};

[[nodiscard]] nb::object to_python(World world);

/// O(1).
[[nodiscard]] inline World snapshot_of(const View& view) { return view.as_of(view.turn()); }

/// `yore.Draft`: a timeline's step, which a `with` block begins and ends, or a draft that the library has lent.
class DraftObject final : public ViewObject {
public:
    /// A step that has not begun. `timeline` is a `yore.Timeline`.
    DraftObject(nb::object timeline, std::string cause, Id by);
    explicit DraftObject(Draft& lent);
    ~DraftObject() override;

    [[nodiscard]] Draft& draft() const {
        if (state_ != State::open) refuse();
        return **handle_;
    }
    [[nodiscard]] const View& view() const override { return draft(); }
    [[nodiscard]] bool is_open() const { return state_ == State::open && !handle_->is_stale(); }
    [[nodiscard]] bool is_cancelled() const { return is_open() ? draft().cancelled() : cancelled_; }

    /// Calls `work(draft)`, which may call back into Python or release the GIL. Meanwhile this object refuses all use.
    template <class Work>
    auto exclusively(Work work) {
        Draft& held = draft();
        struct Reopen {
            State& state;
            ~Reopen() { state = State::open; }
        } const reopen{state_ = State::in_use};
        return work(held);
    }

    /// Calls `use` with a `yore.Draft` for a draft of the library's, which goes stale as `use` returns.
    static void lend(Draft& draft, const std::function<void(nb::handle)>& use);

    void begin();
    void end(bool commits);

private:
    enum class State : std::uint8_t { waiting, open, in_use, ended };

    [[noreturn]] void refuse() const;

    State state_;
    bool cancelled_ = false;
    std::optional<DraftHandle> handle_;
    nb::object timeline_;  ///< Until the step ends.
    std::unique_ptr<Transaction> transaction_;
    std::string cause_;
    Id by_;
};

/// A new Python object of a bound class that can be neither copied nor moved.
template <class T, class... Args>
[[nodiscard]] nb::object make_instance(Args&&... args) {
    static const nb::handle type = nb::type<T>();
    nb::object made = nb::inst_alloc(type);
    new (nb::inst_ptr<T>(made)) T{std::forward<Args>(args)...};
    nb::inst_mark_ready(made);
    return made;
}

/// A bound object that another refers to, and keeps alive.
template <class T>
class Owner {
public:
    explicit Owner(nb::pointer_and_handle<T> given) : object_{nb::borrow(given.h)}, held_{given.p} {}

    T* operator->() const { return held_; }
    T& operator*() const { return *held_; }

private:
    nb::object object_;
    T* held_;
};

}  // namespace yore::python

namespace nanobind::detail {

// NOLINTBEGIN(readability-identifier-naming)
template <>
struct type_caster<yore::World> {
    using Value = yore::World;
    template <class>
    using Cast = const Value&;
    static constexpr auto Name = const_name("yore.World");

    template <class>
    static constexpr bool can_cast() {
        return true;
    }
    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        return !source.is_none() && object.from_python(source, flags, cleanup);
    }
    static handle from_cpp(const Value& world, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept try {
        return yore::python::to_python(world).release();
    } catch (const std::exception&) {
        return PyErr_NoMemory();
    }
    explicit operator const Value&() { return static_cast<yore::python::WorldObject&>(object).world; }

    make_caster<yore::python::WorldObject> object;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace nanobind::detail

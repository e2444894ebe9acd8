#pragma once

// The parts of `yore._core`, in the order in which they are added to it.

#include <nanobind/nanobind.h>

namespace yore::python {

namespace nb = nanobind;

void bind_errors();
void bind_warnings();
void bind_id(nb::module_& module);
void bind_var(nb::module_& module);
void bind_grid(nb::module_& module);
void bind_keep(nb::module_& module);
void bind_ent(nb::module_& module);
void bind_schema(nb::module_& module);
void bind_migration(nb::module_& module);
void bind_view(nb::module_& module);
void bind_world(nb::module_& module);
void bind_draft(nb::module_& module);
void bind_query(nb::module_& module);
void bind_columns();
void bind_history_columns();
void bind_rng(nb::module_& module);
void bind_event(nb::module_& module);
void bind_saves(nb::module_& module);
void bind_timeline(nb::module_& module);
void bind_links();
void bind_clock(nb::module_& module);
void bind_units(nb::module_& module);
void bind_resolve(nb::module_& module);
void bind_movement(nb::module_& module);
void bind_verify(nb::module_& module);
void bind_prefabs(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_tiled(nb::module_& module);
void bind_replay(nb::module_& module);
void bind_game(nb::module_& module);
void bind_playtest(nb::module_& module);
void bind_balance_report(nb::module_& module);

/// A class that an earlier part has bound, for adding methods to.
template <class T>
[[nodiscard]] nb::class_<T> bound_class() {
    return nb::borrow<nb::class_<T>>(nb::type<T>());
}

/// For a class whose objects never change, so that each is its own copy.
template <class Class>
void def_shared_copies(Class& bound) {
    bound.def("__copy__", [](nb::handle self) { return self; });
    bound.def("__deepcopy__", [](nb::handle self, nb::handle /*memo*/) { return self; });
}

/// A method that calls `change` and gives its own object, so that calls can be chained.
template <class Self, class... Args>
[[nodiscard]] auto chained(void (*change)(Self&, Args...)) {
    return [change](nb::pointer_and_handle<Self> self, Args... args) {
        change(*self.p, args...);
        return self.h;
    };
}

}  // namespace yore::python

#include "world/var.hpp"

#include <yore/systems/clock.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

template <class Result, class... Args>
auto clock_write(Result (Clock::*write)(Draft&, Args...) const) {
    return [write](const Clock& self, DraftObject& next, Args... args) { return (self.*write)(next.draft(), args...); };
}

template <class Result, class... Args>
auto clock_read(Result (Clock::*read)(const View&, Args...) const) {
    return [read](const Clock& self, const ViewObject& world, Args... args) {
        return (self.*read)(world.view(), args...);
    };
}

}  // namespace

void bind_clock(nb::module_& module) {
    nb::class_<Clock> clock{module, "Clock", nb::is_final{}};
    def_shared_copies(clock);
    clock.def(nb::init<>{})
        .def("schedule", clock_write(&Clock::schedule), "next"_a, "id"_a, "delay"_a)
        .def("cancel", clock_write(&Clock::cancel), "next"_a, "id"_a)
        .def("pause", clock_write(&Clock::pause), "next"_a, "id"_a)
        .def("resume", clock_write(&Clock::resume), "next"_a, "id"_a)
        .def("advance", clock_write(&Clock::advance), "next"_a)
        .def(
            "advance_tick",
            [](const Clock& self, DraftObject& next) { return to_python(self.advance_tick(next.draft())); }, "next"_a)
        .def("now", clock_read(&Clock::now), "world"_a)
        .def("due", clock_read(&Clock::due), "world"_a, "id"_a)
        .def("remaining", clock_read(&Clock::remaining), "world"_a, "id"_a)
        .def("paused", clock_read(&Clock::paused), "world"_a, "id"_a)
        .def("peek", clock_read(&Clock::peek), "world"_a)
        .def(
            "upcoming",
            [](const Clock& self, const ViewObject& world, std::size_t count) {
                return to_python(self.upcoming(world.view(), count));
            },
            "world"_a, "count"_a)
        .def_prop_ro("entry", [](const Clock& self) { return VarObject{&VarAccess::of(self.entry())}; })
        .def("__repr__", [](const Clock& /*self*/) { return "Clock()"; });
}

}  // namespace yore::python

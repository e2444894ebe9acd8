#include "saves/timeline.hpp"

#include "interpreter/fast_calls.hpp"
#include "saves/files.hpp"

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;
using Seed = std::optional<std::uint64_t>;

void start_timeline(TimelineObject* self, const WorldObject* from, Seed seed, std::optional<Schema> schema,
                    const std::optional<Keep>& keep) {
    const TimelineOptions options{.seed = seed, .schema = std::move(schema), .keep = keep.value_or(Keep{})};
    const auto start = [&, world = from != nullptr ? from->world : World{}] { return Timeline{world, options}; };
    // Meeting a schema may migrate the whole past.
    new (self) TimelineObject{from != nullptr && options.schema ? without_gil(start) : start(), options.keep, false};
}

nb::object open_timeline(const std::filesystem::path& path, Seed seed, std::optional<Schema> schema,
                         const std::optional<Keep>& keep, int autosave_every) {
    const TimelineOptions options{seed, std::move(schema), keep.value_or(Keep{}), autosave_from(autosave_every)};
    return make_instance<TimelineObject>(without_gil([&] { return Timeline::open(path, options); }), options.keep,
                                         true);
}

/// A call that moves the cursor, and says whether it did.
template <class... Args>
auto moving(bool (Timeline::*move)(Args...), bool is_long) {
    return [=](TimelineObject& self, Args... args) {
        bool moved = false;
        self.change([&](Timeline& timeline) { moved = (timeline.*move)(args...); }, is_long);
        return moved;
    };
}

auto marking(void (Timeline::*mark)()) {
    return [=](TimelineObject& self) { self.change([&](Timeline& timeline) { (timeline.*mark)(); }); };
}

}  // namespace

void bind_timeline(nb::module_& module) {
    static const std::array slots{slot(Py_tp_traverse, TimelineObject::traverse),
                                  slot(Py_tp_clear, TimelineObject::clear), PyType_Slot{}};
    nb::class_<TimelineObject>{module, "Timeline", nb::is_final{}, nb::is_weak_referenceable{},
                               nb::type_slots{slots.data()}}
        .def("__init__", start_timeline, "world"_a = nb::none(), nb::kw_only{}, "seed"_a = nb::none(),
             "schema"_a = nb::none(), "keep"_a = nb::none())
        .def_static("open", open_timeline, "path"_a, nb::kw_only{}, "seed"_a = nb::none(), "schema"_a = nb::none(),
                    "keep"_a = nb::none(), "autosave_every"_a = 1)
        .def_prop_ro("world", [](TimelineObject& self) { return to_python(self.get().world()); })
        .def_prop_ro("earliest", [](TimelineObject& self) { return self.get().earliest(); })
        .def_prop_ro("latest", [](TimelineObject& self) { return self.get().latest(); })
        .def(
            "step",
            [](nb::pointer_and_handle<TimelineObject> self, const nb::str& because, std::optional<Id> by) {
                return make_instance<DraftObject>(nb::borrow(self.h), text_from(because), by.value_or(Id{}));
            },
            "because"_a = "", "by"_a = nb::none())
        .def("undo", moving(&Timeline::undo, false))
        .def("redo", moving(&Timeline::redo, false))
        .def("seek", moving(&Timeline::seek, true), "turn"_a)
        .def("rollback", moving(&Timeline::rollback, true))
        .def("rest", marking(&Timeline::rest))
        .def("barrier", marking(&Timeline::barrier))
        .def("flush", marking(&Timeline::flush))
        .def(
            "restore",
            [](TimelineObject& self, const World& world) {
                self.change([world](Timeline& timeline) { timeline.restore(world); }, true);
            },
            "world"_a)
        .def(
            "on_commit",
            [](TimelineObject& self, const nb::callable& observer) {
                self.add_observer(observer);
                return observer;
            },
            "observer"_a)
        .def("close", &TimelineObject::close)
        .def("__enter__", [](nb::handle self) { return self; })
        .def("__exit__", [](TimelineObject& self, const nb::args& /*exception*/) { self.close(); })
        .def("__copy__", &TimelineObject::fork)
        .def("__deepcopy__", [](TimelineObject& self, nb::handle /*memo*/) { return self.fork(); })
        .def("__reduce__",
             [](TimelineObject& self) {
                 return nb::make_tuple(nb::type<TimelineObject>(), nb::make_tuple(self.get().world()));
             })
        .def("__repr__", &TimelineObject::show);
    nb::module_::import_("atexit").attr("register")(nb::cpp_function(TimelineObject::flush_all));
}

}  // namespace yore::python

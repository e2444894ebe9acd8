#include "world/event.hpp"

#include "world/views.hpp"

#include <yore/types/text.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

void emit_event(DraftObject& next, const EventObject& event, nb::handle given) {
    const Value value = event.converter->from_python(given, "the event " + quote(event.name));
    event.any.emit(next.draft(), value);
}

nb::list events_of(const ViewObject& self, const EventObject& event, std::optional<Turn> turn) {
    nb::list all;
    for (const Value& value : event.any.in(self.view(), turn.value_or(self.view().turn())))
        all.append(event.converter->to_python(value));
    return all;
}

}  // namespace

void bind_event(nb::module_& module) {
    static constinit Imported spelled{"yore._types", "spelled"};
    nb::class_<EventObject> event{module, "Event", nb::is_generic{}, nb::is_final{}};
    def_shared_copies(event);
    event
        .def(
            "__init__",
            [](EventObject* self, const nb::str& name, nb::handle type) {
                new (self) EventObject{text_from(name), Converter::of(type)};
            },
            "name"_a, "type"_a.none())
        .def_prop_ro("name", [](const EventObject& self) { return to_python(self.name); })
        .def_prop_ro("type", [](const EventObject& self) { return self.converter->annotation(); })
        .def("__repr__",
             [](const EventObject& self) {
                 return nb::str{"Event({!r}, {})"}.format(to_python(self.name),
                                                          call(*spelled, self.converter->annotation()));
             })
        .def("__reduce__", [](const EventObject& self) {
            return nb::make_tuple(nb::type<EventObject>(),
                                  nb::make_tuple(to_python(self.name), self.converter->annotation()));
        });
    bound_class<DraftObject>().def("emit", emit_event, "event"_a, "value"_a.none());
    bound_class<ViewObject>().def("events", events_of, "event"_a, "turn"_a = nb::none());
}

}  // namespace yore::python

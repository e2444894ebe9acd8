#include "world/rng.hpp"

#include "world/views.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <numeric>

namespace yore::python {
namespace {

using namespace nb::literals;

/// `yore.Rng`.
class RngObject {
public:
    RngObject(nb::pointer_and_handle<DraftObject> next, std::string_view stream) : name{stream}, next_{next} {
        static_cast<void>(next.p->draft());
    }
    RngObject(const Rng& rng, std::string_view stream) : name{stream}, rng_{rng} {}

    /// Throws `StaleHandle` where its draft would. It keeps no `Rng` of a draft, since any thread may collect this
    /// object while another uses that draft without the GIL.
    [[nodiscard]] Rng rng() const { return next_ ? (*next_)->draft().rng(name) : rng_.value(); }

    std::string name;

private:
    std::optional<Owner<DraftObject>> next_;
    std::optional<Rng> rng_;
};

std::vector<std::size_t> places_below(std::size_t count) {
    std::vector<std::size_t> places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

nb::object pick_item(RngObject& self, nb::handle items) {
    if (PySequence_Check(items.ptr()) == 0) refuse_argument("a sequence, such as a list, whose order is fixed", items);
    const std::size_t count = nb::len(items);
    if (count == 0) throw Error{"pick(items) needs at least one item"};
    return items[self.rng().below(count)];
}

void shuffle_items(RngObject& self, const nb::list& items) {
    const nb::tuple before{items};
    auto places = places_below(before.size());
    self.rng().shuffle(places);
    nb::list after;
    for (const std::size_t place : places) after.append(before[place]);
    // Through Python, so that a list which refuses to change does so here too.
    if (PyObject_SetItem(items.ptr(), nb::slice{nb::none(), nb::none(), nb::none()}.ptr(), after.ptr()) != 0)
        nb::raise_python_error();
}

}  // namespace

nb::object rng_to_python(const Rng& rng, std::string_view name) { return nb::cast(RngObject{rng, name}); }

void bind_rng(nb::module_& module) {
    nb::class_<RngObject>{module, "Rng", nb::is_final{}}
        .def("bits", [](RngObject& self) { return self.rng().bits(); })
        .def("below", [](RngObject& self, std::int64_t count) { return self.rng().below(count); })
        .def("range", [](RngObject& self, std::int64_t low, std::int64_t high) { return self.rng().range(low, high); })
        .def("chance",
             [](RngObject& self, std::int64_t times, std::int64_t out_of) { return self.rng().chance(times, out_of); })
        .def("pick", pick_item)
        .def("weighted",
             [](RngObject& self, const std::vector<std::int64_t>& weights) { return self.rng().weighted(weights); })
        .def("shuffle", shuffle_items)
        .def("dice", [](RngObject& self, std::string_view formula) { return self.rng().dice(formula); })
        .def("__repr__", [](const RngObject& self) { return nb::str{"<Rng {!r}>"}.format(to_python(self.name)); });
    bound_class<DraftObject>().def(
        "rng", [](nb::pointer_and_handle<DraftObject> self, std::string_view name) { return RngObject{self, name}; },
        "name"_a = "");
}

}  // namespace yore::python

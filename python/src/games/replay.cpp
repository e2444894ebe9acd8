// Replays, and the inputs that they record.

#include "games/game.hpp"
#include "saves/files.hpp"

namespace yore::python {
namespace {

using namespace nb::literals;

void start_input(InputObject* self, const nb::str& given, nb::handle type) {
    const std::string name = text_from(given);
    if (type.is(nb::type<WorldObject>())) {
        new (self) InputObject{Input<World>{name}, nullptr};
    } else if (type.is(nb::type<Prefabs>())) {
        new (self) InputObject{Input<Prefabs>{name}, nullptr};
    } else {
        const Converter& converter = Converter::of(type);
        new (self) InputObject{DynamicInput{name, converter.type()}, &converter};
    }
}

InputValue give_input(const InputObject& self, nb::handle value) {
    if (const auto* input = std::get_if<Input<World>>(&self.typed)) {
        if (!nb::isinstance<WorldObject>(value)) refuse_argument("a yore.World", value);
        return without_gil([input, world = nb::cast<const WorldObject&>(value).world] { return (*input)(world); });
    }
    if (const auto* input = std::get_if<Input<Prefabs>>(&self.typed)) {
        if (!nb::isinstance<Prefabs>(value)) refuse_argument("a yore.Prefabs", value);
        return (*input)(nb::cast<const Prefabs&>(value));
    }
    return std::get<DynamicInput>(self.typed)(self.converter->from_python(value, self.any().name()));
}

nb::object read_input(const InputObject& self, const ViewObject& given, bool is_needed) {
    const View& world = given.view();
    if (const auto* input = std::get_if<Input<World>>(&self.typed))
        return is_needed || input->find(world) != nullptr ? to_python(input->at(world)) : nb::none();
    if (const auto* input = std::get_if<Input<Prefabs>>(&self.typed))
        return is_needed || input->find(world) != nullptr ? nb::cast(Prefabs{input->at(world)}) : nb::none();
    const auto& input = std::get<DynamicInput>(self.typed);
    return self.converter->to_python(is_needed ? input.at(world) : input.find(world));
}

void def_input(nb::module_& module) {
    nb::class_<InputValue> value{module, "InputValue", nb::is_final{}};
    def_shared_copies(value);
    value.def_prop_ro("name", [](const InputValue& self) { return to_python(self.name); })
        .def("__repr__",
             [](const InputValue& self) { return nb::str{"<InputValue {!r}>"}.format(to_python(self.name)); });
    nb::class_<InputObject> input{module, "Input", nb::is_generic{}, nb::is_final{}};
    def_shared_copies(input);
    input.def("__init__", start_input, "name"_a, "type"_a.none())
        .def_prop_ro("name", [](const InputObject& self) { return to_python(self.any().name()); })
        .def("__call__", give_input, "value"_a.none())
        .def("get", [](const InputObject& self, const ViewObject& world) { return read_input(self, world, false); })
        .def("at", [](const InputObject& self, const ViewObject& world) { return read_input(self, world, true); })
        .def("changed",
             [](const InputObject& self, const ViewObject& world) { return self.any().changed(world.view()); })
        .def("__repr__",
             [](const InputObject& self) { return nb::str{"<Input {!r}>"}.format(to_python(self.any().name())); });
}

}  // namespace

void bind_replay(nb::module_& module) {
    def_input(module);
    nb::class_<Replay> replay{module, "Replay", nb::is_final{}};
    def_shared_copies(replay);
    replay.def_prop_ro("game", [](const Replay& self) { return to_python(self.game); })
        .def_ro("rules_version", &Replay::rules_version)
        .def_ro("seed", &Replay::seed)
        .def_prop_ro("hashes",
                     [](const Replay& self) { return list_of(self.turns, std::mem_fn(&Replay::Entry::hash)); })
        .def("inputs_at", &Replay::inputs_at, "turn"_a)
        .def("__repr__", [](const Replay& self) {
            return nb::str{"<Replay of {!r} to turn {}>"}.format(to_python(self.game), self.turns.size());
        });
    module.def("replay_of", [](const ViewObject& world) { return world.read_at_length(replay_of); }, "world"_a);
    module.def(
        "save", [](const Replay& saved, const std::filesystem::path& path) { without_gil([&] { save(saved, path); }); },
        "saved"_a, "target"_a);
    module.def(
        "load_replay", [](const std::filesystem::path& path) { return without_gil([&] { return load_replay(path); }); },
        "source"_a);
}

}  // namespace yore::python

#include "games/game.hpp"

#include "games/sweeps.hpp"
#include "saves/files.hpp"
#include "saves/timeline.hpp"
#include "world/changes.hpp"

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

void start_game(GameObject* self, nb::handle command, nb::handle play, nb::handle setup,
                const std::optional<Schema>& schema, int rules_version, const std::vector<InputObject>& inputs,
                bool keep_replay) {
    const Converter& converter = Converter::of(command);
    AnyGame game{converter.type(), schema.value_or(Schema{}), rules_version};
    game.keep_replay = keep_replay;
    for (const InputObject& input : inputs) game.inputs.push_back(input.any());
    game.play = [held = held_function(play), &converter](Draft& draft, const Value& chosen) {
        call_back([&] {
            const nb::object given = converter.to_python(chosen);
            DraftObject::lend(draft, [&](nb::handle next) { call(*held, next, given); });
        });
    };
    if (!setup.is_none()) {
        game.setup = [held = held_function(setup)](Draft& draft) {
            call_back([&] { DraftObject::lend(draft, [&](nb::handle next) { call(*held, next); }); });
        };
    }
    new (self) GameObject{std::move(game), &converter};
}

nb::object timeline_of_game(const GameObject& self, std::uint64_t seed, const Inputs& inputs,
                            const std::optional<Keep>& keep) {
    const TimelineOptions options{.seed = seed, .keep = keep.value_or(Keep{})};
    return make_instance<TimelineObject>(self.any.timeline(options, inputs), options.keep, false);
}

nb::object open_game(const GameObject& self, const std::filesystem::path& path, std::optional<std::uint64_t> seed,
                     const Inputs& inputs, const std::optional<Keep>& keep, int autosave_every) {
    const TimelineOptions options{seed, {}, keep.value_or(Keep{}), autosave_from(autosave_every)};
    return make_instance<TimelineObject>(without_gil([&] { return self.any.open(path, options, inputs); }),
                                         options.keep, true);
}

bool step_game(const GameObject& self, TimelineObject& timeline, nb::handle command, const Inputs& inputs) {
    const Value chosen = self.command_from(command);
    bool played = false;
    timeline.change([&](Timeline& line) { played = self.any.step(line, chosen, inputs); });
    return played;
}

nb::object divergence_to_python(const Divergence& divergence) {
    static constinit Imported divergence_class{"yore._verdicts", "Divergence"};
    return named_tuple(*divergence_class, difference_to_python(divergence.difference), or_none(divergence.saved_cause),
                       or_none(divergence.replayed_cause));
}

nb::object check_replay(const GameObject& self, const Replay& replay, const WorldObject* save) {
    static constinit Imported check_class{"yore._verdicts", "ReplayCheck"};
    const ReplayCheck check =
        interruptibly([&] { return save != nullptr ? self.any.check(replay, save->world) : self.any.check(replay); });
    return call(*check_class, to_python(check.world), nb::cast(check.turn),
                list_of(check.divergences, divergence_to_python), printed(check));
}

}  // namespace

void bind_game(nb::module_& module) {
    nb::class_<GameObject> game{module, "Game", nb::is_generic{}, nb::is_final{}};
    def_shared_copies(game);
    game.def("__init__", start_game, "command"_a, "play"_a, "setup"_a = nb::none(), nb::kw_only{},
             "schema"_a = nb::none(), "rules_version"_a = 0, "inputs"_a = nb::tuple{}, "keep_replay"_a = true)
        .def_prop_ro("schema", [](const GameObject& self) { return self.any.schema; })
        .def_prop_ro("rules_version", [](const GameObject& self) { return self.any.rules_version; })
        .def(
            "start",
            [](const GameObject& self, std::uint64_t seed, const Inputs& inputs) {
                return self.any.start(seed, inputs);
            },
            "seed"_a = 0, "inputs"_a = nb::tuple{})
        .def(
            "after",
            [](const GameObject& self, const World& world, nb::handle command, const Inputs& inputs) {
                return self.any.after(world, self.command_from(command), inputs);
            },
            "world"_a, "command"_a.none(), "inputs"_a = nb::tuple{})
        .def("timeline", timeline_of_game, nb::kw_only{}, "seed"_a = 0, "inputs"_a = nb::tuple{}, "keep"_a = nb::none())
        .def("open", open_game, "path"_a, nb::kw_only{}, "seed"_a = nb::none(), "inputs"_a = nb::tuple{},
             "keep"_a = nb::none(), "autosave_every"_a = 1)
        .def("step", step_game, "timeline"_a, "command"_a.none(), "inputs"_a = nb::tuple{})
        .def("commands", &GameObject::commands_of, "replay"_a)
        .def("check", check_replay, "replay"_a, "save"_a = nb::none())
        .def("__repr__", [](const GameObject& self) {
            return nb::str{"<Game {!r} at rules version {}>"}.format(to_python(self.any.schema.game()),
                                                                     self.any.rules_version);
        });
}

}  // namespace yore::python

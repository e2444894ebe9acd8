#include "conflict/board.hpp"

#include <yore/conflict/movement.hpp>
#include <yore/tools/any_board.hpp>

#include <nanobind/stl/optional.h>

namespace yore::python {
namespace {

using namespace nb::literals;

using OptionalVar = std::optional<VarObject>;

/// `yore.Movement`.
struct MovementObject {
    std::variant<Movement<Int2>, Movement<Int3>, Movement<Location>, Movement<std::string>> any;
    VarObject position;
    std::optional<Held> board;  ///< A `Board`, or a function that gives one. What `board_from` gave is in `any`.
};

template <class Place>
nb::object move_to_python(const Move<Place>& move) {
    static constinit Imported move_class{"yore._conflict", "Move"};
    return named_tuple(*move_class, to_python(move.from), to_python(move.to), to_python(move.at),
                       to_python(move.result), to_python(move.reason), id_or_none(move.by));
}

template <class Place>
std::function<Board<Place>(const View&)> board_of_tiles(nb::handle given) {
    const VarAccess& tiles = var_from(given.attr("tiles"));
    if (tiles.any.type().kind() != TypeKind::grid)
        throw TypeMismatch{"board_from needs a Var of a Grid, and not " + tiles.any.label()};
    const AnyBoardFrom from{tiles.any, held_predicate(given.attr("is_wall"), [&tiles](const Value& tile) {
                                return tiles.converter.part(0).to_python(tile);
                            })};
    if constexpr (std::same_as<Place, Int2>) {
        return [from](const View& world) { return from.of_level(world); };
    } else if constexpr (std::same_as<Place, Location>) {
        return [from](const View& world) { return from.of_all_levels(world); };
    } else {
        throw TypeMismatch{"board_from needs a position of Int2 or of Location"};
    }
}

void start_movement(MovementObject* self, const VarObject& position, nb::handle rules, nb::handle board,
                    OptionalVar destination, OptionalVar strength, OptionalVar hold, OptionalVar rank, OptionalVar team,
                    OptionalVar solid, OptionalVar prone, OptionalVar knockback) {
    static constinit Imported board_from_class{"yore._conflict", "BoardFrom"};
    const auto rename = []<class T>(Var<T>& var, const OptionalVar& given) {
        if (given) var = typed_var<T>(*given);
    };
    with_place_type(position->any.type(), [&]<class Place>(const Place& /*zero*/) {
        Movement<Place> movement{.rules = rules_from(rules), .position = typed_var<Place>(position)};
        rename(movement.destination, destination);
        rename(movement.strength, strength);
        rename(movement.hold, hold);
        rename(movement.rank, rank);
        rename(movement.team, team);
        rename(movement.solid, solid);
        rename(movement.prone, prone);
        if (knockback) movement.knockback = typed_var<int>(*knockback);
        if (board.type().is(*board_from_class)) movement.board = board_of_tiles<Place>(board);
        const auto held = board.is_none() || movement.board ? std::nullopt : std::optional{Held{board}};
        new (self) MovementObject{std::move(movement), position, held};
    });
}

/// Calls `work(movement, draft)` with the board of this call. A function that makes the board gets a snapshot, which
/// the board's own functions can read while the draft is in use.
template <class Place, class Work>
auto on_board(const MovementObject& self, Movement<Place> movement, DraftObject& next, bool is_long, Work work) {
    bool calls_python = movement.board || movement.rules.judge;
    if (self.board) {
        nb::object given = nb::borrow(**self.board);
        if (PyCallable_Check(given.ptr()) != 0) given = call(given, to_python(snapshot_of(next.view())));
        const PythonBoard<Place> ground{given};
        calls_python = calls_python || ground.calls_python;
        movement.board = [board = ground.board](const View& /*world*/) { return board; };
    }
    return next.exclusively([&](Draft& draft) {
        return without_gil_unless(calls_python || !is_long, [&] { return work(movement, draft); });
    });
}

void move_all(const MovementObject& self, DraftObject& next, std::optional<Id> level) {
    if (!level) {
        const auto run = [](const auto& movement, Draft& draft) { movement(draft); };
        return std::visit([&](const auto& movement) { on_board(self, movement, next, true, run); }, self.any);
    }
    const auto* levels = std::get_if<Movement<Location>>(&self.any);
    if (levels == nullptr)
        throw TypeMismatch{"a level needs a position of Location, and not " + self.position->any.label()};
    on_board(self, *levels, next, true, [id = *level](const auto& movement, Draft& draft) { movement(draft, id); });
}

nb::object move_one(const MovementObject& self, DraftObject& next, Id id, nb::handle to) {
    return std::visit(
        [&]<class Place>(const Movement<Place>& own) {
            const auto place = field_from<Place>(to, "to");
            return move_to_python(on_board(self, own, next, false, [&](const auto& movement, Draft& draft) {
                return movement.move(draft, id, place);
            }));
        },
        self.any);
}

nb::object outcome_of(const MovementObject& self, const ViewObject& world, Id id) {
    return std::visit(
        [&](const auto& movement) {
            const auto move = world.view().get(id, movement.outcome);
            return move ? move_to_python(*move) : nb::none();
        },
        self.any);
}

nb::dict outcomes_of(const MovementObject& self, const ViewObject& world) {
    std::vector<Id> ids;
    const AnyVar outcome = std::visit([](const auto& movement) { return AnyVar{movement.outcome}; }, self.any);
    outcome.each(world.view(), [&](Id id, const Value& /*move*/) { ids.push_back(id); });
    nb::dict all;
    for (const Id id : ids) all[to_python(id)] = outcome_of(self, world, id);
    return all;
}

template <class Pick>
auto movement_var(Pick pick) {
    return [pick](const MovementObject& self) {
        return VarObject{&VarAccess::of(std::visit([&](const auto& own) { return AnyVar{pick(own)}; }, self.any))};
    };
}

}  // namespace

void bind_movement(nb::module_& module) {
    nb::class_<MovementObject> movement{module, "Movement", nb::is_generic{}, nb::is_final{}};
    def_shared_copies(movement);
    movement
        .def("__init__", start_movement, "position"_a, "rules"_a = nb::none(), "board"_a = nb::none(), nb::kw_only{},
             "destination"_a = nb::none(), "strength"_a = nb::none(), "hold"_a = nb::none(), "rank"_a = nb::none(),
             "team"_a = nb::none(), "solid"_a = nb::none(), "prone"_a = nb::none(), "knockback"_a = nb::none())
        .def("__call__", move_all, "next"_a, "level"_a = nb::none())
        .def("move", move_one, "next"_a, "id"_a, "to"_a)
        .def("outcome", outcome_of, "world"_a, "id"_a)
        .def("outcomes", outcomes_of, "world"_a)
        .def_prop_ro("position", [](const MovementObject& self) { return self.position; })
        .def_prop_ro("destination", movement_var([](const auto& own) { return own.destination; }))
        .def_prop_ro("prone", movement_var([](const auto& own) { return own.prone; }))
        .def("__repr__",
             [](const MovementObject& self) { return nb::str{"<Movement of {!r}>"}.format(VarObject{self.position}); });
}

}  // namespace yore::python

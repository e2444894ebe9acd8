import copy
import enum
import io
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass, field, make_dataclass
from typing import Any, NamedTuple, NewType

import numpy as np
import pytest
from support import holding, run_python

import yore
from yore import GLOBAL, Grid, Id, Int2, Var


class Colour(enum.Enum):
    RED = "r"
    GREEN = "g"
    SCARLET = "r"


class Gait(enum.IntFlag):
    FLIES = 1
    SWIMS = 2


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    colour: Colour = Colour.RED
    at: Int2 | None = None


@dataclass(frozen=True)
class Tree:
    name: str
    kids: list["Tree"] = field(default_factory=list)


class Span(NamedTuple):
    low: int
    high: float


@dataclass(frozen=True)
class Wait:
    pass


Gold = NewType("Gold", int)

# The annotation, a value, and the type in a save.
KINDS: list[tuple[Any, Any, str]] = [
    (bool, True, "bool"),
    (int, -(2**31), "i32"),
    (float, 0.1, "f64"),
    (str, "caf\u00e9 \U0001f409 \udcff", "str"),
    (bytes, b"\xff\0", "str"),
    (Id, Id(), "id"),
    (yore.Tag, yore.Tag(), "tag"),
    (yore.I8, -128, "i8"),
    (yore.U16, 65535, "u16"),
    (yore.I64, -(2**63), "i64"),
    (yore.U64, 2**64 - 1, "u64"),
    (yore.F32, 0.25, "f32"),
    (yore.Char, "\xe9", "char"),
    (Gold, 7, "i32"),
    (Int2, Int2(3, -4), "Int2{x:i32,y:i32}"),
    (yore.Int3, yore.Int3(1, 2, 3), "Int3{x:i32,y:i32,z:i32}"),
    (yore.Location, yore.Location(Id(1), Int2(1, 2)), "Location{level:id,cell:Int2{x:i32,y:i32}}"),
    (tuple[int, str], (1, "a"), "tuple<i32,str>"),
    (tuple[int, ...], (1, 2, 3), "list<i32>"),
    (list[list[str]], [["a"], []], "list<list<str>>"),
    (set[tuple[int, int]], {(2, 1), (1, 2)}, "set<tuple<i32,i32>>"),
    (frozenset[str], frozenset("ab"), "set<str>"),
    (dict[Colour, list[Id]], {Colour.GREEN: [Id(1)]}, "map<Colour(RED,GREEN),list<id>>"),
    (Mapping[str, Sequence[int]], {"a": [1]}, "map<str,list<i32>>"),
    (int | None, None, "optional<i32>"),
    (float | int, 1, "variant<f64,i32>"),
    (int | bool, True, "variant<i32,bool>"),
    (bool | int, 1, "variant<bool,i32>"),
    (Wait | Span | None, Wait(), "optional<variant<Wait{},Span{low:i32,high:f64}>>"),
    (Colour, Colour.SCARLET, "Colour(RED,GREEN)"),
    (Gait, Gait.FLIES | Gait.SWIMS | 8, "Gait(FLIES,SWIMS)"),
    (Gait, Gait(0), "Gait(FLIES,SWIMS)"),
    (Span, Span(1, 2.5), "Span{low:i32,high:f64}"),
    (Item, Item("axe", at=Int2(1, 1)), "Item{name:str,colour:Colour(RED,GREEN),at:optional<Int2{x:i32,y:i32}>}"),
    (Tree, Tree("root", [Tree("leaf")]), "Tree{name:str,kids:list<Tree>}"),
    (Grid[Colour], Grid(9, 2, Colour.RED).with_cell((8, 1), Colour.GREEN), "grid<Colour(RED,GREEN)>"),
    (list[Grid[int]], [Grid(1, 1, 5)], "list<grid<i32>>"),
    (yore.SavedType("deque<P{a:u8}>"), [yore.Record("P", {"a": 1})], "deque<P{a:u8}>"),
]


@pytest.mark.parametrize(("annotation", "value", "structure"), KINDS, ids=[kind[2] for kind in KINDS])
def test_a_value_is_stored_as_yores_own_type_and_comes_back_equal(annotation: Any, value: Any, structure: str) -> None:
    var = Var("kind", annotation)
    world = holding(var, value)
    json = io.BytesIO()
    yore.save_json(world, json)

    assert var == Var("kind", yore.SavedType(structure))
    for each in (world, pickle.loads(pickle.dumps(world)), yore.load_json(io.BytesIO(json.getvalue()))):
        read = each.at(GLOBAL, var)
        assert read == value and isinstance(read, type(value))
        assert pickle.loads(pickle.dumps(read)) == copy.deepcopy(read) == value
        assert holding(var, read).hash() == world.hash()


MISFITS: list[tuple[Any, Any, str]] = [
    (int, "ten", r"""^"misfit" \(i32\): i32 cannot be made from 'ten' \(str\)$"""),
    (int, 1.0, r"1.0 \(float\)"),
    (int, 2**31, "the number 2147483648"),
    (yore.I64, 2**64, "18446744073709551616"),
    (yore.U8, -1, "the number -1"),
    (int, None, "to remove a value, erase it"),
    (int, Id(1), r"Id\(1\)"),
    (int, np.array([1]), "ndarray"),
    (float, "1.5", "str"),
    (float, 1j, "complex"),
    (yore.F32, 1e300, "the number 1e"),
    (bool, 1, r"1 \(int\)"),
    (str, b"orc", "bytes"),
    (yore.Char, "ab", "'ab'"),
    (yore.Char, "\u2588", "char"),
    (Id, 1, "int"),
    (yore.Tag, False, "False"),
    (Int2, (1, 2, 3), r"\(1, 2, 3\)"),
    (Int2, (1, 2.5), "2.5"),
    (list[str], "abc", "'abc'"),
    (list[int], {1, 2}, "set"),
    (set[int], [1, 2], "list"),
    (dict[str, int], {"a": "b"}, "'b'"),
    (Colour, "r", "'r'"),
    (Span, (1, 2.0), "tuple"),
    (Item, Item(5), r"Item.name: str cannot be made from 5"),  # type: ignore[arg-type]
    (Item, make_dataclass("Item", ["name"], frozen=True)("axe"), "another class of that name"),
    (int | str, 1.5, "variant<i32,str>"),
    (Grid[int], Grid(1, 1, "a"), "'a'"),
]


@pytest.mark.parametrize(("annotation", "value", "message"), MISFITS)
def test_a_value_that_does_not_fit_is_refused(annotation: Any, value: object, message: str) -> None:
    with pytest.raises(yore.TypeMismatch, match=message):
        holding(Var("misfit", annotation), value)


def test_numpys_numbers_and_plain_tuples_are_taken() -> None:
    given: list[tuple[Any, object, object]] = [
        (int, np.int64(7), 7),
        (float, np.float32(0.5), 0.5),
        (float, 3, 3.0),
        (bool, np.True_, True),
        (Int2, (np.int64(1), 2), Int2(1, 2)),
        (list[int], (1, 2), [1, 2]),
    ]
    for annotation, value, stored in given:
        var = Var("taken", annotation)
        assert repr(holding(var, value).at(GLOBAL, var)) == repr(stored)


@dataclass
class Mutable:
    gold: int


@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        (Mutable, r"Mutable can be changed.*frozen=True"),
        (list[Mutable], "frozen=True"),
        (list, r"say what the list holds"),
        (object, "cannot hold object"),
        (Any, "cannot hold Any"),
        (Callable[[], None], "cannot hold"),
        (None, "cannot hold None"),
        ([int], "cannot hold"),
        (make_dataclass("Lost", [("at", "Nowhere")], frozen=True), "Nowhere"),
    ],
)
def test_a_type_that_no_save_can_hold_is_refused_at_once(annotation: object, message: str) -> None:
    with pytest.raises(yore.TypeMismatch, match=message):
        Var("refused", annotation)


@pytest.mark.parametrize(("annotation", "value"), [(list[int], [2, 1]), (set[int], {2, 1}), (dict[int, int], {1: 2})])
def test_no_method_changes_a_container_that_was_read(annotation: Any, value: Any) -> None:
    var = Var("container", annotation)
    read = holding(var, value).at(GLOBAL, var)
    refused = 0

    for method in dir(type(value)):
        for arguments in [(), (1,), (0,), (9, 9), (0, 9), ([9],), ({1},), ({9: 9},)]:
            plain = copy.copy(value)
            try:
                getattr(plain, method)(*arguments)
            except Exception:
                continue
            if plain != value and method != "__init__":
                with pytest.raises(TypeError, match="cannot be changed; make another"):
                    getattr(read, method)(*arguments)
                refused += 1

    assert refused >= 8
    assert read == value


def test_nothing_deep_in_a_value_can_be_changed() -> None:
    var = Var("tree", Tree)
    tree = holding(var, Tree("root", [Tree("leaf")])).at(GLOBAL, var)

    with pytest.raises(TypeError, match="cannot be changed"):
        tree.kids[0].kids.append(tree)
    with pytest.raises(FrozenInstanceError):
        tree.name = "stump"  # type: ignore[misc]
    with pytest.raises(AttributeError, match="_replace"):
        yore.Record("P", {"a": 1}).a = 2


def test_changing_what_was_written_leaves_the_world_alone() -> None:
    var, bag = Var("bag", list[str]), ["axe"]
    world = holding(var, bag)
    bag.append("bow")

    assert world.at(GLOBAL, var) == ["axe"]


def test_a_set_is_visited_in_one_order_in_every_run() -> None:
    words = ["elf", "ant", "dog", "bat", "cat", "fox"]
    for annotation in (set[str], frozenset[str]):
        var: Var[Any] = Var("words", annotation)
        assert list(holding(var, set(words)).at(GLOBAL, var)) == sorted(words)


def test_a_value_that_holds_itself_is_refused() -> None:
    tree = Tree("root")
    tree.kids.append(tree)

    with pytest.raises(RecursionError):
        holding(Var("tree", Tree), tree)


def test_a_keyword_means_the_var_of_its_name_or_else_its_value_picks_the_type() -> None:
    pace, goal = Var("pace", float), Var("goal", Int2)
    ent = yore.Ent(pace=1, goal=(1, 2), weight=2, loot=["axe"], owner=Id(1), mood=Colour.RED, odds={"a": 0.5})

    assert (repr(ent.get(pace)), repr(ent.get(goal))) == ("1.0", "Int2(x=1, y=2)")
    assert ent.get(Var("weight", int)) == 2
    assert ent.get(Var("loot", list[str])) == ["axe"]
    assert ent.get(Var("owner", Id)) == Id(1)
    assert ent.get(Var("mood", Colour)) is Colour.RED
    assert ent.get(Var("odds", dict[str, float])) == {"a": 0.5}
    with pytest.raises(yore.TypeMismatch, match=r'"pace" \(f64\)'):
        yore.Ent(pace="quick")
    with pytest.raises(yore.TypeMismatch, match="the type of 'pockets' cannot be told"):
        yore.Ent(pockets=[])


def test_of_several_vars_with_its_name_a_keyword_means_that_of_its_values_type() -> None:
    whole, real, text = Var("size", int), Var("size", float), Var("size", str)

    assert [yore.Ent(size=size).has(var) for size, var in ((1, whole), (1.0, real), ("big", text))] == [True] * 3


def test_a_save_from_before_a_dataclass_gained_a_field_loads_with_its_default() -> None:
    old = make_dataclass("Skills", [("might", int)], frozen=True)
    fields: list[Any] = [
        ("might", int),
        ("wits", int, 5),
        ("tricks", list[str], field(default_factory=lambda: ["hide"])),
    ]
    new = make_dataclass("Skills", fields, frozen=True)
    saved = pickle.dumps(holding(Var("skills", list[old]), [old(9)]))  # type: ignore[valid-type]

    assert pickle.loads(saved).at(GLOBAL, Var("skills", list[new])) == [new(9, 5, ["hide"])]  # type: ignore[valid-type]


def test_a_grid_is_edited_by_making_another() -> None:
    floor = Grid(3, 2, ".")
    walled = floor.with_cell((2, 1), "#")

    assert (floor[2, 1], walled[2, 1], walled[Int2(0, 0)], walled.width, walled.height) == (".", "#", ".", 3, 2)
    assert [point in floor for point in ((2, 1), (3, 1), (-1, 0))] == [True, False, False]
    assert floor != walled == floor.with_cell((2, 1), "#")
    assert repr(floor) == "<Grid of str, 3 by 2>"
    with pytest.raises(IndexError, match=r"\(-1, 0\) is outside this 3 by 2 grid"):
        floor[-1, 0]
    with pytest.raises(yore.Error, match="a grid cannot be -1 by 2"):
        Grid(-1, 2, 0)


def test_a_var_of_a_save_pickles_without_its_game() -> None:
    var = Var("pickled", list[Span])
    program = (
        "import pickle, sys; world, var = pickle.loads(bytes.fromhex(sys.argv[1])); print(var, world.var('pickled'))"
    )
    saved = yore.Var("pickled", yore.SavedType("list<Span{low:i32,high:f64}>"))

    assert saved == var == pickle.loads(pickle.dumps(var))
    shown = "Var('pickled', SavedType(structure='list<Span{low:i32,high:f64}>'))"
    assert run_python(program, pickle.dumps((holding(var, []), saved)).hex()).stdout == f"{shown} {shown}\n"

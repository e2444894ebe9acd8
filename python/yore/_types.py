"""From Python's annotations to the types of a save; see docs/format.md for their grammar."""

import dataclasses
import enum
import sys
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, final

from yore._core import Grid, Id
from yore._errors import TypeMismatch
from yore._points import Int2, Int3, Location
from yore._read_only import OrderedFrozenSet
from yore._records import Record, Tag


@final
@dataclass(frozen=True)
class SavedType:
    """Any type, in the grammar of a save: `SavedType("deque<Stats{might:i32}>")`. Its structs are `Record`s."""

    structure: str


if TYPE_CHECKING:
    I8 = int
    I16 = int
    I64 = int
    U8 = int
    U16 = int
    U32 = int
    U64 = int
    F32 = float
    Char = str
else:
    I8, I16, I64, U8, U16, U32, U64 = (
        Annotated[int, SavedType(text)] for text in ("i8", "i16", "i64", "u8", "u16", "u32", "u64")
    )
    F32 = Annotated[float, SavedType("f32")]
    Char = Annotated[str, SavedType("char")]

_SIZED: dict[str, object] = {
    "I8": I8,
    "I16": I16,
    "I64": I64,
    "U8": U8,
    "U16": U16,
    "U32": U32,
    "U64": U64,
    "F32": F32,
    "Char": Char,
}
_LEAVES: dict[object, str] = {bool: "bool", int: "i32", float: "f64", str: "str", bytes: "str", Id: "id", Tag: "tag"}
_HOLDERS: dict[object, str] = {list: "list", Sequence: "list", set: "set", dict: "map", Mapping: "map", Grid: "grid"}
_PLACES: dict[object, tuple[type, ...]] = {Int2: (int, int), Int3: (int, int, int), Location: (Id, Int2)}


@dataclass(eq=False)
class Shape:
    """What the binding needs of an annotation. Its parts are in the order of the type's."""

    annotation: object
    text: str = ""
    cls: type | None = None
    """Of what a read gives, if that is not the usual class for the type."""
    parts: list["Shape"] = field(default_factory=list)
    members: dict[str, enum.Enum] = field(default_factory=dict)
    defaults: dict[int, object] = field(default_factory=dict)


def _saved_name(cls: type) -> str:
    return str(vars(cls).get("__yore_name__", cls.__name__))


def _fields_of(cls: type) -> dict[str, Any]:
    if cls in _PLACES:
        return dict(zip(cls._fields, _PLACES[cls], strict=True))  # type: ignore[attr-defined]
    names = [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else cls._fields  # type: ignore[attr-defined]
    try:
        hints = typing.get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
        return {name: hints[name] for name in names}
    except (NameError, KeyError) as error:
        raise TypeMismatch(
            f"the fields of {cls.__name__} need annotations that its module can resolve: {error}"
        ) from None


def _defaults_of(cls: type) -> dict[int, object]:
    if not dataclasses.is_dataclass(cls):
        return {cls._fields.index(name): value for name, value in cls._field_defaults.items()}  # type: ignore[attr-defined]
    defaults = {}
    for index, each in enumerate(dataclasses.fields(cls)):
        if each.default_factory is not dataclasses.MISSING:
            defaults[index] = each.default_factory()
        elif each.default is not dataclasses.MISSING:
            defaults[index] = each.default
    return defaults


class _Describer:
    """Gives the shapes of one annotation. A class is spelled out where it first appears, and then only named."""

    def __init__(self) -> None:
        self.named: dict[type, tuple[Shape, str]] = {}

    def describe(self, annotation: object) -> tuple[Shape, str]:
        origin, args = typing.get_origin(annotation), typing.get_args(annotation)
        if isinstance(annotation, SavedType):
            return Shape(annotation), annotation.structure
        if origin is Annotated:
            saved = [each for each in args[1:] if isinstance(each, SavedType)]
            return (Shape(annotation), saved[-1].structure) if saved else self.describe(args[0])
        if isinstance(annotation, typing.NewType):
            return self.describe(annotation.__supertype__)
        if origin in (typing.Union, types.UnionType):
            some = tuple(each for each in args if each is not types.NoneType)
            if len(some) == len(args):
                return self.holder(annotation, "variant", some)
            held, text = self.describe(some[0]) if len(some) == 1 else self.holder(annotation, "variant", some)
            return Shape(annotation, parts=[held]), f"optional<{text}>"
        if origin is tuple:
            if args[1:] == (...,):
                return self.holder(annotation, "list", args[:1], tuple)
            return self.holder(annotation, "tuple", args)
        if origin is frozenset and args:
            return self.holder(annotation, "set", args, OrderedFrozenSet)
        if args and (word := _HOLDERS.get(origin)):
            return self.holder(annotation, word, args)
        if isinstance(annotation, type):
            return self.describe_class(annotation)
        if type(annotation).__name__ == "TypeAliasType":
            return self.describe(annotation.__value__)  # type: ignore[attr-defined]
        raise _refusal(annotation)

    def holder(
        self, annotation: object, word: str, args: Iterable[object], cls: type | None = None
    ) -> tuple[Shape, str]:
        parts = [self.describe(each) for each in args]
        text = ",".join(text for _, text in parts)
        return Shape(annotation, cls=cls, parts=[shape for shape, _ in parts]), f"{word}<{text}>"

    def describe_class(self, cls: type) -> tuple[Shape, str]:
        if cls in _LEAVES:
            return Shape(cls, cls=bytes if cls is bytes else None), _LEAVES[cls]
        if cls in self.named:
            return self.named[cls]
        is_named_tuple = issubclass(cls, tuple) and hasattr(cls, "_fields")
        if not (issubclass(cls, enum.Enum) or is_named_tuple or dataclasses.is_dataclass(cls)):
            raise _refusal(cls)
        if dataclasses.is_dataclass(cls) and not cls.__dataclass_params__.frozen:  # type: ignore[attr-defined]
            raise TypeMismatch(
                f"{cls.__name__} can be changed, and the world would not notice; use @dataclass(frozen=True)"
            )
        namesakes = sum(_saved_name(other) == _saved_name(cls) for other in self.named)
        name = f"`{_saved_name(cls)}`" + (f"#{namesakes + 1}" if namesakes else "")
        shape = Shape(cls, cls=cls)
        self.named[cls] = shape, name
        keep_module_of(cls)
        if issubclass(cls, enum.Enum):
            shape.members = {member.name: member for member in cls}
            return shape, f"{name}({','.join(shape.members)})"
        fields = {member: self.describe(hint) for member, hint in _fields_of(cls).items()}
        shape.parts = [part for part, _ in fields.values()]
        shape.defaults = _defaults_of(cls)
        return shape, name + "{" + ",".join(f"{member}:{text}" for member, (_, text) in fields.items()) + "}"


def _refusal(annotation: object) -> TypeMismatch:
    if annotation in (list, set, frozenset, dict, tuple, Grid):
        return TypeMismatch(f"say what the {spelled(annotation)} holds, as in list[int] or dict[str, int]")
    return TypeMismatch(
        f"a variable cannot hold {spelled(annotation)}; use numbers, str, bytes, Id, tuples, lists, sets, dicts, "
        "unions, enums, frozen dataclasses, NamedTuples and Grids"
    )


_shapes: dict[object, Shape] = {}
_kept_modules: dict[str, types.ModuleType] = {}


def shape_of(annotation: object) -> Shape:
    """The same object for the same annotation."""
    # `int | str` equals `str | int`, and they are two types in a save.
    key = annotation if isinstance(annotation, type) else (repr(annotation), annotation)
    try:
        return _shapes[key]
    except KeyError:
        shape, text = _Describer().describe(annotation)
        shape.text = text
        return _shapes.setdefault(key, shape)
    except TypeError:
        raise _refusal(annotation) from None


def annotation_for(structure: str) -> object:
    """The plainest annotation for a type that a save describes."""
    for annotation in (*_LEAVES, *_SIZED.values(), *_PLACES):
        if shape_of(annotation).text.replace("`", "") == structure:
            return annotation
    return SavedType(structure)


def spelled(annotation: object) -> str:
    for name, sized in _SIZED.items():
        if annotation == sized:
            return name
    return annotation.__name__ if isinstance(annotation, type) else repr(annotation)


def infer(value: object, name: str) -> object:
    """The annotation that a value picks where no `Var` says."""

    def common(items: Iterable[object]) -> Any:
        found = {infer(item, name) for item in items}
        if len(found) != 1:
            raise TypeMismatch(f"the type of {name!r} cannot be told from its value; make a Var of that name first")
        return found.pop()

    if isinstance(value, list):
        return types.GenericAlias(list, common(value))
    if isinstance(value, set | frozenset):
        return types.GenericAlias(set, common(value))
    if isinstance(value, dict):
        return types.GenericAlias(dict, (common(value), common(value.values())))
    if isinstance(value, Grid):
        return types.GenericAlias(Grid, value.type)
    if type(value) is tuple:
        return types.GenericAlias(tuple, tuple(infer(item, name) for item in value))
    if value is None or isinstance(value, Record):
        common(())
    if type(value).__module__ == "numpy" and hasattr(value, "item") and not hasattr(value, "__len__"):
        return type(value.item())
    return type(value)


def grid_annotation(fill: object, cell: object) -> object:
    return types.GenericAlias(Grid, infer(fill, "a grid's cell") if cell is None else cell)


def name_of_member(member: enum.Enum) -> str:
    if not isinstance(member, enum.Flag):
        return member.name
    named = [flag for flag in type(member) if flag in member]
    rest = member.value - sum(flag.value for flag in named)
    return "|".join([str(flag.name) for flag in named] + ([str(rest)] if rest or not named else []))


def member_named(cls: type[enum.Enum], text: str) -> enum.Enum:
    """For a value that is no one member: flags, or a number that C++ saved."""
    if not issubclass(cls, enum.Flag):
        raise TypeMismatch(f"{cls.__name__} has no member for the saved value {text}")
    return cls(sum(cls[word].value if word in cls.__members__ else int(word) for word in text.split("|")))


def keep_module_of(thing: object) -> None:
    name = getattr(thing, "__module__", None)
    if isinstance(name, str) and name in sys.modules:
        _kept_modules[name] = sys.modules[name]


def apply(function: Callable[..., object], arguments: list[object]) -> object:
    return function(*arguments)

"""The exceptions, and the log."""

import logging
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from yore._records import Commit


class Error(Exception):
    """The base of all that yore raises. Itself, it is a bad argument or bad input."""


class MissingVar(Error, LookupError):
    """A variable that had to be there is not."""


class NoSuchEntity(Error, LookupError):
    """A write to an entity that is dead, unborn or in no world."""


class Pruned(Error):
    """A question about a past that is no longer kept."""


class SchemaViolation(Error):
    """A step broke a strict schema, and was rolled back."""


class Conflict(Error):
    """Two lines of writes cannot be joined."""


class SaveFailed(Error, OSError):
    """A save could not be written, or not made durable. The file on disk is whole."""


# In the order of the library's UnreadableSave::Reason.
Reason = Literal[
    "missing",
    "io",
    "empty",
    "foreign",
    "cut",
    "damaged",
    "too_large",
    "newer_format",
    "newer_schema",
    "migration",
    "wrong_shape",
]


class UnreadableSave(Error):
    """A save could not be read. The file on disk is as it was."""

    reason: Reason
    saved_version: int
    schema_version: int


class StaleHandle(Error):
    """A draft was used outside its step, or a timeline during a step or after it was closed."""


class TypeMismatch(Error, TypeError):
    """A value does not fit its variable, or no variable can hold a type."""


class SystemFailed(Error):
    """A system of a schedule threw."""


class NotDeterministic(Error):
    """The same commands led to two worlds."""


class ResolverLost(Error):
    """A resolver in another process stopped answering."""


# By the library's Error::Code.
_BY_CODE: dict[int, type[Error]] = {
    2: MissingVar,
    3: NoSuchEntity,
    4: Pruned,
    5: SchemaViolation,
    6: Conflict,
    7: SaveFailed,
    9: StaleHandle,
    10: TypeMismatch,
    11: SystemFailed,
    12: NotDeterministic,
    13: ResolverLost,
}

_SPELLINGS = {"yore::global": "yore.GLOBAL", "yore::": "yore.", "Schema::": "Schema.", "Id{}": "Id()"}

_log = logging.getLogger("yore")


def _in_python(message: str) -> str:
    for cpp, python in _SPELLINGS.items():
        message = message.replace(cpp, python)
    return message


def make(code: int, message: str) -> Error:
    return _BY_CODE.get(code, Error)(_in_python(message))


def make_unreadable(message: str, reason: int, saved_version: int, schema_version: int) -> UnreadableSave:
    error = UnreadableSave(_in_python(message))
    error.reason = get_args(Reason)[reason]
    error.saved_version = saved_version
    error.schema_version = schema_version
    return error


def describe(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()


def warn(message: str) -> None:
    _log.warning("%s", _in_python(message))


def tell_observer(observer: Callable[["Commit"], object], commit: "Commit") -> None:
    try:
        observer(commit)
    except Exception:
        _log.exception("an observer raised at turn %d, and the change stands", commit.world.turn)

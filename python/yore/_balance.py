"""What `balance` measures. See docs/balance.md."""

from dataclasses import dataclass, field
from typing import NamedTuple, final

from yore import _core


class Estimate(NamedTuple):
    """A figure, and its 95% confidence interval."""

    value: float
    low: float
    high: float


class TallyRow(NamedTuple):
    """The runs that gave one text, one number or range of numbers, or nothing."""

    runs: int
    share: Estimate
    seed: int
    """Of the first such run."""


class Tally(NamedTuple):
    """One measure over all runs."""

    rows: dict[str, TallyRow]
    """Texts, commonest first, or numbers in order."""
    mean: Estimate | None


class BalanceRun(NamedTuple):
    """One run, with a value for each measure."""

    seed: int
    finished: bool
    """False if the limit on turns stopped it."""
    values: list[float | str | None]


@final
@dataclass(frozen=True)
class BalanceReport:
    """It prints as a table, and pickles, so that `combine` can join the shards of several processes."""

    measures: list[str]
    runs: list[BalanceRun] = field(repr=False)

    def __getitem__(self, measure: str) -> Tally:
        return _core._tally(self, measure)

    def csv(self) -> str:
        """The table."""
        return _core._balance_csv(self)

    def runs_csv(self) -> str:
        """A line for each run."""
        return _core._balance_runs_csv(self)

    def json(self) -> str:
        """Both."""
        return _core._balance_json(self)

    def __str__(self) -> str:
        return _core._balance_table(self)


class ComparisonRow(NamedTuple):
    """The share of one outcome, or the mean of a measure."""

    measure: str
    outcome: str | None
    """None for the mean."""
    before: float
    after: float
    change: Estimate
    significant: bool
    """Whether the interval leaves out 0."""
    seed: int | None
    """Of the first run in which it changed."""


@final
@dataclass(frozen=True)
class BalanceComparison:
    """How two reports differ, seed by seed. It prints as a table."""

    runs: int
    unfinished_before: int
    unfinished_after: int
    rows: list[ComparisonRow]
    _table: str = field(repr=False)
    _csv: str = field(repr=False)
    _json: str = field(repr=False)

    def csv(self) -> str:
        return self._csv

    def json(self) -> str:
        return self._json

    def __str__(self) -> str:
        return self._table

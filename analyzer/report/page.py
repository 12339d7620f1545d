"""The base classes of pages. A page holds all that is shown of a result, in any format."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from analyzer.report.naming import with_short_names
from analyzer.report.sheets import Sheet
from analyzer.report.words import heading, number, plain, untrained_warning
from analyzer.rules.metrics import UNFINISHED_RATE
from analyzer.schema.answer import Answer, Batch, Header
from analyzer.schema.codec import Json
from analyzer.schema.rows import Measured

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings, Plot

A = TypeVar("A", bound=Answer)
# The rows of each CSV file, by the file's stem.
Tables = dict[str, Sequence[Json]]


class Page(ABC):
    """A result's finding, tables, notes and plots, for a terminal, a notebook or a folder."""

    # The title of report.html.
    question: ClassVar[str]

    def __init__(self, result: Answer | Batch, header: Header | Batch) -> None:
        self.result, self.header = result, header
        # Set only on a page that is saved in a batch's folder, below the batch's index.
        self.name_in_batch: str | None = None

    def in_batch(self, name: str | None) -> Page:
        """A copy of this page as that of a batch's study called `name`, or of no batch if None."""
        page = copy(self)
        page.name_in_batch = name
        return page

    @abstractmethod
    def heading(self) -> str:
        """What was played, in one line."""

    @abstractmethod
    def finding(self) -> str:
        """The answer to `question`, in a sentence or two."""

    def headline(self) -> str:
        """The `finding`, with any doubt that a reader must not miss."""
        return self.finding()

    @abstractmethod
    def sheets(self) -> list[Sheet]:
        """The tables that are laid out for a reader."""

    @abstractmethod
    def tables(self) -> Tables:
        """The rows of each CSV file, by its stem. `--format csv` prints the first."""

    def notes(self) -> list[str]:
        """The study's own caveats and advice, which go with its tables."""
        return []

    @property
    @abstractmethod
    def for_display(self) -> Page:
        """This page with short names for its strategies.

        Take `result` and `tables` from the original page, as data keeps the names that were typed.
        """

    def drawings(self) -> Drawings:
        """The function that draws each plot, by the plot's name."""
        return {}

    def plots(self) -> list[Plot]:
        """Draw every plot on a figure of its own."""
        from analyzer.report.plots.own_figure import draw_all

        return draw_all(self.for_display.drawings())

    def parts(self) -> Mapping[str, Page]:
        """The pages of a batch's studies, by name. Each is saved in a folder of its own."""
        return {}

    def folders(self) -> Mapping[str, str]:
        """The folder name of each of `parts`."""
        return {}

    def attached(self) -> Mapping[str, bytes]:
        """Other files that are saved with the result, such as trained policies, by name."""
        return {}

    def all_notes(self) -> list[str]:
        """`notes`, with those that any result may have, such as a warning that it is partial."""
        partial = "PARTIAL RESULT: the run was stopped before all its games were played."
        # A note that is only a hint is empty on a saved page.
        notes = [note for note in self.notes() if note]
        return [partial, *notes] if self.header.partial else notes

    def main_table(self) -> Sequence[Json]:
        return next(iter(self.tables().values()))


class StudyPage(Page, Generic[A]):
    """The page of one study, as opposed to a batch."""

    result: A
    header: Header
    # Every name that `tables` can give, for a study that writes other CSV files too.
    table_names: ClassVar[tuple[str, ...]] = ()

    # The Jinja template of the saved page: report.html, or one that extends it.
    template: ClassVar[str] = "report.html"

    def __init__(self, result: A) -> None:
        super().__init__(result, result.header)

    def heading(self) -> str:
        return heading(self.result)

    def headline(self) -> str:
        names = self.header.untrained
        return f"{self.finding()} {untrained_warning(names)}" if names else self.finding()

    def attached(self) -> Mapping[str, bytes]:
        return self.result.attached

    def all_notes(self) -> list[str]:
        return super().all_notes() + [plain(note) for note in self.header.notes]

    @cached_property
    def for_display(self) -> Page:
        return type(self)(with_short_names(self.result)) if self.header.short_names else self

    def drawings(self) -> Drawings:
        return self.draw() if self.header.games else {}

    def draw(self) -> Drawings:
        """The study's drawings. Called only if some games were played.

        Import the plotting module inside this method, as Matplotlib is slow to load.
        """
        return {}

    def template_values(self) -> dict[str, Any]:
        """Extra variables for `template`."""
        return {}

    def missing_plots(self) -> list[str]:
        """Notes on the plots that the result lacks the data for."""
        return []


def unfinished_notes(rows: Sequence[Measured]) -> list[str]:
    """A note on the share of unfinished games, if any of the rows has some."""
    most = max(
        (row[UNFINISHED_RATE].value or 0 for row in rows if UNFINISHED_RATE in row), default=0
    )
    if not most:
        return []
    share = number(UNFINISHED_RATE, most, 2) if most >= 1e-4 else "Under 0.01%"
    amount = share if len(rows) == 1 or most < 1e-4 else f"At some tables, up to {share}"
    return [
        f"{amount} of games were unfinished at max_turns. They are counted in every rate, "
        "so win rates may add up to less than 100%."
    ]

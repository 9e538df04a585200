"""The ways in which Sluice fails. Each has the text that the command line prints."""

from collections.abc import Iterable
from typing import NamedTuple


class Mistake(NamedTuple):
    """One mistake and its place. A line of 0 means that it has no place in a file."""

    file: str
    line: int
    column: int
    message: str
    hint: str


class ModelError(Exception):
    """Mistakes in the model, its data or the call. `file`, `line` and `column` are those of the first."""

    def __init__(self, text: str, mistakes: Iterable[tuple[str, int, int, str, str]] = ()) -> None:
        super().__init__(text)
        self.mistakes = [Mistake(*each) for each in mistakes] or [Mistake("", 0, 0, text, "")]
        self.file, self.line, self.column = self.mistakes[0][:3]


class RunError(Exception):
    """A run that could not go on, such as by deadlock."""

    def __init__(
        self,
        text: str,
        time: float | None = None,
        elements: Iterable[str] = (),
        replication: int | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(text)
        self.time = time
        self.elements = list(elements)
        self.replication = replication
        self.seed = seed


class ModelWarning(UserWarning):
    """Something that is allowed but is probably not meant, or a reason to doubt a figure."""

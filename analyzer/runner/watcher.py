"""How a run tells whoever started it what is going on."""

import warnings


class Watcher:
    """This one is for Python callers, and says only what must be said."""

    def note(self, text: str) -> None:
        """Something worth a line of its own."""

    def warn(self, text: str) -> None:
        """Something that the caller would not expect, and that the result does not show."""
        warnings.warn(text, stacklevel=2)

    def status(self, text: str) -> None:
        """What the run is busy with, or its best answer so far."""

    def plan(self, games: int) -> None:
        """The most games that the run will play."""

    def advance(self, games: int, restored: bool = False) -> None:
        """More games are done: played just now, or `restored` from a checkpoint."""

"""How a run tells whoever started it what is going on."""


class Watcher:
    """This one says nothing. The command line has one that shows a progress bar."""

    def note(self, text: str) -> None:
        """Something worth a line of its own."""

    def status(self, text: str) -> None:
        """What the run is busy with, or its best answer so far."""

    def plan(self, games: int) -> None:
        """The most games that the run will play."""

    def advance(self, games: int, restored: bool = False) -> None:
        """More games are done: played just now, or `restored` from a checkpoint."""

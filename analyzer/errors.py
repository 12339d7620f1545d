"""The failures that reach users as one message, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what would be accepted."""


class RunError(RuntimeError):
    """Good input, but the run could not be finished."""


def quoted(raw: object) -> str:
    """What a user typed, short enough for a message and with control characters escaped."""
    text = str(raw)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def unknown(what: str, raw: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one that is."""
    names = list(known)
    nearest = get_close_matches(str(raw)[:100].strip().lower(), names, n=1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    choices = f"Choose from: {', '.join(names)}." if names else "There are none."
    return InputError(f"Unknown {what} {quoted(raw)}.{hint} {choices}")

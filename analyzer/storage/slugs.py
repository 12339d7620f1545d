"""The folder of each study in a batch."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

_LONGEST = 50
# Windows keeps these for devices.
_RESERVED = ("CON", "PRN", "AUX", "NUL", *(f"{p}{n}" for p in ("COM", "LPT") for n in range(10)))


def folder_names(names: Iterable[str]) -> dict[str, str]:
    """Letters, digits and dashes only, so that no name leaves the batch or meets one of its files.

    They stay apart on a file system that ignores case. Saved batches rely on this never changing.
    """
    taken, folders = set(_RESERVED), {}
    for name in names:
        words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
        stem = "-".join(words)[:_LONGEST].rstrip("-") or "study"
        choices = chain([stem], (f"{stem}-{number}" for number in count(2)))
        folders[name] = next(choice for choice in choices if choice.upper() not in taken)
        taken.add(folders[name].upper())
    return folders

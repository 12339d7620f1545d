"""Writes the command line, or the Python call, that reproduces a result."""

import re
import shlex
import sys

from analyzer.schema.codec import Json
from analyzer.text.words import written

# Arguments whose flags have another name. Most are plural in Python, and repeated in the shell.
_FLAGS = {
    "rules": "rule",
    "plugins": "plugin",
    "opponents": "opponent",
    "moves": "move",
    "as_": "as",
}
# The argument that a command takes in place of strategies.
_POSITIONAL = {"review": "record", "profile": "record"}


def python_call(command: str, request: Json) -> str:
    """The call of `analyzer.<command>` with the arguments in `request` that are not empty."""
    given = (f"{key}={value!r}" for key, value in request.items() if value not in (None, [], {}))
    return f"analyzer.{command}({', '.join(given)})"


def command_line(command: str, request: Json) -> str:
    """The `bluff` command for `request`, the keyword arguments of the command's Python function."""
    flags: list[str] = []
    positional = _POSITIONAL.get(command)
    for key, value in request.items():
        flag = "--" + _FLAGS.get(key, key).replace("_", "-")
        if key in ("strategies", positional) or value is None or value is False:
            continue
        if value is True:
            flags.append(flag)
        elif isinstance(value, dict):
            flags += [w for name, one in value.items() for w in (flag, f"{name}={written(one)}")]
        else:
            values = value if isinstance(value, list) else [value]
            flags += [word for one in values for word in (flag, written(one))]
    named = [request.get(positional) or "RECORD"] if positional else request.get("strategies", [])
    words = [*flags, "--", *named] if any(n.startswith("-") for n in named) else [*named, *flags]
    return " ".join(map(_quoted, ["bluff", command, *words]))


def _quoted(word: str) -> str:
    """Quote a word for this platform's shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    # Both cmd and PowerShell take double quotes, and PowerShell needs them for a comma or an @.
    if re.fullmatch(r"[\w.:=/\\-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'

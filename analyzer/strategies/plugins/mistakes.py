"""One line about why a user's function does not compile, in place of Numba's pages."""

import dis
import re
from collections.abc import Sequence
from itertools import pairwise
from types import FunctionType

import numpy as np

from analyzer.errors import unknown
from analyzer.strategies.plugins import layouts

_NOISE = ("Failed in nopython", "Failed in object", "During:", 'File "')


def place(function: FunctionType, line: int | None = None) -> str:
    code = function.__code__
    return f"{code.co_filename}, line {line or code.co_firstlineno}"


def explained(
    error: Exception, functions: Sequence[FunctionType], own: Sequence[str], third: np.dtype
) -> str:
    """`functions` are the decorated one, whose last argument is a `third`, and those it calls."""
    text, first = re.sub(r"\x1b\[[0-9;]*m", "", str(error)), functions[0]
    file = re.escape(re.split(r"[/\\]", first.__code__.co_filename)[-1])
    mentioned = re.search(rf'{file}(?:", line |\s\()(\d+)', text)
    line, cause = int(mentioned[1]) if mentioned else None, _cause(text)

    # For a wrong name Numba often gives no line, but the bytecode has it.
    patterns = (r"^'(\w+)'$", r"Unknown attribute '(\w+)'", r"\)\.(\w+) = ", r"name '(\w+)' is not")
    name = next((found[1] for p in patterns if (found := re.search(p, text))), None)
    if name and (use := _first_use(functions, name, stored=f".{name} = " in text)):
        line, owner = line or use[0], use[1]
        arguments = zip(
            first.__code__.co_varnames, (_of(layouts.VIEW), own, _of(third)), strict=False
        )
        fields = dict(arguments, rules=_of(layouts.RULES)).get(owner)
        if fields and name not in fields:
            cause = str(unknown(f"field of {owner}", name, fields))
        elif fields is own:
            cause = "Parameters cannot be changed; keep what changes in own.memory."
        elif isinstance(error, KeyError):
            cause = f"There is no field named {name}."
    return f"{place(first, line)}: it does not compile. {cause}"


def _first_use(
    functions: Sequence[FunctionType], name: str, stored: bool
) -> tuple[int | None, str] | None:
    """The line on which a name is first used and, if it is a field, what it is a field of."""
    for function in functions:
        for before, use in pairwise(dis.get_instructions(function)):
            if use.argval == name and (use.opname == "STORE_ATTR" or not stored):
                owner = before.argval[-1] if isinstance(before.argval, tuple) else before.argval
                is_field = use.opname in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR")
                return use.positions.lineno if use.positions else None, owner if is_field else ""
    return None


def _of(record: np.dtype) -> list[str]:
    methods = ["lay", "random"] if record == layouts.VIEW else []
    return [name for name in record.names or () if not name.startswith("_")] + methods


def _cause(text: str) -> str:
    if call := re.search(r"No implementation of function .*\n\s*\n\s*>>> (.*)", text):
        cause = f"Numba has no {call[1]}."
    else:
        lines = (line.strip() for line in text.splitlines())
        cause = next((line for line in lines if line and not line.startswith(_NOISE)), "")
    cause = re.sub(r"Record\(.*?;\d+;(True|False)\)", "record", cause).replace(
        "unicode_type", "str"
    )
    return cause if len(cause) < 200 else cause[:197] + "..."

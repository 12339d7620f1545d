"""Reads names and numbers as people type them, and writes values back."""

import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal, DecimalException

from analyzer.errors import InputError, quoted, unknown

_YES_NO = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
_SCALES = {"%": Decimal("0.01"), "k": Decimal(10**3), "m": Decimal(10**6), "b": Decimal(10**9)}
# The minus sign of print, and the full-width characters that East Asian keyboards type.
_TO_ASCII = {0x2212: ord("-")} | {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_WORD_BREAK = re.compile(r"[\s_-]+")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, \u00a0\u202f]\d{3})+(\.\d*)?")
# A comma between digits belongs to a number, as in stake=1,000.
_SETTING_BREAK = re.compile(r"(?<!\d),|,(?!\d)")


def folded(name: object) -> str:
    """A name in the form in which names are compared: case is ignored, and - or a space is _."""
    return _WORD_BREAK.sub("_", str(name).strip().casefold())


def find_name(raw: object, known: Iterable[str]) -> str | None:
    """The known name that `raw` spells, compared as by `folded`, or None."""
    wanted = folded(raw)
    return next((name for name in known if folded(name) == wanted), None)


def read_name(what: str, raw: object, known: Iterable[str]) -> str:
    """The known name that `raw` spells. Otherwise raises an error about an unknown `what`."""
    names = list(known)
    name = find_name(raw, names)
    if name is None:
        raise unknown(what, raw, names)
    return name


def as_number(raw: object) -> Decimal | None:
    """The exact, finite number in `0.3`, `30%`, `1e6`, `1_000`, `1,000` or `2.5M`, or None."""
    if isinstance(raw, bool) or not isinstance(raw, str | numbers.Real | Decimal):
        return None
    try:
        text = str(raw).strip().translate(_TO_ASCII).lower()
        scale = _SCALES.get(text[-1:], Decimal(1))
        text = text[:-1].strip() if scale != 1 else text
        if _THOUSANDS.fullmatch(text):
            text = re.sub(r"[,\s]", "", text)
        number = Decimal(text) * scale
    except (DecimalException, ValueError):
        return None
    return number if number.is_finite() else None


def as_yes_no(raw: object) -> bool | None:
    """The truth value of a word such as `yes`, `off` or `1`, or None if it has none."""
    return _YES_NO.get(folded(raw).removesuffix(".0"))


def settings(what: str, raw: object) -> list[tuple[str, object]]:
    """The (name, value) pairs in a mapping, in `a=1,b=2`, or in a list of such texts.

    Repeats are kept. `what` is what an error calls one pair.
    """
    if raw is None:
        return []
    if isinstance(raw, Mapping):
        return [(str(name), value) for name, value in raw.items()]
    texts = raw if isinstance(raw, list | tuple) else [raw]
    pairs: list[tuple[str, object]] = []
    for part in (part for text in texts for part in _SETTING_BREAK.split(str(text))):
        name, equals, value = part.partition("=")
        if equals and name.strip():
            pairs.append((name.strip(), value.strip()))
        elif part.strip():
            raise InputError(f"Write each {what} as NAME=VALUE, not {quoted(part.strip())}.")
    return pairs


def written(value: object) -> str:
    """A value as text that is read back unchanged."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return str(value)


def listing(parts: Sequence[str]) -> str:
    """Join the parts as English does: `a, b and c`."""
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)

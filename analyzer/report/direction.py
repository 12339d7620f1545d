"""Keeps an English sentence in order around names that are written from right to left."""

import re

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RUN = re.compile(f"[{_LETTERS}]+(?: +[{_LETTERS}]+)*")
_MARK = "\u200e"


def left_to_right(sentence: str) -> str:
    """Without these invisible marks, a number after such a name would jump to its other side."""
    return _RUN.sub(lambda run: _MARK + run[0] + _MARK, sentence)

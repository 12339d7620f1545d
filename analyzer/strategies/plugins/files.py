"""Imports a plugin file from its text, so that an edit always takes effect."""

import hashlib
import sys
import traceback
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from analyzer.errors import InputError
from analyzer.strategies.plugins.definition import DEFINED, Plugin


def load_file(path: Path, text: str) -> tuple[Plugin, ...]:
    return _imported(path.resolve(), text)


@lru_cache(maxsize=32)
def _imported(path: Path, text: str) -> tuple[Plugin, ...]:
    digest = hashlib.sha256(text.encode()).hexdigest()
    module = ModuleType(f"bluff_plugin_{digest[:12]}")
    module.__file__ = str(path)
    defined: list[Plugin] = []
    token = DEFINED.set(defined)
    # Known by name only while it runs, so that its functions travel to a cluster by value.
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{located(error, str(path))}: {described(error)}") from None
    finally:
        del sys.modules[module.__name__]
        DEFINED.reset(token)
    if not defined:
        raise InputError(f'{path} defines no strategy. Put @strategy("name") above a function.')
    for plugin in defined:
        plugin._source = digest
    return tuple(defined)


def located(error: BaseException, file: str) -> str:
    """The file, and the last line of it that an exception passed through."""
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(error.lineno)
    return f"{file}, line {lines[-1]}" if lines and lines[-1] else file


def described(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return type(error).__name__ + (f": {text}" if text else "")

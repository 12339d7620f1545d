"""Imports a plugin file from its text, so that an edit always takes effect."""

import ast
import hashlib
import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType

from analyzer.errors import InputError
from analyzer.strategies.plugins.definition import DEFINED, FOLDER, Plugin

_USUAL_IMPORTS = ("analyzer", "math", "numba", "numpy")
_USUAL_DECORATORS = ("strategy", "observe", "njit")


def load_file(path: Path, text: str) -> tuple[Plugin, ...]:
    """It is run afresh every time, as what it loads may have changed too."""
    digest = hashlib.sha256(text.encode()).hexdigest()
    module = ModuleType(f"bluff_plugin_{digest[:12]}")
    module.__file__ = str(path)
    defined: list[Plugin] = []
    token, folder = DEFINED.set(defined), FOLDER.set(path.parent)
    # Known by name only while it runs, which dataclasses and Numba's own cache need.
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr), _beside(path.parent):
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{located(error, str(path))}: {described(error)}") from None
    finally:
        del sys.modules[module.__name__]
        DEFINED.reset(token)
        FOLDER.reset(folder)
    if not defined:
        raise InputError(f'{path} defines no strategy. Put @strategy("name") above a function.')
    for plugin in defined:
        plugin._source, plugin._self_contained = digest, _is_self_contained(text)
    return tuple(defined)


@contextmanager
def _beside(folder: Path) -> Iterator[None]:
    """Lets it import the files beside it, which are forgotten afterwards so that edits count."""
    known, writes_no_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # bytecode can hide an edit made within the same second
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writes_no_bytecode
        for name in set(sys.modules) - known:
            top, file = name.partition(".")[0], getattr(sys.modules[name], "__file__", None)
            own = file and (
                Path(file) == folder / f"{top}.py" or folder / top in Path(file).parents
            )
            if own and top not in known:
                del sys.modules[name]


def _is_self_contained(text: str) -> bool:
    """Whether it only imports the usual libraries, defines functions and names constants."""
    return all(map(_is_plain, ast.parse(text).body))


def _is_plain(node: ast.AST) -> bool:
    match node:
        case ast.Import(names=names):
            return all(alias.name in _USUAL_IMPORTS for alias in names)
        case ast.ImportFrom(module=module):
            return module in _USUAL_IMPORTS
        case ast.FunctionDef(decorator_list=decorators, args=arguments):
            return all(map(_is_usual, decorators)) and all(map(_is_literal, arguments.defaults))
        case ast.Assign(value=value) | ast.Expr(value=value):
            return _is_literal(value)
    return False


def _is_usual(decorator: ast.expr) -> bool:
    match decorator:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in _USUAL_DECORATORS
        case ast.Call(func=function, args=arguments, keywords=keywords):
            return _is_usual(function) and all(map(_is_literal, [*arguments, *keywords]))
    return False


def _is_literal(node: ast.AST) -> bool:
    return not any(isinstance(part, ast.Name | ast.Call) for part in ast.walk(node))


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
